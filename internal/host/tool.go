package host

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// Tool is something that works on a session from outside the game, such as the inspector or hot reload. It has a method
// for each phase, which is called on the loop's goroutine, in the order of [Settings.Tools]. A tool serves one session.
// Embed [BaseTool] for the phases in which it has nothing to do.
type Tool interface {
	// Open gets the session while its world is empty. What it must release, it gives to [Session.Cleanup].
	Open(s *Session) error
	// Start runs once the loaded systems have started, before the first tick.
	Start() error
	// Input sees each event as it is sent, even while no tick runs. It returns the event to pass on, or false to keep it
	// from the later tools and the game.
	Input(e input.Event) (input.Event, bool)
	// Frame runs between ticks, once in each turn of the loop. It returns how many of the due ticks may run, and whether
	// the user has paused the game, in which case the sounds wait too.
	Frame(due int) (allowed int, paused bool)
	// BeforeTick runs right before each tick.
	BeforeTick()
	// AfterTick runs when the tick is over and the world has settled.
	AfterTick()
	// Draw calls below, which draws the game and the earlier tools, and may add to the picture.
	Draw(below DrawFunc, target pixel.Target, size pixel.Vec, fraction float64)
	// End runs when a session that had started ends, while its systems still run.
	End() error
}

// DrawFunc draws on a target of a size in pixels, a fraction of the way from the previous tick to the latest.
type DrawFunc func(target pixel.Target, size pixel.Vec, fraction float64)

// BaseTool is a [Tool] that changes nothing.
type BaseTool struct{}

// Open does nothing.
func (BaseTool) Open(*Session) error { return nil }

// Start does nothing.
func (BaseTool) Start() error { return nil }

// Input passes the event on.
func (BaseTool) Input(e input.Event) (input.Event, bool) { return e, true }

// Frame allows all the ticks.
func (BaseTool) Frame(due int) (allowed int, paused bool) { return due, false }

// BeforeTick does nothing.
func (BaseTool) BeforeTick() {}

// AfterTick does nothing.
func (BaseTool) AfterTick() {}

// Draw adds nothing.
func (BaseTool) Draw(below DrawFunc, target pixel.Target, size pixel.Vec, fraction float64) {
	below(target, size, fraction)
}

// End does nothing.
func (BaseTool) End() error { return nil }
