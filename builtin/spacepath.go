package builtin

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/paths"
	"github.com/trellis/trellis/builtin/internal/physics"
)

// Path returns a short way for a circle from one point to another, round the solid tiles and the solid colliders that have no
// [Body], as they are at this moment. The points begin with from and end with to, and the circle can go straight from each to the
// next. If to is too near a wall for it, they end as near as it fits.
//
// It returns false if there is no way, which includes an end that lies within something. For many that go to one place, use a
// [Navigator] each: those share the search.
func (s *Space) Path(from, to pixel.Vec, radius float64, f Filter) ([]pixel.Vec, bool) {
	return s.path(from, to, paths.Walker{Half: pixel.V(radius, radius), Round: true}, &physics.Obstacles{Mask: f.Mask, Local: f.Local, Ignore: f.Ignore})
}

func (s *Space) path(from, to pixel.Vec, walker paths.Walker, obstacles *physics.Obstacles) ([]pixel.Vec, bool) {
	if !geom.Finite(from.To(to)) || !(walker.Half.X >= 0 && walker.Half.X+walker.Half.Y <= 2*largestWalker) {
		return nil, false
	}
	s.sideLock.Lock()
	defer s.sideLock.Unlock()
	m := &s.side
	m.refresh()
	m.keepRunningAndStarting()
	return m.grids.scratch.Path(m.gridFor(obstacles, walker), from, to)
}

// largestWalker is the radius in pixels above which there is never a way.
const largestWalker = 2048

// walkerOf returns the shape that paths keep clear for a collider's. It rounds up, so that a crowd of many sizes shares few grids.
func walkerOf(shape *geom.Shape) paths.Walker {
	up := func(length float64) float64 { return math.Ceil(2*length-1e-4) / 2 }
	if radius := shape.Radius(); radius > 0 {
		radius = up(radius)
		return paths.Walker{Half: pixel.V(radius, radius), Round: true}
	}
	half := shape.Bounds.Size().Scaled(0.5)
	if shape.IsBox() {
		return paths.Walker{Half: half.Map(up)}
	}
	radius := up(shape.Reach())
	return paths.Walker{Half: pixel.V(radius, radius), Round: true}
}
