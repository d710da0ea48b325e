package host

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/ect"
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
	TickRate   int
	Seed       uint64
	SaveDir    string
	Inspector  bool
}

const (
	defaultWidth, defaultHeight = 960, 540
	maxSide                     = 8192
	maxTickRate                 = 10_000
)

// Settings is what one session runs: the game's Config with its defaults filled in, as the command line changed it.
type Settings struct {
	Config
	// Root is the project's folder if Files is on disk, and otherwise empty.
	Root string
	// SceneGiven is true if the command line named the scene.
	SceneGiven bool
	// Joins is true for a client, whose world and ticks come from a server.
	Joins bool
	// Headless runs with no window.
	Headless bool
	// Paced has a headless session follow the clock, as a window does.
	Paced bool
	// Ticks is how many ticks to run, or negative for no limit.
	Ticks int
}

func (c *Config) check() error {
	var errs []error
	if !fitsScreen(c.Size) {
		errs = append(errs, fmt.Errorf("Config.Size is %vx%v; give whole numbers from 1 to %d", c.Size.X, c.Size.Y, maxSide))
	}
	if c.TickRate < 1 || c.TickRate > maxTickRate {
		errs = append(errs, fmt.Errorf("Config.TickRate is %d; give 1 to %d ticks a second", c.TickRate, maxTickRate))
	}
	for i, service := range c.Services {
		if service == nil {
			errs = append(errs, fmt.Errorf("Config.Services[%d] is nil; give it a value or leave it out", i))
		}
	}
	return errors.Join(errs...)
}

func fitsScreen(size pixel.Vec) bool {
	return size == size.Floor() && min(size.X, size.Y) >= 1 && max(size.X, size.Y) <= maxSide
}
