package host

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/internal/messages"
	"github.com/trellis/trellis/internal/prefs"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/ui"
)

// Config is app.Config, which documents it. One converts to the other, so their fields must stay alike.
type Config struct {
	Title      string
	Files      fs.FS
	Scene      string
	Components []ect.Definition
	Services   []any
	Commands   []command.Definition
	UndoSteps  int
	Network    netplay.Options
	Size       pixel.Vec
	FitWindow  bool
	Display    display.Options
	TickRate   int
	Seed       uint64
	SaveDir    string
	Inspector  bool
	Limits     ect.Limits
	Settings   []settings.Definition
	Language   string

	NewServices func(ctx context.Context, room string) ([]any, error)
	Rooms       netplay.Rooms
	Authorize   func(context.Context, netplay.Visitor) (netplay.Identity, error)
}

// MaxSide is the most pixels in the width or the height of a screen.
const MaxSide = 8192

// MaxRollback is the most ticks that a session may be told to go back.
const MaxRollback = 600

const (
	defaultWidth, defaultHeight = 960, 540
	maxTickRate                 = 10_000
)

// Catalog returns the built-in components and the game's, or the faults in their definitions.
func (c Config) Catalog() (*engine.Catalog, error) {
	return engine.NewCatalog(engineDefinitions(append(builtin.Definitions(), ui.Definitions()...)), engineDefinitions(c.Components))
}

func engineDefinitions(definitions []ect.Definition) []engine.Definition {
	own := make([]engine.Definition, len(definitions))
	for i, d := range definitions {
		own[i] = engine.Definition(d)
	}
	return own
}

// Check returns the faults for which no session of the game can open. The defaults must have been filled in.
func (c Config) Check() error {
	_, _, err := c.compile()
	return err
}

func (c Config) compile() (*engine.Catalog, *executor.Registry, error) {
	catalog, err := c.Catalog()
	if err := errors.Join(err, c.checkValues()); err != nil {
		return nil, nil, err
	}
	registry, err := executor.NewRegistry(builtin.Commands(), c.Commands)
	return catalog, registry, err
}

func (c Config) checkValues() error {
	errs := []error{engine.Limits(c.Limits).Check(), prefixed("Config.Display.", checkDisplay(c.Display))}
	errs = append(errs, prefs.Check(c.preferences()))
	if c.Language != "" && !messages.IsTag(c.Language) {
		errs = append(errs, fmt.Errorf(`Config.Language is %q; give a tag such as "en" or "pt-BR"`, c.Language))
	}
	if !FitsScreen(c.Size) {
		errs = append(errs, fmt.Errorf("Config.Size is %vx%v; give whole numbers from 1 to %d", c.Size.X, c.Size.Y, MaxSide))
	}
	if c.TickRate < 1 || c.TickRate > maxTickRate {
		errs = append(errs, fmt.Errorf("Config.TickRate is %d; give 1 to %d ticks a second", c.TickRate, maxTickRate))
	}
	if d := c.Network.MaxPrediction; d < 0 || d > MaxRollback*time.Second/time.Duration(max(c.TickRate, 1)) {
		errs = append(errs, fmt.Errorf("Config.Network.MaxPrediction is %v; give at most %d ticks' time, or 0 for the default", d, MaxRollback))
	}
	for i, service := range c.Services {
		if service == nil {
			errs = append(errs, fmt.Errorf("Config.Services[%d] is nil; give it a value or leave it out", i))
		}
	}
	return errors.Join(errs...)
}

// FitsScreen reports whether size can be a screen's: whole numbers from 1 to [MaxSide].
func FitsScreen(size pixel.Vec) bool {
	return size == size.Floor() && min(size.X, size.Y) >= 1 && max(size.X, size.Y) <= MaxSide
}

// makeServices returns the game's own services for one session.
func (c Config) makeServices(ctx context.Context, room string) ([]any, error) {
	if c.NewServices == nil {
		return c.Services, nil
	}
	made, err := c.NewServices(ctx, room)
	if err != nil {
		return nil, fmt.Errorf("Config.NewServices: %w", err)
	}
	if i := slices.Index(made, nil); i >= 0 {
		return nil, fmt.Errorf("Config.NewServices returned nil at index %d; give it a value or leave it out", i)
	}
	return append(slices.Clip(c.Services), made...), nil
}
