package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// crossing is something that a body has met on its way in this tick. It is a contact, wherever the body has ended up.
type crossing struct {
	body, other memberRef
	passed      bool    // the body went through it, and did not bump into it
	distance    float64 // along one stretch of the way
}

// memberRef is a member that can be found again after handlers have run, which may have freed its slot.
type memberRef struct {
	slot int32
	tag  uint64
}

func (s *Space) refTo(slot int32) memberRef { return memberRef{slot, s.tagOf(slot)} }

// noteCrossings notes what a body's collider passes through on a straight stretch, if that is long enough to skip anything.
// The stretch starts at an offset from where the collider was last placed.
func (s *Space) noteCrossings(slot int, offset, stretch pixel.Vec) {
	if r := &s.proxies[slot].shape.Bounds; math.Abs(stretch.X) > r.W() || math.Abs(stretch.Y) > r.H() {
		s.noteLongStretch(slot, offset, stretch)
	}
}

func (s *Space) noteLongStretch(slot int, offset, stretch pixel.Vec) {
	body, p := s.memberAt(slot), &s.proxies[slot]
	shape, length, first := p.shape.Moved(offset), stretch.Len(), len(s.crossings)
	direction, everything := stretch.Scaled(1/length), Filter{Ignore: body.entity, Triggers: true, Local: true, relatedTo: p.class}
	s.cast(shape.Bounds, direction, length, &everything, func(o obstacle) (geom.Impact, bool) {
		impact, met := geom.Sweep(&shape, direction, &o.shape)
		if !met { // The body may start inside it, and have been put there since contacts were last looked for.
			impact = geom.Impact{}
			met = geom.Within(&shape, &o.shape, -touchMargin) && !s.hasContact(body, o.entity) && !s.hasContact(o.member, body.entity)
		}
		if met && impact.Distance < length-touchMargin {
			s.crossings = append(s.crossings, crossing{s.refTo(body.slot), s.refTo(o.slot), true, impact.Distance})
		}
		return impact, false
	})
	slices.SortFunc(s.crossings[first:], func(a, b crossing) int {
		return cmp.Or(cmp.Compare(Snap(a.distance), Snap(b.distance)), int(s.memberAt(int(a.other.slot)).rank-s.memberAt(int(b.other.slot)).rank))
	})
}

func (s *Space) hasContact(m member, e ect.Entity) bool {
	return !m.isMap() && slices.Contains(*s.colliders[m.slot].Contacts, e)
}

// HandCrossings gives what the bodies of s have met to another space of the same world. slotOf finds a collider there, or
// returns NoSlot.
func (s *Space) HandCrossings(to *Space, slotOf func(ect.AnySystem) int) {
	find := func(ref memberRef) (memberRef, bool) {
		var slot int
		if ref.slot >= 0 {
			slot = slotOf(s.colliders[ref.slot].System)
		} else {
			slot = -1 - slices.IndexFunc(to.terrains, func(t *terrain) bool { return t.System == s.terrains[-1-ref.slot].System })
		}
		if slot < 0 != (ref.slot < 0) {
			return ref, false
		}
		return to.refTo(int32(slot)), true
	}
	for _, x := range s.crossings {
		body, ok := find(x.body)
		if other, otherOK := find(x.other); ok && otherOK {
			to.crossings = append(to.crossings, crossing{body, other, x.passed, x.distance})
		}
	}
	s.crossings = s.crossings[:0]
}

// touchCrossings turns the tick's crossings into touches, for each side that notices the other.
func (s *Space) touchCrossings() {
	c := &s.contacts
	clear(c.changes.passed)
	var classes [2]*Class // of the last two colliders, with what they make of each other
	var forth, back bool
	for i := range s.crossings {
		x := &s.crossings[i]
		body, ok := s.resolve(x.body)
		other, otherOK := s.resolve(x.other)
		if !ok || !otherOK {
			continue
		}
		if class := s.proxies[body].class; other < 0 {
			t := s.terrains[-1-other]
			classes, forth, back = [2]*Class{}, class.noticesLayers(t.layers, t.local), false
		} else if now := [2]*Class{class, s.proxies[other].class}; now != classes {
			classes, forth, back = now, now[0].noticesClass(now[1]), now[1].noticesClass(now[0])
		}
		if forth {
			s.wake(int(body))
			c.touches = append(c.touches, touch{self: body, other: other})
		}
		if back {
			s.wake(int(other))
			c.touches = append(c.touches, touch{self: other, other: body})
		}
		if x.passed {
			c.changes.notePassing(pairOf(s.memberAt(int(body)), s.memberAt(int(other))), int32(i-len(s.crossings)))
		}
	}
}

func (c *changeList) notePassing(pair Pair, order int32) {
	if c.passed == nil {
		c.passed = map[Pair]int32{}
	}
	if c.passed[pair] == 0 {
		c.passed[pair] = order
	}
}

// resolve returns the slot of a collider or a map, if it is still in the space.
func (s *Space) resolve(ref memberRef) (slot int32, ok bool) {
	if ref.slot >= 0 {
		return ref.slot, s.tagOf(ref.slot) == ref.tag
	}
	i := slices.IndexFunc(s.terrains, func(t *terrain) bool { return t.tag == ref.tag })
	return int32(-1 - i), i >= 0
}
