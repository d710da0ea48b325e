package builtin

import (
	"fmt"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Body moves its entity by a velocity, and slides it along whatever is solid and in its Collider's mask, at any speed.
// It rides what it stands on, and is pushed out of what moves into it. Bodies with mass push each other apart; one without
// pushes nothing, and is a wall to the others.
//
// It needs a Collider. Its shape is the first running one that is not a trigger; while there is none, nothing stops it.
// What it bumps into or goes through in a tick is a contact of that tick, however fast it is.
type Body struct {
	Velocity pixel.Vec `help:"pixels a second, in the world"`
	Gravity  float64   `min:"0" help:"pixels a second added to the fall each second; 0 suits a game seen from above"`
	MaxFall  float64   `min:"0" help:"the fastest that it falls, in pixels a second; 0 is no limit"`
	MaxSlope float64   `min:"0" max:"85" help:"degrees up to which a slope is ground, and not a wall"`
	Mass     float64   `min:"0" help:"above 0, it pushes other bodies with mass, and the lighter gives way more"`
	Drag     float64   `min:"0" help:"how fast its velocity fades: it glides for about velocity / drag pixels"`
	Bounce   float64   `min:"0" max:"1" help:"the share of its speed that it comes back with from what it hits"`
}

// System returns the state in which a Body starts.
func (b Body) System() BodySystem {
	return BodySystem{Velocity: b.Velocity, Gravity: b.Gravity, MaxFall: b.MaxFall, MaxSlope: b.MaxSlope, Mass: b.Mass, Drag: b.Drag, Bounce: b.Bounce}
}

// BodySystem runs a [Body]. Write Velocity in OnUpdate: bodies move after the updates and before the late updates, in tree
// order, except that one moves before those that stand on it, and those with mass come last. What stops a body takes that part
// of its Velocity away. A push only moves it.
type BodySystem struct {
	ect.System[Body]
	Velocity pixel.Vec
	Gravity  float64
	MaxFall  float64
	MaxSlope float64
	Mass     float64
	Drag     float64
	Bounce   float64

	// What the body touched at the end of its last move.
	OnGround, OnWall, OnCeiling bool
	WallSide                    float64    // -1 for a wall on the left, 1 for one on the right, else 0
	Ground                      ect.Entity // what it stands on

	// Landed tells that OnGround has become true, with the speed of the fall.
	Landed actions.Action[float64]
	// Bumped tells of each thing that has stopped or turned a move, but for the ground under a body that walks, and for a push.
	Bumped actions.Action[Hit]

	transform     validation.Sibling[*TransformSystem]
	collider      validation.Sibling[*ColliderSystem]
	knock         pixel.Vec       // what is left of its impulses
	squeezed      pixel.Vec       // its last move in a jam
	firstCollider *ColliderSystem // what collider holds while the body runs
	groundSlot    int32           `ect:"-"` // in the main mirror: a guess that spares looking Ground's systems up
	stepped       uint64          `ect:"-"` // the tick in which it last moved
	beside        bool            // it has no gravity, and has not come down on its ground: it only stands north of it
	loose         bool            // its ground does not carry it
	footing       footing
	space         validation.Service[*Space]
}

// Impulse knocks the body: it adds impulse over Mass to Velocity, or all of it for a body without mass.
func (s *BodySystem) Impulse(impulse pixel.Vec) {
	if s.Mass > 0 {
		impulse = impulse.Scaled(1 / s.Mass)
	}
	s.Velocity, s.knock = s.Velocity.Add(impulse), s.knock.Add(impulse)
}

// Steer sets Velocity, but keeps what is left of the impulses. So a body that is steered in every tick can still be knocked
// back. That part fades by Drag, or within half a second if there is none.
func (s *BodySystem) Steer(velocity pixel.Vec) { s.Velocity = velocity.Add(s.knock) }

// Move slides the body by a distance in the world at once, apart from its Velocity, and returns how far it got.
// It sees what has moved a moment ago, as a query from OnLateUpdate does. A distance that is not finite fails the body.
func (s *BodySystem) Move(delta pixel.Vec) pixel.Vec {
	if !geom.Finite(delta) {
		ect.Fail(s, fmt.Errorf("Move was given %v; look for a division by zero where that is worked out", delta))
		return pixel.ZV
	}
	space := s.space.Get()
	first, m := len(space.reports), space.beginMove(s, delta)
	m.ride(s)
	m.Velocity = delta
	start := m.Moved
	space.reports = m.walk(s, delta, max(-s.Velocity.Y, 0), space.reports)
	moved := m.Moved.Sub(start)
	if m.mirror == &space.side {
		m.mirror.HandCrossings(&space.main.Space, func(c ect.AnySystem) int { return space.main.slotOf(c.(*ColliderSystem)) })
	}
	space.tellReports(first)
	return moved
}

// DropThrough lets a body that stands on something one-way fall through it. On other ground it does nothing.
func (s *BodySystem) DropThrough() {
	const depth = 2
	if !s.OnGround {
		return
	}
	m := s.space.Get().beginMove(s, pixel.V(0, -depth))
	m.ride(s)
	if m.Drop(depth) {
		s.Velocity.Y = min(s.Velocity.Y, s.footing.Rise, 0)
		s.OnGround, s.Ground = false, ect.Entity{}
	}
	m.apply(s)
}

// OnStart tells the space that the entity's colliders can move.
func (s *BodySystem) OnStart() {
	s.firstCollider = s.collider.Get()
	s.noteChange()
}

// OnStop tells the space that they are still.
func (s *BodySystem) OnStop() { s.noteChange() }

func (s *BodySystem) noteChange() {
	space := s.space.Get()
	space.main.noteBody(s.Entity())
	space.side.noteBody(s.Entity())
}

// fault returns what keeps the body from moving, or nil.
func (s *BodySystem) fault() error {
	sum := math.Abs(s.Velocity.X) + math.Abs(s.Velocity.Y) + math.Abs(s.Gravity) + s.Mass + s.Drag + s.Bounce
	switch {
	case sum <= math.MaxFloat64 && s.Mass >= 0 && s.Drag >= 0 && s.Bounce >= 0 && s.Bounce <= 1:
		return nil
	case !geom.Finite(s.Velocity):
		return fmt.Errorf("its velocity is %v; look for a division by zero where that is written", s.Velocity)
	case !(s.Mass >= 0 && s.Mass <= math.MaxFloat64):
		return fmt.Errorf("its mass is %v; it must be finite, and 0 or more", s.Mass)
	}
	return fmt.Errorf("its gravity is %v, its drag %v and its bounce %v; all must be finite, drag 0 or more, and bounce from 0 to 1", s.Gravity, s.Drag, s.Bounce)
}

// fade slows the body after a tick's move.
func (s *BodySystem) fade(dt float64) {
	const knockDrag, stillSpeed = 8, 0.05
	slow := func(v *pixel.Vec, drag float64) {
		*v = v.Scaled(1 / (1 + drag*dt))
		if v.Dot(*v) < stillSpeed*stillSpeed {
			*v = pixel.ZV
		}
	}
	switch {
	case s.Drag > 0:
		slow(&s.Velocity, s.Drag)
		slow(&s.knock, s.Drag)
	case s.knock != pixel.ZV:
		slow(&s.knock, knockDrag)
	}
}

// firstSolid returns the collider that is the body's shape, or else its first.
func (s *BodySystem) firstSolid() *ColliderSystem {
	if c := s.collider.Get(); !c.Trigger && ect.IsRunning(c) {
		return c
	}
	for system := range s.Entity().Systems() {
		if c, ok := system.(*ColliderSystem); ok && !c.Trigger && ect.IsRunning(c) {
			return c
		}
	}
	return s.collider.Get()
}
