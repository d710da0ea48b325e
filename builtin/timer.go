package builtin

import (
	"time"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
)

// Timer executes an action after a time, once or again and again. It counts the ticks in which it is updated,
// and fires in the first that ends at or after the time: "500ms" is the 30th at 60 a second.
// A repeating timer carries the remainder over, so it never drifts, and it may fire several times in a tick.
type Timer struct {
	After   time.Duration `help:"time until it fires; 0 is the next tick"`
	Repeat  bool          `help:"fire again each time that long has passed"`
	Stopped bool          `help:"do not count until Start is called"`
}

// Validate refuses a time that is negative, or too short to repeat.
func (t Timer) Validate() error {
	if t.Repeat {
		return checkPeriod("after", t.After)
	}
	return checkSpan("after", t.After)
}

// System returns the state in which a Timer starts.
func (t Timer) System() TimerSystem {
	return TimerSystem{After: t.After, Repeat: t.Repeat, Stopped: t.Stopped}
}

// TimerSystem runs a [Timer]. One that does not repeat is Stopped by the time its handlers are called, so they can Start it again.
type TimerSystem struct {
	ect.System[Timer]
	After   time.Duration
	Repeat  bool
	Stopped bool
	Fired   actions.Action[struct{}]

	elapsed stopwatch
}

// Start counts from zero, whether or not the timer was stopped.
func (s *TimerSystem) Start() { s.Stopped, s.elapsed = false, stopwatch{} }

// Stop holds the timer where it is. Clearing Stopped resumes it.
func (s *TimerSystem) Stop() { s.Stopped = true }

// Remaining returns the time until the timer next fires, and 0 once a single one has.
func (s *TimerSystem) Remaining() time.Duration { return s.elapsed.until(s.After) }

// OnEnter sets the timer back to zero, and Stopped to its component's.
func (s *TimerSystem) OnEnter() { s.Stopped, s.elapsed = s.Component().Stopped, stopwatch{} }

// OnUpdate counts a tick.
func (s *TimerSystem) OnUpdate(dt float64) {
	if s.Stopped {
		return
	}
	s.elapsed.tick(dt)
	if !s.Repeat {
		s.Stopped = s.elapsed.reached(s.After)
		if s.Stopped {
			s.Fired.Execute(struct{}{})
		}
		return
	}
	for s.elapsed.Parts > 0 && !s.Stopped && ect.IsRunning(s) && s.elapsed.lap(s.After) {
		s.Fired.Execute(struct{}{})
	}
}
