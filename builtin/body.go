package builtin

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Body moves its entity by a velocity, and slides it along whatever is solid and in its Collider's mask, at any speed.
// It rides what it stands on, and is pushed out of what moves into it. It has no mass, and pushes nothing.
//
// It needs a Collider. Its shape is the first running one that is not a trigger; while there is none, nothing stops it.
// What it bumps into or goes through in a tick is a contact of that tick, however fast it is.
type Body struct {
	Velocity pixel.Vec `help:"pixels a second, in the world"`
	Gravity  float64   `min:"0" help:"pixels a second added to the fall each second; 0 suits a game seen from above"`
	MaxFall  float64   `min:"0" help:"the fastest that it falls, in pixels a second; 0 is no limit"`
	MaxSlope float64   `min:"0" max:"85" help:"degrees up to which a slope is ground, and not a wall"`
}

// System returns the state in which a Body starts.
func (b Body) System() BodySystem {
	return BodySystem{Velocity: b.Velocity, Gravity: b.Gravity, MaxFall: b.MaxFall, MaxSlope: b.MaxSlope}
}

// BodySystem runs a [Body]. Write Velocity in OnUpdate: bodies move after the updates and before the late updates, in tree
// order, except that one moves before those that stand on it. What stops a body takes that part of its Velocity away.
type BodySystem struct {
	ect.System[Body]
	Velocity pixel.Vec
	Gravity  float64
	MaxFall  float64
	MaxSlope float64

	// What the body touched at the end of its last move.
	OnGround, OnWall, OnCeiling bool
	WallSide                    float64    // -1 for a wall on the left, 1 for one on the right, else 0
	Ground                      ect.Entity // what it stands on

	// Landed tells that OnGround has become true, with the speed of the fall.
	Landed actions.Action[float64]
	// Bumped tells of each thing that has stopped or turned a move, but for the ground under a body that walks.
	Bumped actions.Action[Hit]

	transform validation.Sibling[*TransformSystem]
	collider  validation.Sibling[*ColliderSystem]
	space     validation.Service[*Space]
	footing   footing
	stepped   uint64 `ect:"-"` // the tick in which it last moved
}

// footing is one point in two coordinate systems. When they no longer agree, the ground has moved.
type footing struct {
	OnGround, InParent pixel.Vec
	Rise               float64 // of the ground, in pixels a second
}

// bodyReport is a Landed or a Bumped that waits until the index is no longer in use.
type bodyReport struct {
	body   *BodySystem
	landed bool
	speed  float64
	hit    Hit
}

// Move slides the body by a distance in the world at once, apart from its Velocity, and returns how far it got.
// Like a fresh query, it first glances at every collider: for a crowd, write Velocity.
func (s *BodySystem) Move(delta pixel.Vec) pixel.Vec {
	space := s.space.Get()
	space.prepareMove(s.Entity())
	first := len(space.reports)
	m := s.newMove(space)
	m.ride()
	m.velocity = delta
	start := m.moved
	m.walk(delta)
	m.finish(max(-s.Velocity.Y, 0))
	space.report(first)
	return m.moved.Sub(start)
}

// DropThrough lets a body that stands on something one-way fall through it. On other ground it does nothing.
func (s *BodySystem) DropThrough() {
	const depth = 2
	if !s.OnGround {
		return
	}
	space := s.space.Get()
	space.prepareMove(s.Entity())
	m := s.newMove(space)
	m.ride()
	m.dropping = true
	if _, blocked := m.cast(pixel.V(0, -1), depth); !blocked {
		m.advance(pixel.V(0, -depth))
		s.Velocity.Y = min(s.Velocity.Y, s.footing.Rise, 0)
		s.OnGround, s.Ground = false, ect.Entity{}
	}
	m.apply()
}

func (s *BodySystem) step(space *Space, dt float64) {
	tick := s.World().Tick()
	if s.stepped == tick || s.Entity().Paused() {
		return
	}
	s.stepped = tick
	if under, ok := ect.Lookup[*BodySystem](s.Ground); ok && ect.IsRunning(under) {
		under.step(space, dt)
	}
	m := s.newMove(space)
	s.footing.Rise = m.ride().Y / dt
	m.velocity = s.Velocity.Sub(pixel.V(0, s.Gravity*dt))
	if s.MaxFall > 0 {
		m.velocity.Y = max(m.velocity.Y, -s.MaxFall)
	}
	fall := max(-m.velocity.Y, 0)
	m.walk(m.velocity.Scaled(dt))
	m.finish(fall)
	s.Velocity = m.velocity
}

// solid returns the collider that is the body's shape, or nil.
func (s *BodySystem) solid(space *Space) *ColliderSystem {
	fits := func(c *ColliderSystem) bool {
		p := space.proxyOf(c)
		return !c.Trigger && p != nil && takesPart(c, p.early)
	}
	c := s.collider.Get()
	if fits(c) {
		return c
	}
	for system := range s.Entity().Systems() {
		if c, ok := system.(*ColliderSystem); ok && fits(c) {
			return c
		}
	}
	return nil
}

// groundShift returns how far the ground has moved under the body since it last asked, and asks from here the next time.
func (s *BodySystem) groundShift(at pixel.Vec) (shift pixel.Vec) {
	ground, ok := ect.Lookup[*TransformSystem](s.Ground)
	if !ok {
		return pixel.ZV
	}
	below, above := ground.Matrix(), parentMatrix(s.transform.Get())
	shift = above.Project(s.footing.InParent).To(below.Project(s.footing.OnGround))
	if !geom.Finite(shift) || math.Abs(shift.X)+math.Abs(shift.Y) < tinyMove {
		shift = pixel.ZV
	}
	s.stand(at.Add(shift))
	return shift
}

// stand notes the point of the world at which the body is on its Ground.
func (s *BodySystem) stand(at pixel.Vec) {
	if ground, ok := ect.Lookup[*TransformSystem](s.Ground); ok {
		onGround, inParent := ground.Matrix().Unproject(at), parentMatrix(s.transform.Get()).Unproject(at)
		if geom.Finite(onGround) && geom.Finite(inParent) {
			s.footing.OnGround, s.footing.InParent = onGround, inParent
		}
	}
}

// report executes the actions that the bodies have earned, from one on.
func (s *Space) report(first int) {
	for i, end := first, len(s.reports); i < end; i++ {
		switch r := s.reports[i]; {
		case !takesPart(r.body, true):
		case r.landed:
			r.body.Landed.Execute(r.speed)
		default:
			r.body.Bumped.Execute(r.hit)
		}
	}
	s.reports = s.reports[:first]
}
