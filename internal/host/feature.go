// Package host runs games. One [Session] serves the window, headless runs and package apptest alike, and each
// [Feature] adds its flags, commands and hooks to that from a file of its own.
package host

import (
	"github.com/faiface/pixel"
	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// Feature is a part of the host. Every field is optional. Its function is called anew for each [Program], so flags
// may keep their values in that function's variables.
type Feature struct {
	// Flags are added to the command run, and so to apptest.Start.
	Flags []cli.Flag
	// Commands are added beside run.
	Commands []*cli.Command
	// Borrows names the flags of run that those commands take too.
	Borrows []string
	// Definitions are defined for every game, as built-ins.
	Definitions []ect.Definition
	// Prepare may change or refuse the settings, before there is a world.
	Prepare func(*Settings) error
	// Attach gets the session while its world is empty. It adds services, with World.AddService, and [Hooks].
	Attach func(*Session) error
}

// features lists the parts in the order in which they are prepared and attached, and so in which their hooks run.
func features(p *Program) []Feature {
	return []Feature{
		dataFeature(p),
		scriptFeature(),
		saveFeature(p),
		watchFeature(p),
		netFeature(p),
		uiFeature(p),
		inspectorFeature(p),
		outputFeature(),
	}
}

// Hooks are the places where a feature joins a session. All are called on the loop's goroutine.
//
// A frame is one turn of the loop: EachFrame, Gates, the ticks that are due, and then drawing if there is a window.
// Without a clock, in apptest and most headless runs, one tick is due in each frame.
type Hooks struct {
	// Load fills the empty world. A feature may wrap or replace it.
	Load func() error
	// Started runs once the loaded systems have started.
	Started []func() error

	// EachFrame runs between ticks, even while a gate holds them all.
	EachFrame []func()
	// Gates each get the number of ticks due in this frame, and return how many to run: none to pause, more to catch up.
	Gates []func(due int) int
	// Pauses each report whether the user has paused the game, which the sounds then wait for.
	Pauses []func() bool

	// BeforeTick runs between ticks. What it sends to the feed reaches this tick.
	BeforeTick []func()
	// Filters each get the tick's events, even if there are none, and return those to dispatch.
	// To take an event before any tick can, see [Feed.Intercepts].
	Filters []func([]input.Event) []input.Event
	// Passes run in the tick, before its events. The world settles after each.
	Passes []func()
	// Dispatch gives an event to the game, and reports whether it was handled. It starts as the stage's.
	Dispatch func(input.Event) bool
	// AfterTick runs when the tick is over and the world has settled.
	AfterTick []func()

	// DrawStage draws the game itself. It starts as the stage's.
	DrawStage func(target pixel.Target, size pixel.Vec, fraction float64)
	// Overlays draw above the game, on a target of a size in pixels.
	Overlays []func(target pixel.Target, size pixel.Vec)

	// AtEnd runs when a session that had started ends, while its systems still run.
	AtEnd []func() error
	// Cleanups run last first, after every system is disposed, even if the session never started.
	Cleanups []func()
}
