package builtin

import (
	"math"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// RotateTowards turns its entity the short way round until it faces the entity in `target`.
// It waits while there is no target.
type RotateTowards struct {
	Speed  float64 `min:"0" help:"degrees per second"`
	Facing float64 `help:"degrees from the x axis to the entity's front: 90 for art that looks up"`
}

// System returns the state in which a RotateTowards starts.
func (r RotateTowards) System() RotateTowardsSystem {
	return RotateTowardsSystem{Speed: r.Speed, Facing: r.Facing}
}

// RotateTowardsSystem runs a [RotateTowards].
type RotateTowardsSystem struct {
	ect.System[RotateTowards]
	Speed  float64
	Facing float64
	Target scenerefs.Ref[*TransformSystem]

	transform validation.Sibling[*TransformSystem]
}

// Remaining returns the degrees still to turn, from -180 to 180; anticlockwise is positive.
// It is 0 for a target at the entity's own position, and panics while the system waits.
func (s *RotateTowardsSystem) Remaining() float64 {
	body := s.transform.Get()
	target, ok := body.fromWorld(s.Target.Get().WorldPosition())
	if !ok || target == body.Position {
		return 0
	}
	return math.Remainder(body.Position.To(target).Angle()/degree-s.Facing-body.Rotation, 360)
}

// OnUpdate turns by at most Speed, and never past the target.
func (s *RotateTowardsSystem) OnUpdate(dt float64) {
	body, step := s.transform.Get(), s.Speed*dt
	body.Rotation = math.Remainder(body.Rotation+max(-step, min(s.Remaining(), step)), 360)
}
