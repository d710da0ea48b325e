package builtin

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/paths"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// routeKey is what the navigators that share a route have in common.
type routeKey struct {
	class  *physics.Class
	walker paths.Walker
	target *TransformSystem // or nil, for a point
	point  pixel.Vec
}

// route is a paths.Route with what its navigators need to know of the target in this tick.
type route struct {
	paths.Route
	key   routeKey
	turn  uint64       // in which it was last aimed
	aimed bool         // the target's place and the walker make sense
	solid []geom.Shape // the target's colliders that stop the walker
}

// routeCache holds the routes that were taken in the last tick.
type routeCache struct {
	byKey map[routeKey]*route
	all   []*route
	spare []*route
	turn  uint64
}

// steerNavigators has every navigator set its body's velocity.
func (s *Space) steerNavigators(dt float64) {
	c := &s.routes
	c.turn++
	for navigator := range ect.All[*NavigatorSystem](s.world) {
		navigator.steer(s, dt)
	}
	c.all = slices.DeleteFunc(c.all, func(r *route) bool {
		if r.turn == c.turn {
			return false
		}
		delete(c.byKey, r.key)
		r.key = routeKey{}
		if len(c.spare) < 8 {
			c.spare = append(c.spare, r)
		}
		return true
	})
}

// tell has a navigator's action executed once the bodies have moved.
func (s *Space) tell(navigator *NavigatorSystem, action *actions.Action[struct{}]) {
	if action.HasHandlers() {
		s.reports = append(s.reports, report{from: navigator, plain: action})
	}
}

// find returns the route with a key, aimed for this tick. last is a guess, or nil.
func (c *routeCache) find(m *spaceMirror, last *route, key *routeKey) *route {
	r := last
	if r == nil || r.key != *key {
		r = c.lookUp(key)
	}
	if r.turn != c.turn {
		r.turn = c.turn
		r.aim(m)
	}
	return r
}

func (c *routeCache) lookUp(key *routeKey) *route {
	r := c.byKey[*key]
	if r != nil {
		return r
	}
	if last := len(c.spare) - 1; last >= 0 {
		r, c.spare = c.spare[last], c.spare[:last]
	} else {
		r = &route{}
	}
	if c.byKey == nil {
		c.byKey = map[routeKey]*route{}
	}
	r.key, c.byKey[*key], c.all = *key, r, append(c.all, r)
	return r
}

// aim points the route at where its target is now. The target's own colliders are no obstacle: to touch one is to arrive.
func (r *route) aim(m *spaceMirror) {
	to, class := r.key.point, r.key.class
	obstacles := physics.Obstacles{Mask: class.Mask, Local: class.Local}
	r.solid = r.solid[:0]
	if target := r.key.target; target != nil {
		to = target.WorldPosition()
		for c := range ect.Under[*ColliderSystem](target.Entity()) {
			if slot := m.slotOf(c); slot != physics.NoSlot && m.poses[slot].class.Stops(class) && standsFor(c, m.Shape(slot), target, to) {
				r.solid = append(r.solid, *m.Shape(slot))
				if m.seen[slot].body == nil && !m.poses[slot].class.Carried {
					obstacles.Ignore = target.Entity()
				}
			}
		}
	}
	r.aimed = geom.Finite(to) && r.key.walker.Half.X+r.key.walker.Half.Y <= 2*largestWalker
	if r.aimed {
		r.Aim(m.gridFor(&obstacles, r.key.walker), to)
	}
}

func (r *route) next(from pixel.Vec) (next pixel.Vec, final, ok bool) {
	if !r.aimed {
		return next, false, false
	}
	return r.Next(from)
}

// standsFor reports whether a collider at or below a target is the target's own: it is on that entity, or lies over its place.
func standsFor(c *ColliderSystem, shape *geom.Shape, target *TransformSystem, place pixel.Vec) bool {
	return c.Entity() == target.Entity() || geom.Distance(place, shape) == 0
}

// stepTowards returns a walker's move of at most a length, on its way to a point of the route.
func (r *route) stepTowards(at, next pixel.Vec, final bool, length float64) pixel.Vec {
	way := at.To(next)
	for !final && way.Dot(way) < length*length { // A fast one goes on as far as the route runs straight.
		after, isFinal, ok := r.next(next)
		if further := next.To(after); !ok || further.Dot(way) <= 0 || math.Abs(further.Cross(way)) > 1e-6 {
			break
		}
		next, final, way = after, isFinal, at.To(after)
	}
	if way.Dot(way) <= length*length {
		return way
	}
	// A box that lacks a hair to clear a corner gets into line at once. Heading for the point, it would close in for ever.
	if !final && !r.key.walker.Round {
		if math.Abs(way.Y) < length && math.Abs(way.Y) < math.Abs(way.X) {
			return pixel.V(math.Copysign(math.Sqrt(length*length-way.Y*way.Y), way.X), way.Y)
		}
		if math.Abs(way.X) < length && math.Abs(way.X) < math.Abs(way.Y) {
			return pixel.V(way.X, math.Copysign(math.Sqrt(length*length-way.X*way.X), way.Y))
		}
	}
	return way.Scaled(length / math.Sqrt(way.Dot(way)))
}

// isWithin reports whether a shape is nearer to one of the target's solid colliders than a gap.
func (r *route) isWithin(shape *geom.Shape, gap float64) bool {
	for i := range r.solid {
		if near := geom.Grown(r.solid[i].Bounds, gap); geom.Meet(&near, &shape.Bounds) && geom.Within(shape, &r.solid[i], gap) {
			return true
		}
	}
	return false
}
