package builtin

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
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

// footing is the point on which a body stands, in the coordinates of its ground and of its parent. When the two no longer
// are one point of the world, the ground has moved.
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
// Like a fresh query, it first looks at every collider: for a crowd, write Velocity.
func (s *BodySystem) Move(delta pixel.Vec) pixel.Vec {
	space := s.space.Get()
	space.prepareMove(s.Entity())
	first := len(space.reports)
	var m bodyMove
	s.beginMove(&m, space)
	m.Velocity = delta
	start := m.Moved
	s.walk(&m, delta, max(-s.Velocity.Y, 0))
	space.report(first)
	return m.Moved.Sub(start)
}

// DropThrough lets a body that stands on something one-way fall through it. On other ground it does nothing.
func (s *BodySystem) DropThrough() {
	const depth = 2
	if !s.OnGround {
		return
	}
	space := s.space.Get()
	space.prepareMove(s.Entity())
	var m bodyMove
	s.beginMove(&m, space)
	if m.Drop(depth) {
		s.Velocity.Y = min(s.Velocity.Y, s.footing.Rise, 0)
		s.OnGround, s.Ground = false, ect.Entity{}
	}
	s.apply(&m)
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
	var m bodyMove
	s.footing.Rise = s.beginMove(&m, space).Y / dt
	m.Velocity = s.Velocity.Sub(pixel.V(0, s.Gravity*dt))
	if s.MaxFall > 0 {
		m.Velocity.Y = max(m.Velocity.Y, -s.MaxFall)
	}
	s.walk(&m, m.Velocity.Scaled(dt), max(-m.Velocity.Y, 0))
	s.Velocity = m.Velocity
}

// bodyMove is a move with what it takes to apply it.
type bodyMove struct {
	physics.Move
	space *Space
	solid int // the slot of the body's shape
}

// beginMove starts a move, and has the body ride its ground. It returns how far that has shifted.
func (s *BodySystem) beginMove(m *bodyMove, space *Space) (shift pixel.Vec) {
	mirror := &space.main
	m.space, m.solid = space, s.solidSlot(mirror)
	swept := m.solid
	if swept == physics.NoSlot {
		swept = mirror.slotOf(s.collider.Get())
	}
	if swept != physics.NoSlot {
		mirror.refreshOne(swept)
	}
	m.Begin(&mirror.Space, physics.Body{Solid: m.solid, Swept: swept, MaxSlope: s.MaxSlope * degree, Heavy: s.Gravity > 0, OnGround: s.OnGround})
	if m.Solid() {
		shift = s.groundShift(m.Feet())
		m.Ride(s.Ground, shift)
	}
	return shift
}

// walk makes the body's own part of a move, and ends the move. fall is the speed that Landed would tell of.
func (s *BodySystem) walk(m *bodyMove, delta pixel.Vec, fall float64) {
	space := m.space
	for _, hit := range m.Walk(delta) {
		space.reports = append(space.reports, bodyReport{body: s, hit: Hit(hit)})
	}
	touch := m.Finish()
	if touch.OnGround && !s.OnGround {
		space.reports = append(space.reports, bodyReport{body: s, landed: true, speed: fall})
	}
	s.OnGround, s.Ground, s.OnCeiling = touch.OnGround, touch.Ground, touch.OnCeiling
	s.WallSide, s.OnWall = touch.WallSide, touch.WallSide != 0
	s.apply(m)
	s.stand(m.Feet())
}

// apply moves the Transform as far as the move has got.
func (s *BodySystem) apply(m *bodyMove) {
	if m.Moved == pixel.ZV {
		return
	}
	t := s.transform.Get()
	t.SetWorldPosition(t.WorldPosition().Add(m.Moved))
	t.Position = t.Position.Map(physics.Snap)
	if m.Solid() {
		m.space.main.refreshOne(m.solid)
	}
}

// solidSlot returns the slot of the collider that is the body's shape, or physics.NoSlot.
func (s *BodySystem) solidSlot(mirror *spaceMirror) int {
	try := func(c *ColliderSystem) (slot int, ok bool) {
		slot = mirror.slotOf(c)
		return slot, !c.Trigger && slot != physics.NoSlot && mirror.Present(slot)
	}
	if slot, ok := try(s.collider.Get()); ok {
		return slot
	}
	for system := range s.Entity().Systems() {
		if c, isCollider := system.(*ColliderSystem); isCollider {
			if slot, ok := try(c); ok {
				return slot
			}
		}
	}
	return physics.NoSlot
}

// groundShift returns how far the ground has moved under a point since the last call of stand, and calls that again.
func (s *BodySystem) groundShift(at pixel.Vec) (shift pixel.Vec) {
	ground, ok := ect.Lookup[*TransformSystem](s.Ground)
	if !ok {
		return pixel.ZV
	}
	below, above := ground.Matrix(), parentMatrix(s.transform.Get())
	shift = above.Project(s.footing.InParent).To(below.Project(s.footing.OnGround))
	if !geom.Finite(shift) || math.Abs(shift.X)+math.Abs(shift.Y) < physics.TinyMove {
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

// report executes the reports from an index on, and drops them.
func (s *Space) report(first int) {
	for i, end := first, len(s.reports); i < end; i++ {
		switch r := s.reports[i]; {
		case !physics.RunsOrWaits(r.body):
		case r.landed:
			r.body.Landed.Execute(r.speed)
		default:
			r.body.Bumped.Execute(r.hit)
		}
	}
	s.reports = s.reports[:first]
}
