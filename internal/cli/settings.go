package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/messages"

	"github.com/faiface/pixel"
	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/attach"
)

// newSettings returns the settings of the game as no flag has changed them.
func (p *Program) newSettings() host.Settings {
	s := host.NewSettings(p.Config)
	s.Log = p.Stderr
	return s
}

// settings turns the flags and the SCENE of run or serve into a headless session's settings.
// A flag that the command does not have reads as one that is not given.
func (p *Program) settings(c *urfave.Command) (host.Settings, error) {
	s := p.newSettings()
	if err := readBasics(c, &s); err != nil {
		return s, err
	}
	game := s.Config
	// The order matters: a replay's scene is looked for where --watch has put the root, and the outputs come last among
	// the tools.
	for _, read := range []func(*urfave.Command, *host.Settings) error{p.readTools, readNetwork, readRecord, p.readReplay, p.readOutputs, readScript} {
		if err := read(c, &s); err != nil {
			return s, cmp.Or(game.Check(), err) // A fault in the game itself is the first to mend.
		}
	}
	s.SpellFile = fileSpeller(s.Root)
	return s, nil
}

func readBasics(c *urfave.Command, s *host.Settings) (err error) {
	if err := checkMistakes(c); err != nil {
		return err
	}
	if c.NArg() > 1 {
		return Usagef("%s takes one scene, but got %q", c.Name, c.Args().Slice())
	}
	if text := c.String("size"); c.IsSet("size") {
		s.Size = parseSize(text)
		if !host.FitsScreen(s.Size) {
			return Usagef("--size is %q; give a width and a height from 1 to %d, as in 640x360", text, host.MaxSide)
		}
	}
	if text := c.String("ticks"); c.IsSet("ticks") {
		s.Ticks, err = strconv.Atoi(text)
		if err != nil || s.Ticks < 0 {
			return Usagef("--ticks is %q; give a whole number, 0 or more", text)
		}
	}
	if text := c.String("seed"); c.IsSet("seed") {
		s.Seed, err = parseSeed(text)
		if err != nil {
			return Usagef("--seed is %q; give a whole number that fits in 64 bits", text)
		}
	}
	if text := c.String("rollback-check"); c.IsSet("rollback-check") {
		s.RollbackCheck, err = strconv.Atoi(text)
		if err != nil || s.RollbackCheck < 1 || s.RollbackCheck > host.MaxRollback {
			return Usagef("--rollback-check is %q; give a number of ticks from 1 to %d, such as 8", text, host.MaxRollback)
		}
	}
	if c.IsSet("fullscreen") {
		s.Display.Fullscreen, s.ChosenFullscreen = c.Bool("fullscreen"), true
	}
	s.ChosenLanguage = c.String("language")
	if c.IsSet("language") && !messages.IsTag(s.ChosenLanguage) {
		return Usagef("--language is %q; give a tag such as de or pt-BR", s.ChosenLanguage)
	}
	s.Restore, s.LogCommands = c.String("restore"), c.Bool("log-commands")
	return locateScene(s, c.Args().First(), c.String("root"))
}

// parseSize returns zero for what is not WxH.
func parseSize(text string) pixel.Vec {
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := strconv.Atoi(w)
	height, heightErr := strconv.Atoi(h)
	if widthErr != nil || heightErr != nil {
		return pixel.ZV
	}
	return pixel.V(float64(width), float64(height))
}

func parseSeed(text string) (uint64, error) {
	if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
		return uint64(signed), nil
	}
	return strconv.ParseUint(text, 10, 64)
}

// readTools reads --watch, --edit and --inspect.
func (p *Program) readTools(c *urfave.Command, s *host.Settings) error {
	if c.Bool("watch") {
		err := attach.UseSources(s)
		if errors.Is(err, attach.ErrNoSources) {
			return Usagef("--watch needs the game's files on disk, and they are built into %s; run it in their folder, or give --root DIR", p.Name)
		} else if err != nil {
			return err
		}
		s.Paced, s.Tools = true, append(s.Tools, attach.Watch(p.Config.Files))
	}
	if c.Bool("edit") {
		return p.readEdit(c, s)
	}
	if open := c.Bool("inspect"); open || s.Inspector {
		s.Tools = append(s.Tools, attach.Inspector(open))
	}
	return nil
}

// readScript reads --input.
func readScript(c *urfave.Command, s *host.Settings) error {
	path := c.String("input")
	if path == "" {
		return nil
	}
	data, err := tomldoc.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return fileError(path, err)
	}
	doc, err := tomldoc.Parse(path, data)
	if err != nil {
		return err
	}
	script, faults := host.ParseScript(doc)
	s.Script = script
	return faults.Err()
}
