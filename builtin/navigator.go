package builtin

import (
	"fmt"
	"math"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Navigator steers its entity's [Body] to the entity in `target`, in a game seen from above. It goes round the solid tiles and
// the solid colliders that have no Body, as far as its Collider's mask selects them, and keeps that collider's shape clear of
// them. It follows a target that moves, and notices tiles and colliders that change. All that have one target and about one
// size share one search, so it suits thousands.
type Navigator struct {
	Speed    float64       `min:"0" help:"pixels a second"`
	Reach    float64       `min:"0" help:"pixels from the target at which it has arrived; it also has when it touches a solid target"`
	Patience time.Duration `min:"0" help:"how long it may get nowhere before it is stuck"`
}

// System returns the state in which a Navigator starts.
func (n Navigator) System() NavigatorSystem {
	return NavigatorSystem{Speed: n.Speed, Reach: n.Reach, Patience: n.Patience}
}

// NavigatorSystem runs a [Navigator]. It calls the body's Steer after the updates, right before the bodies move. With nowhere to
// go it halts the body once, and then leaves it alone.
type NavigatorSystem struct {
	ect.System[Navigator]
	Speed    float64
	Reach    float64
	Patience time.Duration
	Target   scenerefs.Optional[*TransformSystem]

	// Arrived tells that it has reached the target. It tells again only after the two have been apart.
	Arrived actions.Action[struct{}]
	// Stuck tells that there is no way, or that it has got nowhere for Patience. It goes on trying, and tells again only after
	// it has been under way.
	Stuck actions.Action[struct{}]

	body   validation.Sibling[*BodySystem]
	route  *route    `ect:"-"` // the last that it took
	anchor pixel.Vec // where it was when it last got somewhere
	waited float64   // seconds since then
	point  pixel.Vec // from GoTo

	hasPoint, steering, arrived, stuck bool
}

// GoTo sends it to a point of the world in place of its Target, which it clears. A Target that is set later wins again.
func (s *NavigatorSystem) GoTo(point pixel.Vec) {
	if !s.hasPoint || point != s.point {
		s.point, s.hasPoint, s.arrived, s.stuck = point, true, false, false
	}
	if _, has := s.Target.Get(); has {
		s.Target.Set(ect.Entity{})
	}
}

// Path returns about the way that it takes from where it is, as [Space.Path] does, or false if it has none. Each call is a search.
func (s *NavigatorSystem) Path() ([]pixel.Vec, bool) {
	target, hasTarget := s.Target.Get()
	if !ect.IsRunning(s) || !hasTarget && !s.hasPoint {
		return nil, false
	}
	body, to := s.body.Get(), s.point
	collider := body.firstSolid()
	obstacles := physics.Obstacles{Mask: collider.Mask, Local: s.Entity().Local()}
	if hasTarget {
		to = target.WorldPosition()
		for c := range ect.Under[*ColliderSystem](target.Entity()) {
			if shape := c.shape(); !c.Trigger && standsFor(c, &shape, target, to) && runningBody(c.Entity()) == nil {
				obstacles.Ignore = target.Entity()
			}
		}
	}
	shape := collider.shape()
	return body.space.Get().path(shape.Centre(), to, walkerOf(&shape), &obstacles)
}

// OnStop halts the body.
func (s *NavigatorSystem) OnStop() { s.halt() }

func (s *NavigatorSystem) halt() {
	if s.steering {
		s.body.Get().Steer(pixel.ZV)
	}
	s.steering = false
}

// steer sets the body's velocity for a tick.
func (s *NavigatorSystem) steer(space *Space, dt float64) {
	m, body := &space.main, s.body.Get()
	slot := body.solidSlot(m, false)
	if slot == physics.NoSlot {
		slot = m.slotOf(body.collider.Get())
	}
	target, hasTarget := s.Target.Get()
	if slot == physics.NoSlot || m.seen[slot].entity.Paused() {
		return
	}
	switch {
	case hasTarget && (!space.world.Online() || m.poses[slot].class.Local || !target.Entity().Local()):
		s.hasPoint, s.point = false, pixel.ZV
	case s.hasPoint:
		target = nil
	default:
		s.halt()
		return
	}
	shape := m.Shape(slot)
	at := shape.Centre()
	if !s.steering {
		s.steering, s.anchor, s.waited = true, at, 0
	}
	if err := s.fault(); err != nil {
		s.halt()
		ect.Fail(s, err)
		return
	}
	s.route = space.routes.find(m, s.route, &routeKey{m.poses[slot].class, walkerOf(shape), target, s.point})
	body.Steer(s.velocity(space, shape, dt))
}

func (s *NavigatorSystem) fault() error {
	switch {
	case !(s.Speed >= 0 && s.Speed <= math.MaxFloat64):
		return fmt.Errorf("its speed is %v; it must be finite, and 0 or more", s.Speed)
	case !(s.Reach >= 0):
		return fmt.Errorf("its reach is %v; it must be 0 or more", s.Reach)
	case s.hasPoint && !geom.Finite(s.point):
		return fmt.Errorf("GoTo was given %v; look for a division by zero where that is worked out", s.point)
	}
	return nil
}

// velocity returns how to go on along the route, and reports arriving and being stuck.
func (s *NavigatorSystem) velocity(space *Space, shape *geom.Shape, dt float64) pixel.Vec {
	const apart = 4 // pixels, after which it can arrive again
	r, at := s.route, shape.Centre()
	next, final, ok := r.next(at)
	touches := r.isWithin(shape, 2*geom.Slop)
	left := at.To(r.End())
	if touches || ok && left.Dot(left) <= (s.Reach+1e-3)*(s.Reach+1e-3) && (final || r.Sees(at)) {
		if !s.arrived {
			space.tell(s, &s.Arrived)
		}
		s.arrived, s.stuck, s.anchor, s.waited = true, false, at, 0
		return pixel.ZV
	}
	if s.arrived && (!ok || left.Dot(left) > (s.Reach+apart)*(s.Reach+apart)) && !r.isWithin(shape, apart) {
		s.arrived = false
	}
	s.watchProgress(space, at, ok, dt)
	if !ok {
		return pixel.ZV
	}
	return r.stepTowards(at, next, final, s.Speed*dt).Scaled(1 / dt)
}

// watchProgress counts it as under way while it covers a fifth of what its speed would, or a tile's length.
func (s *NavigatorSystem) watchProgress(space *Space, at pixel.Vec, hasWay bool, dt float64) {
	patience := float64(s.Patience) / float64(time.Second)
	s.waited += dt
	if moved, enough := s.anchor.To(at), min(s.Speed*max(patience, dt)/5, 16); hasWay && moved.Dot(moved) >= enough*enough {
		s.anchor, s.waited, s.stuck = at, 0, false
	} else if !s.stuck && (!hasWay || s.waited > max(patience, dt)) {
		s.anchor, s.stuck = at, true
		space.tell(s, &s.Stuck)
	}
}
