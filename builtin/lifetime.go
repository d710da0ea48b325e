package builtin

import (
	"time"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
)

// Lifetime destroys its entity after a time, which it counts as a [Timer] does.
type Lifetime struct {
	After time.Duration `help:"time until the entity is destroyed"`
}

// Validate refuses a negative time.
func (l Lifetime) Validate() error { return checkSpan("after", l.After) }

// System returns the state in which a Lifetime starts.
func (l Lifetime) System() LifetimeSystem { return LifetimeSystem{After: l.After} }

// LifetimeSystem runs a [Lifetime]. Adding to After lengthens the life.
type LifetimeSystem struct {
	ect.System[Lifetime]
	After time.Duration
	// Expired gives the entity just before it is destroyed.
	Expired actions.Action[ect.Entity]

	elapsed stopwatch
}

// Remaining returns the time that the entity has left.
func (s *LifetimeSystem) Remaining() time.Duration { return s.elapsed.until(s.After) }

// OnEnter starts the count again.
func (s *LifetimeSystem) OnEnter() { s.elapsed = stopwatch{} }

// OnUpdate counts a tick.
func (s *LifetimeSystem) OnUpdate(dt float64) {
	s.elapsed.tick(dt)
	if s.elapsed.reached(s.After) {
		e := s.Entity()
		s.Expired.Execute(e)
		e.Destroy()
	}
}
