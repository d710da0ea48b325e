package host

import (
	"context"
	"image"
	"io"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/gfx/software"
)

// driver keeps a session's time in place of the clock: a server, a client or a replay.
type driver interface {
	// Due returns how many ticks to run now, given how many the clock would. With wait it may block until one is due.
	// io.EOF ends the game.
	Due(ctx context.Context, clock int, wait bool) (int, error)
	// Before may replace a tick's events.
	Before(events []input.Event) []input.Event
	After() error
	// Close is called while the systems still run.
	Close() error
}

// Frame runs one turn of the loop, in which the caller's clock has so many ticks due, and returns how many it ran.
// The driver may change that number, and the tools may then lower it.
func (s *Session) Frame(due int) (ran int) {
	s.followLobby()
	if s.driver != nil {
		due = s.askDriver(due)
	}
	allowed, paused, before := due, false, s.World.Tick()
	for _, tool := range s.Tools {
		var pauses bool
		allowed, pauses = tool.Frame(allowed)
		paused = paused || pauses
	}
	s.script.ahead += before - s.World.Tick() // A tool may have started the game over.
	s.sound.paused.Store(paused)
	s.countHeld(due - allowed)
	for ran < allowed && !s.Done() && s.step() {
		ran++
	}
	return ran
}

func (s *Session) askDriver(clock int) int {
	due, err := s.driver.Due(s.ctx, clock, !s.Windowed)
	switch {
	case hasLobby && err != nil && s.lobby.alone != nil:
		s.endJoined(err)
	case err == io.EOF: //nolint:errorlint // One that wraps it is a broken connection.
		s.Control.Quit()
	default:
		s.fail(err)
	}
	return due
}

// countHeld lets the ticks that a tool has held back count for the script and for the limit of ticks. Otherwise a run
// with nobody at the keys would stay paused for ever.
func (s *Session) countHeld(held int) {
	if s.Windowed && s.Script == nil && !s.ToolHoldsTime {
		return
	}
	for ; held > 0 && !s.Done(); held-- {
		s.playScript()
		s.script.ahead++
		s.ran++
	}
}

// step runs one tick. It reports false if the session has failed instead, or a tool holds the time.
func (s *Session) step() bool {
	if s.World.Tick() != s.lastTick {
		s.releaseStaleKeys()
	}
	s.playScript()
	if s.ToolHoldsTime {
		s.script.ahead++
		s.ran++
		return false
	}
	s.checkClientReady()
	if s.err != nil {
		return false
	}
	s.takeEvents()
	for _, tool := range s.Tools {
		tool.BeforeTick()
	}
	s.lastTick = s.World.Tick() + 1
	if s.checksRollback() {
		s.fail(s.check.step(s))
	} else {
		s.World.Step(s.passes...)
	}
	s.ran++
	s.skipSound()
	s.prefs.afterTick()
	if s.driver != nil {
		s.fail(s.driver.After())
	}
	if hasCommandLine && s.recordsTicks() {
		s.fail(s.recorder.After())
	}
	for _, tool := range s.Tools {
		tool.AfterTick()
	}
	return true
}

// takeEvents sets the tick's passes. The first runs the commands. Each event is then a pass of its own, so a window
// that one opens has started before the next.
func (s *Session) takeEvents() {
	s.events, s.closeAsked = s.Feed.take(), false
	if s.driver != nil {
		s.events = s.driver.Before(s.events)
	}
	if hasCommandLine && s.recordsTicks() {
		s.events = s.recorder.Before(s.events)
	}
	s.passes = s.passes[:1]
	for range s.events {
		s.passes = append(s.passes, s.dispatchNext)
	}
}

func (s *Session) runCommands() {
	if p := s.predictor(); p != nil {
		p.Run()
	} else {
		s.Executor.Run()
	}
}

func (s *Session) dispatchNext() {
	e := s.events[0]
	s.events = s.events[1:]
	if handled := s.Stage.Dispatch(e); !s.World.Online() && (handled || e.Kind == input.Resize) {
		s.World.Cross() // What has taken it may be local, and would not be there to take it again.
	}
}

// offerToTools is the Input phase.
func (s *Session) offerToTools(e input.Event) (_ input.Event, pass bool) {
	if s.Display.switchesFullscreen(e) {
		return e, false
	}
	before, pass := s.World.Tick(), true
	for i := 0; pass && i < len(s.Tools); i++ {
		e, pass = s.Tools[i].Input(e)
	}
	s.script.ahead += before - s.World.Tick() // A tool may have rewound the game.
	return e, pass
}

// releaseStaleKeys lets go of the keys that a restored game holds and the player does not.
func (s *Session) releaseStaleKeys() {
	var stale []input.Event
	for in := range ect.All[*builtin.InputSystem]((*ect.World)(s.World)) {
		for _, release := range in.ReleaseEvents() { //nolint:staticcheck // It is deprecated for games, and is there for this.
			if !s.Feed.isDown(release) && !slices.Contains(stale, release) {
				stale = append(stale, release)
				s.Feed.Send(release)
			}
		}
	}
}

// Draw draws a frame, a fraction of the way from the previous tick to the latest, on a target of a size in pixels.
func (s *Session) Draw(target pixel.Target, size pixel.Vec, fraction float64) {
	s.World.Drawing(func() { s.draw(target, size, fraction) })
}

// Picture draws the game as of its latest tick: in its window if it has one, and otherwise at its logical size.
func (s *Session) Picture() *image.RGBA {
	if s.picture != nil {
		return s.picture()
	}
	size := s.Stage.Screen().Size()
	s.Viewport = render.Viewport{Logical: size, Window: size}
	target := software.NewScreen(int(size.X), int(size.Y))
	target.Clear(pixel.RGB(0, 0, 0))
	s.Draw(target, size, 1)
	return target.Read()
}
