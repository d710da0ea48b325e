package main

import (
	"math"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Hazard hurts whatever touches the Collider that it is nested in.
type Hazard struct {
	Stompable bool `help:"a fox that comes down on it destroys it, and bounces"`
}

func (Hazard) System() HazardSystem { return HazardSystem{} }

type HazardSystem struct {
	ect.System[Hazard]
	Collider validation.Parent[*builtin.ColliderSystem]
	Stomped  actions.Action[struct{}]
}

// OnLateUpdate looks at contacts, and not at Entered, so that a fox who stays is hurt again when its grace ends.
func (s *HazardSystem) OnLateUpdate(float64) {
	own := s.Collider.Get().WorldBounds()
	for other := range s.Collider.Get().Contacts() {
		health, ok := ect.Lookup[*HealthSystem](other)
		if !ok || health.Dead() {
			continue
		}
		place, _ := ect.Lookup[*builtin.TransformSystem](other) // Whatever collides has one.
		gap := own.Center().To(place.WorldPosition())
		jump, jumps := ect.Lookup[*JumpSystem](other)
		if s.Component().Stompable && jumps && health.Body.Get().Velocity.Y < 0 && gap.Y > own.H()/2 {
			jump.Bounce()
			s.Stomped.Execute(struct{}{})
			s.Entity().Destroy()
			return
		}
		health.Hit(math.Copysign(1, gap.X))
	}
}
