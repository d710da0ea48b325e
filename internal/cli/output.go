package cli

import (
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/files/atomicfile"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/snapshot"
)

// outputs is the tool that writes files when a session ends. An empty path is a file that was not asked for.
type outputs struct {
	host.BaseTool
	session                    *host.Session
	stdout                     io.Writer
	snapshot, dump, screenshot string
}

// readOutputs reads --snapshot, --dump and --screenshot.
func (p *Program) readOutputs(c *urfave.Command, s *host.Settings) error {
	o := &outputs{stdout: p.Stdout, snapshot: c.String("snapshot"), dump: c.String("dump"), screenshot: c.String("screenshot")}
	switch ext := filepath.Ext(o.screenshot); {
	case overwritesTOML(o.snapshot):
		return Usagef("--snapshot %s would write a saved game over a TOML file; give it a name of its own, such as game.save", o.snapshot)
	case overwritesTOML(o.dump):
		return Usagef("--dump %s would write JSON over a TOML file; give it a name of its own, or - for standard output", o.dump)
	case ext != "" && !strings.EqualFold(ext, ".png"):
		return Usagef("--screenshot %s: the picture is a PNG; give a name that ends in .png", o.screenshot)
	case o.snapshot+o.dump+o.screenshot != "":
		s.Tools = append(s.Tools, o)
	}
	return nil
}

func (o *outputs) Open(s *host.Session) error {
	o.session = s
	return nil
}

func (o *outputs) End() error {
	return errors.Join(
		o.saveGame(),
		o.write("the dump", o.dump, o.session.Dump),
		o.write("the screenshot", o.screenshot, func(w io.Writer) error { return png.Encode(w, o.session.Picture()) }),
	)
}

func (o *outputs) saveGame() error {
	if o.snapshot == "" {
		return nil
	}
	if err := snapshot.WriteFile(o.session.World, o.snapshot); err != nil {
		return fmt.Errorf("the game is not saved: %w", err)
	}
	return nil
}

func (o *outputs) write(what, path string, encode func(io.Writer) error) (err error) {
	switch path {
	case "":
	case "-":
		err = encode(o.stdout)
	default:
		err = atomicfile.WriteFunc(path, encode)
	}
	if err != nil {
		return fmt.Errorf("%s is not saved: %w", what, err)
	}
	return nil
}
