package builtin

import (
	"time"

	"github.com/trellis/trellis/ect"
)

// Wait is a [Step] that is done after a time, which it counts as a [Timer] does. What is nested in it runs meanwhile.
type Wait struct {
	Duration time.Duration `help:"how long the step lasts"`
}

// Validate refuses a negative time.
func (w Wait) Validate() error { return checkSpan("duration", w.Duration) }

// System returns the state in which a Wait starts.
func (w Wait) System() WaitSystem { return WaitSystem{Duration: w.Duration} }

// WaitSystem runs a [Wait].
type WaitSystem struct {
	ect.System[Wait]
	Duration time.Duration

	elapsed stopwatch
}

// OnEnter starts the count again.
func (s *WaitSystem) OnEnter() { s.elapsed = stopwatch{} }

// OnStep counts a tick.
func (s *WaitSystem) OnStep(dt float64) bool {
	s.elapsed.tick(dt)
	return s.elapsed.reached(s.Duration)
}
