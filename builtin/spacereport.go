package builtin

import (
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// report is an action of a body or a navigator. It waits until the bodies have moved, since its handlers may change the
// index. One of the three is set.
type report struct {
	from   ect.AnySystem
	plain  *actions.Action[struct{}]
	landed *actions.Action[float64]
	bumped *actions.Action[Hit]
	speed  float64
	hit    Hit
}

// tellReports executes the reports from an index on, and drops them.
func (s *Space) tellReports(first int) {
	for i, end := first, len(s.reports); i < end; i++ {
		switch r := s.reports[i]; {
		case !physics.RunsOrWaits(r.from):
		case r.plain != nil:
			r.plain.Execute(struct{}{})
		case r.landed != nil:
			r.landed.Execute(r.speed)
		default:
			r.bumped.Execute(r.hit)
		}
	}
	s.reports = s.reports[:first]
}

// failBroken fails each collider whose place or size is not a finite number.
func (s *Space) failBroken() {
	m := &s.main
	for _, slot := range m.broken {
		if pose := &m.poses[slot]; pose.collider != nil && !geom.Finite(m.Shape(int(slot)).Bounds.Size()) {
			ect.Fail(pose.collider, pose.fault())
			m.stale = true
		}
	}
	m.broken = m.broken[:0]
	if m.stale {
		m.refresh()
	}
}

func (pose *seenPose) fault() error {
	c, t := pose.collider, pose.transform
	switch {
	case !geom.Finite(t.Position):
		return fmt.Errorf("the position of its Transform is %v; look for a division by zero where that is written", t.Position)
	case !geom.Finite(c.Size) || !geom.Finite(c.Offset) || !geom.Finite(pixel.V(c.Radius, 0)):
		return fmt.Errorf("its size is %v, its radius %v and its offset %v; they must be finite", c.Size, c.Radius, c.Offset)
	}
	return fmt.Errorf("its Transform, with those above it, gives the matrix %v; positions, rotations and scales must be finite", t.Matrix())
}
