package builtin

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// mover makes one body's move at a time, and applies it to the body and its Transform. No handler runs meanwhile.
type mover struct {
	physics.Move
	mirror *spaceMirror
	solid  int // the slot of the body's shape
}

// footing is the point on which a body stands, in the coordinates of its ground and of its parent. When the two no longer
// are one point of the world, the ground has moved.
type footing struct {
	OnGround, InParent pixel.Vec
	Rise               float64 // of the ground, in pixels a second
}

// begin starts a move. midPass says that a hook has asked for it, so that colliders may have stopped since the last scan.
func (m *mover) begin(s *BodySystem, mirror *spaceMirror, midPass bool) {
	m.mirror, m.solid = mirror, s.solidSlot(mirror, midPass)
	swept := m.solid
	if swept == physics.NoSlot {
		swept = mirror.slotOf(s.collider.Get())
	}
	if swept != physics.NoSlot && (midPass || mirror.poses[swept].class.Carried) {
		mirror.refreshOne(swept)
	}
	m.Begin(&mirror.Space, &physics.Body{
		Solid: m.solid, Swept: swept, MaxSlope: s.MaxSlope * degree, Bounce: s.Bounce, Settles: s.Gravity / 20,
		Falls: s.Gravity > 0, OnGround: s.OnGround, Listens: s.Bumped.HasHandlers(), MidPass: midPass,
	})
}

// ride has the body follow its ground, and leave what has moved into it. It returns how far the ground has carried it.
func (m *mover) ride(s *BodySystem) (shift pixel.Vec) {
	if m.Solid() {
		if ground := m.mirror.groundTransform(s); ground != nil {
			if !s.loose {
				shift = s.groundShift(ground)
			}
			s.stand(ground, m.Feet().Add(shift))
		}
		m.Ride(s.Ground, shift)
	}
	return shift
}

// walk makes the body's own part of a move, and ends the move. fall is the speed that Landed would tell of.
// It appends to reports what the body's handlers should hear.
func (m *mover) walk(s *BodySystem, delta pixel.Vec, fall float64, reports []report) []report {
	for _, hit := range m.Walk(delta) {
		reports = append(reports, report{from: s, bumped: &s.Bumped, hit: Hit(hit)})
	}
	var touch physics.Touch
	m.Finish(&touch)
	if touch.OnGround && !s.OnGround && s.Landed.HasHandlers() {
		reports = append(reports, report{from: s, landed: &s.Landed, speed: fall})
	}
	s.noteTouch(m.mirror, &touch, delta.Y < 0)
	m.apply(s)
	if ground := m.mirror.groundTransform(s); ground != nil {
		s.stand(ground, m.Feet())
	}
	return reports
}

// noteTouch keeps what a move has touched, and decides whether the ground carries the body.
//
// A body without gravity may be seen from above, where what lies south of it is no ground, or its game may apply gravity by
// hand. So it rides only what it has come down on. If that is another body, and no raft, that must stand on something too.
func (s *BodySystem) noteTouch(mirror *spaceMirror, touch *physics.Touch, downwards bool) {
	s.beside = touch.OnGround && s.Gravity <= 0 && !downwards && (s.beside || !s.OnGround)
	s.loose = s.beside
	s.OnGround, s.Ground, s.groundSlot, s.OnCeiling = touch.OnGround, touch.Ground, touch.GroundSlot, touch.OnCeiling
	s.WallSide, s.OnWall = touch.WallSide, touch.WallSide != 0
	if touch.OnBody && s.Gravity <= 0 && !s.beside {
		under := mirror.groundBody(s)
		s.loose = under != nil && under.Gravity <= 0 && (!under.OnGround || under.loose)
	}
}

// apply moves the Transform as far as the move has got.
func (m *mover) apply(s *BodySystem) { m.mirror.shift(s.transform.Get(), m.solid, m.Moved) }

// shift moves a Transform by a distance in the world, and with it the collider in a slot, if there is one.
func (m *spaceMirror) shift(t *TransformSystem, slot int, by pixel.Vec) {
	if by == pixel.ZV {
		return
	}
	if _, nested := t.parent.Get(); nested {
		t.SetWorldPosition(t.WorldPosition().Add(by))
	} else {
		t.Position = t.Position.Add(by)
	}
	t.Position = pixel.V(physics.Snap(t.Position.X), physics.Snap(t.Position.Y))
	if slot != physics.NoSlot {
		if m.poses[slot].class.Carried || m.poses[slot].transform != t {
			m.refreshOne(slot)
		} else {
			m.place(slot, m.frames.above(t))
		}
	}
}

// solidSlot returns the slot of the collider that is the body's shape, or physics.NoSlot.
func (s *BodySystem) solidSlot(mirror *spaceMirror, midPass bool) int {
	try := func(c *ColliderSystem) (slot int, ok bool) {
		slot = mirror.slotOf(c)
		return slot, !c.Trigger && slot != physics.NoSlot && (!midPass || mirror.Present(slot))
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

// groundShift returns how far the ground has moved under the body since the last call of stand.
func (s *BodySystem) groundShift(ground *TransformSystem) pixel.Vec {
	shift := parentMatrix(s.transform.Get()).Project(s.footing.InParent).To(ground.Matrix().Project(s.footing.OnGround))
	if !geom.Finite(shift) || math.Abs(shift.X)+math.Abs(shift.Y) < physics.TinyMove {
		return pixel.ZV
	}
	return shift
}

// stand notes the point of the world at which the body is on its ground.
func (s *BodySystem) stand(ground *TransformSystem, at pixel.Vec) {
	var below pixel.Matrix
	ground.matrixInto(&below)
	onGround, inParent := below.Unproject(at), at
	if parent, ok := s.transform.Get().parent.Get(); ok {
		inParent = parent.Matrix().Unproject(at)
	}
	if geom.Finite(onGround) && geom.Finite(inParent) {
		s.footing.OnGround, s.footing.InParent = onGround, inParent
	}
}

// groundTransform returns the Transform of what a body stands on, or nil.
func (m *spaceMirror) groundTransform(s *BodySystem) *TransformSystem {
	if s.Ground == (ect.Entity{}) {
		return nil
	}
	if m.holdsGround(s) && m.seen[s.groundSlot].onFirstTransform {
		return m.poses[s.groundSlot].transform
	}
	ground, _ := ect.Lookup[*TransformSystem](s.Ground)
	return ground
}

// groundBody returns the running body that a body stands on, or nil.
func (m *spaceMirror) groundBody(s *BodySystem) *BodySystem {
	switch {
	case s.Ground == (ect.Entity{}):
		return nil
	case m.holdsGround(s):
		return m.seen[s.groundSlot].body
	}
	return runningBody(s.Ground)
}

// holdsGround reports whether a body's guess at the slot of its ground is right, and can be trusted.
func (m *spaceMirror) holdsGround(s *BodySystem) bool {
	return m.stepping && uint(s.groundSlot) < uint(len(m.seen)) && m.seen[s.groundSlot].entity == s.Ground
}
