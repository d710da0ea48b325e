package host

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/faiface/pixel"
	"github.com/urfave/cli/v3"
)

func (p *Program) runCommand(action func(context.Context, Settings) error) *cli.Command {
	return &cli.Command{
		Name: "run", Usage: "play the game, or a scene or prefab from disk", ArgsUsage: "[SCENE]",
		Flags: p.RunFlags(),
		Action: func(ctx context.Context, c *cli.Command) error {
			settings, err := p.Settings(c)
			if err != nil {
				return err
			}
			return action(ctx, settings)
		},
	}
}

// RunFlags returns the flags of run, the features' among them. Call it only once [NewProgram] has returned.
func (p *Program) RunFlags() []cli.Flag {
	flags := []cli.Flag{
		&cli.StringFlag{Name: "size", Usage: "the logical size of the window, as `WxH`"},
		&cli.BoolFlag{Name: "headless", Usage: "open no window, and run as fast as possible"},
		&cli.StringFlag{Name: "ticks", Usage: "stop after `N` ticks; 0 only loads and starts"},
		&cli.StringFlag{Name: "root", Usage: "take the project's files from `DIR`"},
		&cli.StringFlag{Name: "seed", Usage: "seed the random numbers with `N`"},
	}
	for _, f := range p.features {
		flags = append(flags, f.Flags...)
	}
	return flags
}

// Settings reads a command's optional SCENE, and whichever it has of the string flags size, ticks, root and seed.
func (p *Program) Settings(c *cli.Command) (s Settings, err error) {
	s = Settings{Config: p.Config, Headless: c.Bool("headless"), Ticks: -1}
	if err := checkSlips(c); err != nil {
		return s, err
	}
	if c.NArg() > 1 {
		return s, Usagef("%s takes one scene, but got %q", c.Name, c.Args().Slice())
	}
	if text := c.String("size"); c.IsSet("size") {
		if s.Size = parseSize(text); !fitsScreen(s.Size) {
			return s, Usagef("--size is %q; give a width and a height from 1 to %d, as in 640x360", text, maxSide)
		}
	}
	if text := c.String("ticks"); c.IsSet("ticks") {
		if s.Ticks, err = strconv.Atoi(text); err != nil || s.Ticks < 0 {
			return s, Usagef("--ticks is %q; give a whole number, 0 or more", text)
		}
	}
	if text := c.String("seed"); c.IsSet("seed") {
		if s.Seed, err = parseSeed(text); err != nil {
			return s, Usagef("--seed is %q; give a whole number that fits in 64 bits", text)
		}
	}
	s.SceneGiven = c.NArg() > 0
	err = s.locate(c.Args().First(), c.String("root"))
	return s, err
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

// Play runs a session from its start to its end. With a window, call it from the main goroutine.
func (p *Program) Play(ctx context.Context, settings Settings) error {
	s, err := p.Start(ctx, settings)
	if err != nil {
		return err
	}
	if s.Headless {
		s.playHeadless()
	} else if err := s.playInWindow(); err != nil {
		s.Dispose()
		return err
	}
	return errors.Join(s.End(), s.failureCount())
}

// StartHeadless starts a session from the arguments of run, for a caller that runs its frames and ends it.
// It may have no scene.
func (p *Program) StartHeadless(ctx context.Context, args []string) (s *Session, err error) {
	run := p.runCommand(func(ctx context.Context, settings Settings) (err error) {
		settings.Headless, p.sceneOptional = true, true
		s, err = p.Start(ctx, settings)
		return err
	})
	run.HideHelp = true
	err = p.execute(ctx, run, args)
	return s, err
}
