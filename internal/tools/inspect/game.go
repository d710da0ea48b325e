// Package inspect is what the inspector does to a running game, apart from how that looks: edits that go to its files and
// can be undone, pausing, and rewinding. Package ui/inspector shows it, and the host joins the two to a session.
package inspect

import (
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/internal/engine"
)

// Game is a running game as the inspector holds it. Use it between ticks.
type Game struct {
	World   *engine.World
	Stage   *builtin.Stage
	Control *loop.Control
	Editor  *Editor
	Past    *Past
	// Workshop is nil but under --edit. Editing is then true until the scene is played.
	Workshop *Workshop
	Editing  bool
	// Replay is true while a replay is played.
	Replay bool
	// Paused holds the ticks, but for Steps of them. Held does so while something is being dragged.
	Paused, Held bool
	Steps        int
	// Costs is kept up to date between StartTiming and StopTiming.
	Costs Costs

	profile      *engine.Profile
	sampled      time.Time
	wait         int // ticks until the next sample
	ticks, draws samples
	systems      map[string]samples
}

// Costs is where the time goes, as the median of the latest samples.
type Costs struct {
	Tick, Draw time.Duration
	Systems    []engine.Cost // for one tick, the slowest first
}

// View is the inspector's user interface. Its sizes and positions are the window's pixels.
type View interface {
	// Update brings it up to date for a frame, and returns the part of the window that is left for the game.
	Update(window pixel.Vec) pixel.Rect
	// Event reports whether it has taken an event. Call it after an Update.
	Event(e input.Event) bool
	Draw(target pixel.Target)
	// Hide ends what the user was in the middle of.
	Hide()
}

// SharesTime reports whether other machines keep time with the game, so that it cannot be paused or slowed.
func (g *Game) SharesTime() bool { return g.World.Online() && !g.Replay }

// Due returns how many to run of the ticks that are due.
func (g *Game) Due(due int) int {
	switch {
	case g.Held || g.Editing:
		return 0
	case g.Steps > 0 && due > 0:
		g.Steps--
		return 1
	case g.Paused:
		return 0
	}
	return due
}

// BeginTick is for the host to call as the first pass of each tick.
func (g *Game) BeginTick() {
	if g.profile != nil {
		g.profile.Sampling, g.sampled = g.wait <= 0 || g.Paused, time.Now()
	}
}

// AfterTick follows each tick that [Game.BeginTick] began.
func (g *Game) AfterTick() {
	g.measure()
	g.Past.record(!g.Editor.Previewing())
}
