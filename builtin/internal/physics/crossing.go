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

// memberRef is a member that can be found again after handlers have run, which may change its rank and its slot.
type memberRef struct {
	member
	collider ect.AnySystem // nil for a map
}

// crossedContact is a crossing as one side notices it.
type crossedContact struct{ self, other member }

func (s *Space) refTo(m member) memberRef { return memberRef{m, s.systemOf(m)} }

// noteCrossings notes what a body's collider passes through on a straight stretch, if that is long enough to skip anything.
// The stretch starts at an offset from where the collider was last placed.
func (s *Space) noteCrossings(slot int, offset, stretch pixel.Vec) {
	if size := s.index.Box(slot).Size(); math.Abs(stretch.X) <= size.X && math.Abs(stretch.Y) <= size.Y {
		return
	}
	body, placed := s.memberAt(slot), s.shapeAt(slot)
	shape, length, first := placed.Moved(offset), stretch.Len(), len(s.crossings)
	direction, everything := stretch.Scaled(1/length), Filter{Ignore: body.entity, Triggers: true, Local: true}
	s.cast(shape.Bounds, direction, length, &everything, func(o obstacle) (geom.Impact, bool) {
		impact, met := geom.Sweep(&shape, direction, &o.shape)
		if !met { // The body may start inside it, and have been put there since contacts were last looked for.
			gap, _ := geom.Gap(&shape, &o.shape)
			known := s.hasContact(body, o.entity) || s.hasContact(o.member, body.entity)
			impact, met = geom.Impact{}, gap < -2*geom.Slop && !known
		}
		if met && impact.Distance < length-2*geom.Slop {
			s.crossings = append(s.crossings, crossing{s.refTo(body), s.refTo(o.member), true, impact.Distance})
		}
		return impact, false
	})
	slices.SortFunc(s.crossings[first:], func(a, b crossing) int {
		return cmp.Or(cmp.Compare(Snap(a.distance), Snap(b.distance)), int(a.other.rank-b.other.rank))
	})
}

func (s *Space) hasContact(m member, e ect.Entity) bool {
	return m.slot != NoSlot && slices.Contains(*s.proxies[m.slot].Contacts, e)
}

// resolveCrossings turns the tick's crossings into the contacts that each side notices, by the rank of that side.
func (s *Space) resolveCrossings() {
	c := &s.contacts
	c.crossed = c.crossed[:0]
	clear(c.passed)
	notice := func(self, other member, layers []string) {
		if self.slot != NoSlot && maskSelects(*s.proxies[self.slot].Mask, layers) && (self.entity.Local() || !other.entity.Local()) {
			c.crossed = append(c.crossed, crossedContact{self, other})
		}
	}
	for i := range s.crossings {
		x := &s.crossings[i]
		body, bodyLayers, ok := s.resolve(&x.body)
		other, otherLayers, otherOK := s.resolve(&x.other)
		if !ok || !otherOK {
			continue
		}
		notice(body, other, otherLayers)
		notice(other, body, bodyLayers)
		if pair := pairOf(body, other); x.passed && c.passed[pair] == 0 {
			if c.passed == nil {
				c.passed = map[Pair]int{}
			}
			c.passed[pair] = i - len(s.crossings)
		}
	}
	slices.SortFunc(c.crossed, func(a, b crossedContact) int { return int(a.self.rank - b.self.rank) })
}

// resolve returns a collider or a map as it is ranked now, and its layers, if it still runs.
func (s *Space) resolve(ref *memberRef) (m member, layers []string, ok bool) {
	if ref.collider == nil {
		for i := range s.terrains {
			if t := &s.terrains[i]; t.entity == ref.entity && ect.IsRunning(t.System) {
				return s.mapAt(i), *t.Layers, true
			}
		}
		return member{}, nil, false
	}
	if !ect.IsRunning(ref.collider) {
		return member{}, nil, false
	}
	slot := int(ref.slot)
	if s.proxies[slot].System != ref.collider { // It has stopped and started again since.
		slot = slices.IndexFunc(s.proxies, func(p proxy) bool { return p.System == ref.collider })
	}
	if slot < 0 || s.proxies[slot].entity != ref.entity {
		return member{}, nil, false
	}
	return s.memberAt(slot), *s.proxies[slot].Layers, true
}
