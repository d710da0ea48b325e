package builtin

import (
	"cmp"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// crossing is something that a body has met on its way in this tick. It is a contact, wherever the body has ended up.
type crossing struct {
	body, other ranked
	passed      bool    // the body went through it, and did not bump into it
	distance    float64 // along one stretch of the way
}

// cross notes what a body's collider passes through on a straight stretch, if that is long enough to skip anything.
// The stretch starts at an offset from where the space last saw the collider.
func (s *Space) cross(c *ColliderSystem, offset, stretch pixel.Vec) {
	slot := s.slotOf(c)
	if size := s.index.Box(slot).Size(); math.Abs(stretch.X) <= size.X && math.Abs(stretch.Y) <= size.Y {
		return
	}
	p, seen := &s.proxies[slot], s.shapeAt(slot)
	shape, length, first := seen.Moved(offset), stretch.Len(), len(s.crossings)
	direction, everything := stretch.Scaled(1/length), Filter{Ignore: p.entity, Triggers: true, Local: true}
	s.cast(shape.Bounds, direction, length, &everything, func(o obstacle) (geom.Impact, bool) {
		impact, met := geom.Sweep(&shape, direction, &o.shape)
		if !met { // It may have been put there since contacts were last looked for.
			gap, _ := geom.Gap(&shape, &o.shape)
			known := c.Touching(o.owner.entity) || o.owner.collider != nil && o.owner.collider.Touching(p.entity)
			impact, met = geom.Impact{}, gap < -2*geom.Slop && !known
		}
		if met && impact.Distance < length-2*geom.Slop {
			s.crossings = append(s.crossings, crossing{p.ranked(), o.owner, true, impact.Distance})
		}
		return impact, false
	})
	slices.SortFunc(s.crossings[first:], func(a, b crossing) int {
		return cmp.Or(cmp.Compare(tidy(a.distance), tidy(b.distance)), a.other.rank-b.other.rank)
	})
}

// takeCrossings turns the tick's crossings into the contacts that each side notices, in the order of those sides.
func (c *contactSearch) takeCrossings(space *Space) {
	c.crossed = c.crossed[:0]
	clear(c.passed)
	for i, x := range space.crossings {
		body, bodyLayers, ok := space.present(x.body)
		other, otherLayers, otherOK := space.present(x.other)
		if !ok || !otherOK {
			continue
		}
		notice := func(self, other ranked, layers []string) {
			if self.collider != nil && masked(self.collider.Mask, layers) && (self.entity.Local() || !other.entity.Local()) {
				c.crossed = append(c.crossed, contactChange{self, other})
			}
		}
		notice(body, other, otherLayers)
		notice(other, body, bodyLayers)
		if pair := (&contactChange{body, other}).pair(); x.passed && c.passed[pair] == 0 {
			if c.passed == nil {
				c.passed = map[[2]int]int{}
			}
			c.passed[pair] = i - len(space.crossings)
		}
	}
	slices.SortFunc(c.crossed, func(a, b contactChange) int { return a.self.rank - b.self.rank })
}

// present returns a collider or a map with the rank that it has now, and its layers, if it still runs.
func (s *Space) present(r ranked) (ranked, []string, bool) {
	if r.collider != nil {
		p := s.proxyOf(r.collider)
		if p == nil || p.entity != r.entity || !takesPart(r.collider, false) {
			return r, nil, false
		}
		return p.ranked(), r.collider.Layers, true
	}
	for i := range s.terrains {
		if t := &s.terrains[i]; t.entity == r.entity && takesPart(t.tilemap, false) {
			return ranked{rank: len(s.order) + i, entity: t.entity}, t.tilemap.Layers, true
		}
	}
	return r, nil, false
}
