package cli

import (
	"cmp"
	"context"
	"crypto/x509"
	"embed"
	"errors"
	"fmt"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/platform/machine"
	"github.com/trellis/trellis/internal/tools/attach"
)

func (p *Program) runCommand() *urfave.Command {
	return &urfave.Command{
		Name: "run", Usage: "play the game, or a scene or prefab from disk", ArgsUsage: "[SCENE]",
		Flags:  runFlags(),
		Action: func(ctx context.Context, c *urfave.Command) error { return p.play(ctx, c, !c.Bool("headless")) },
	}
}

// readEdit reads --edit. Embedded files give way to their sources, of which the game's //go:embed line may cover only some.
func (p *Program) readEdit(c *urfave.Command, s *host.Settings) error {
	if err := refuseWith(c, "edit", "replay", "record", "join", "restore", "rollback-check"); err != nil {
		return err
	}
	if s.Scene == "" {
		return Usagef("there is no scene to edit; name one, as in: %s run --edit main.toml", p.Name)
	}
	if _, embedded := s.Files.(embed.FS); embedded {
		if err := attach.UseSources(s); err != nil && !errors.Is(err, attach.ErrNoSources) {
			return err
		}
	}
	s.Tools = append(s.Tools, attach.Editor(p.Config))
	return nil
}

// play runs a session from its start to its end. With a window, call it from the main goroutine.
func (p *Program) play(ctx context.Context, c *urfave.Command, windowed bool) error {
	settings, err := p.settings(c)
	if err != nil {
		return err
	}
	if settings.LoadsScene() && settings.Scene == "" {
		return cmp.Or(settings.Check(), Usagef("there is no scene to play; name one, as in: %s run main.toml", p.Name))
	}
	settings.SystemLanguages = machine.Languages()
	if windowed {
		settings.Windowed, settings.Speaker, settings.Name = true, machine.Speak, p.Name
	}
	s, err := start(ctx, settings)
	if err != nil {
		return err
	}
	if windowed {
		err = p.playInWindow(s)
	} else {
		s.Run()
	}
	if err != nil {
		s.Dispose()
		return err
	}
	return errors.Join(s.End(), s.Failures())
}

// playInWindow ends the session before the window closes, so that a screenshot is the window's own picture.
// Its error is why there is no window.
func (p *Program) playInWindow(s *host.Session) error {
	return machine.Run(s.Display.WindowOptions(), func(w platform.Window) error {
		s.RunIn(w)
		_ = s.End() // The caller gets this error from its own call.
		return nil
	})
}

// start is host.Start, with the errors that a flag can mend worded to name it.
func start(ctx context.Context, settings host.Settings) (*host.Session, error) {
	s, err := host.Start(ctx, settings)
	switch {
	case errors.Is(err, attach.ErrOnline):
		err = Usagef("--watch would change the game on this machine alone; play it offline")
	case errors.As(err, new(x509.UnknownAuthorityError)):
		err = fmt.Errorf("%w; to trust a certificate of your own, give it with --tls-ca", err)
	}
	return s, err
}

// StartHeadless starts a session from the arguments of run, for a caller that runs its frames and ends it.
// It may have no scene. The tools come after those that the flags ask for.
func (p *Program) StartHeadless(ctx context.Context, args []string, tools ...host.Tool) (s *host.Session, err error) {
	run := p.runCommand()
	run.HideHelp = true
	run.Action = func(ctx context.Context, c *urfave.Command) error {
		settings, err := p.settings(c)
		if err != nil {
			return err
		}
		settings.Tools = append(settings.Tools, tools...)
		s, err = start(ctx, settings)
		return err
	}
	err = p.execute(ctx, run, args)
	return s, err
}
