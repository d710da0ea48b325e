package physics

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// Filter says what a search finds. Its fields are those of builtin.Filter.
type Filter struct {
	Mask     []string
	Ignore   ect.Entity
	Triggers bool
	Local    bool
}

// Hit is where a ray or a body met something. It converts to builtin.Hit.
type Hit struct {
	Entity   ect.Entity
	Point    pixel.Vec
	Normal   pixel.Vec
	Distance float64
}

// Near yields the entities whose gap to a shape is less than reach, once each and by rank. It finds them all before it
// yields the first, so yield may change the space; an entity that is no longer active by its turn is skipped.
func (s *Space) Near(shape *geom.Shape, reach float64, f *Filter, yield func(ect.Entity) bool) {
	var buffer [64]member
	found := buffer[:0]
	s.search(shape.Bounds, f, func(o obstacle) {
		if len(found) > 0 && found[len(found)-1] == o.member {
			return
		}
		if gap, _ := geom.Gap(shape, &o.shape); gap < reach {
			found = append(found, o.member)
		}
	})
	for _, m := range onceByRank(found) {
		if m.entity.Active() && !yield(m.entity) {
			return
		}
	}
}

// Ray returns the first thing on a line from a point. The line must be finite and not zero.
func (s *Space) Ray(from, line pixel.Vec, f *Filter) (Hit, bool) {
	direction := line.Scaled(1 / line.Len())
	first, ok := s.cast(pixel.Rect{Min: from, Max: from}, direction, line.Len(), f, func(o obstacle) (geom.Impact, bool) {
		impact, ok := geom.Ray(from, direction, &o.shape)
		if ok && o.oneWay {
			gap, _ := geom.Gap(&geom.Shape{Bounds: pixel.Rect{Min: from, Max: from}}, &o.shape)
			ok = impact.Normal.Y > 0 && gap >= -geom.Slop
		}
		return impact, ok
	})
	if !ok {
		return Hit{}, false
	}
	return Hit{first.entity, from.Add(direction.Scaled(first.Distance)), first.Normal, first.Distance}, true
}

// obstacle is a collider, or one piece of a map.
type obstacle struct {
	member
	shape  geom.Shape
	oneWay bool
	risen  float64 // in this tick
}

// search calls found for what a filter selects near a box, in no promised order. It changes nothing.
func (s *Space) search(box pixel.Rect, f *Filter, found func(obstacle)) {
	box = geom.Grown(box, 2*geom.Slop)
	s.index.Search(box, func(slot int) {
		p := &s.proxies[slot]
		if p.entity != f.Ignore && (f.Triggers || !*p.Trigger) && f.selects(p.entity, *p.Layers) && present(p.System, p.early) {
			found(obstacle{s.memberAt(slot), s.shapeAt(slot), *p.OneWay, s.risen(slot)})
		}
	})
	s.searchMaps(box, f, found)
}

func (s *Space) searchMaps(box pixel.Rect, f *Filter, found func(obstacle)) {
	for i := range s.terrains {
		if t := &s.terrains[i]; f.selects(t.entity, *t.Layers) && present(t.System, t.early) {
			t.search(box, s.mapAt(i), found)
		}
	}
}

func (f *Filter) selects(e ect.Entity, layers []string) bool {
	if e == f.Ignore || !maskSelects(f.Mask, layers) || !f.Local && e.Local() {
		return false
	}
	if f.Ignore != (ect.Entity{}) {
		for above := e.Parent(); above.Alive(); above = above.Parent() {
			if above == f.Ignore {
				return false
			}
		}
	}
	return true
}

// onceByRank sorts by rank, and keeps the first of each entity.
func onceByRank(found []member) []member {
	slices.SortFunc(found, func(a, b member) int { return int(a.rank - b.rank) })
	found = slices.CompactFunc(found, func(a, b member) bool { return a.entity == b.entity })
	for last := len(found) - 1; last > 0 && found[last].slot == NoSlot; last-- { // A map's entity may have a collider too.
		if e := found[last].entity; slices.ContainsFunc(found[:last], func(m member) bool { return m.entity == e }) {
			found = slices.Delete(found, last, last+1)
		}
	}
	return found
}

// collision is an impact with an obstacle.
type collision struct {
	geom.Impact
	member
	shape geom.Shape
}

// keepEarlier makes c the impact with o, if that comes before it or c is empty. Rank breaks a tie, so that the order of a
// search does not.
func (c *collision) keepEarlier(impact geom.Impact, o *obstacle) {
	if c.entity == (ect.Entity{}) || impact.Before(c.Impact) || !c.Before(impact) && o.rank < c.rank {
		*c = collision{impact, o.member, o.shape}
	}
}

// cast returns the first impact that meet finds within a distance, for something in a box that moves along a direction.
// It searches the way piece by piece, so that a long way costs no more than the part before the impact.
func (s *Space) cast(box pixel.Rect, direction pixel.Vec, distance float64, f *Filter, meet func(obstacle) (geom.Impact, bool)) (first collision, ok bool) {
	const shortestPiece = 64
	for done := 0.0; done < distance && (!ok || first.Distance > done); {
		end := min(done+max(shortestPiece, done/8), distance)
		s.search(geom.Union(box.Moved(direction.Scaled(done)), box.Moved(direction.Scaled(end))), f, func(o obstacle) {
			if impact, met := meet(o); met && impact.Distance <= distance {
				first.keepEarlier(impact, &o)
				ok = true
			}
		})
		done = end
	}
	return first, ok
}
