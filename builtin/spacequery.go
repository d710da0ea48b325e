package builtin

import (
	"iter"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// Filter says what a query finds. The zero Filter finds all that is solid.
//
// From OnCompute to the contacts' actions, a query searches the index as it is, and costs the same in a world of any size. It
// never finds what has stopped, but may miss what those hooks have moved or spawned. Anywhere else a query is Fresh.
type Filter struct {
	Mask     []string   // the layers to find; none means all
	Ignore   ect.Entity // left out, with all below it
	Triggers bool       // find triggers too
	Local    bool       // find what is in local subtrees too; only local systems should ask for that

	// Fresh finds things where they are at this very moment, which takes a glance at every collider. It is not for OnCompute.
	Fresh bool
}

// Hit is where a ray or a body met something.
type Hit struct {
	Entity   ect.Entity // for a tile, its map's
	Point    pixel.Vec
	Normal   pixel.Vec // one unit long, out of the surface
	Distance float64   // from the start of the ray or the move
}

// Point yields the entities that hold a point of the world, or have it on their outline. Order is as for [Space.Area].
func (s *Space) Point(p pixel.Vec, f Filter) iter.Seq[ect.Entity] {
	return func(yield func(ect.Entity) bool) { s.each(geom.Box(pixel.Rect{Min: p, Max: p}), geom.Slop, &f, yield) }
}

// Area yields the entities that overlap a box in the world; to touch it is not enough. Each comes once: those with
// colliders in tree order, then maps. The loop may change anything: an entity that is no longer active is skipped.
func (s *Space) Area(box pixel.Rect, f Filter) iter.Seq[ect.Entity] {
	return func(yield func(ect.Entity) bool) { s.each(geom.Box(box), -geom.Slop, &f, yield) }
}

// Circle is [Space.Area] for a circle.
func (s *Space) Circle(centre pixel.Vec, radius float64, f Filter) iter.Seq[ect.Entity] {
	return func(yield func(ect.Entity) bool) { s.each(geom.Circle(centre, radius), -geom.Slop, &f, yield) }
}

// Ray returns the first thing on the line between two points of the world. A ray that starts within something hits that at
// distance 0, so Ignore the entity that casts it. What is one-way is hit only from above.
func (s *Space) Ray(from, to pixel.Vec, f Filter) (Hit, bool) {
	line := from.To(to)
	if line == pixel.ZV || !geom.Finite(line) {
		return Hit{}, false
	}
	s = s.answering(&f)
	direction := line.Scaled(1 / line.Len())
	first, ok := s.cast(pixel.Rect{Min: from, Max: from}, direction, line.Len(), &f, func(o obstacle) (geom.Impact, bool) {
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
	shape  geom.Shape
	owner  ranked
	oneWay bool
	risen  float64 // in this tick
}

// ranked is a collider or a map, with its place in the order of results.
type ranked struct {
	rank     int
	entity   ect.Entity
	collider *ColliderSystem // nil for a map
}

// search calls found for what a filter selects near a box, in no promised order. It changes nothing.
func (s *Space) search(box pixel.Rect, f *Filter, found func(obstacle)) {
	box = geom.Grown(box, 2*geom.Slop)
	s.index.Search(box, func(slot int) {
		p := &s.proxies[slot]
		if c := p.collider; p.entity != f.Ignore && (f.Triggers || !c.Trigger) && f.selects(p.entity, c.Layers) && takesPart(c, p.early) {
			found(obstacle{s.shapeAt(slot), p.ranked(), c.OneWay, s.risen(slot)})
		}
	})
	s.searchMaps(box, f, found)
}

func (s *Space) searchMaps(box pixel.Rect, f *Filter, found func(obstacle)) {
	for i := range s.terrains {
		if t := &s.terrains[i]; f.selects(t.entity, t.tilemap.Layers) && takesPart(t.tilemap, t.early) {
			t.search(box, ranked{rank: len(s.order) + i, entity: t.entity}, found)
		}
	}
}

func (f *Filter) selects(e ect.Entity, layers []string) bool {
	if e == f.Ignore || !masked(f.Mask, layers) || !f.Local && e.Local() {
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

// each yields the entities that are nearer to a shape than reach.
func (s *Space) each(shape geom.Shape, reach float64, f *Filter, yield func(ect.Entity) bool) {
	s = s.answering(f)
	var buffer [64]ranked
	found := buffer[:0]
	s.search(shape.Bounds, f, func(o obstacle) {
		if len(found) > 0 && found[len(found)-1] == o.owner {
			return
		}
		if gap, _ := geom.Gap(&shape, &o.shape); gap < reach {
			found = append(found, o.owner)
		}
	})
	for _, r := range onceInOrder(found) {
		if r.entity.Active() && !yield(r.entity) {
			return
		}
	}
}

// onceInOrder sorts by rank, and keeps the first of each entity.
func onceInOrder(found []ranked) []ranked {
	slices.SortFunc(found, func(a, b ranked) int { return a.rank - b.rank })
	found = slices.CompactFunc(found, func(a, b ranked) bool { return a.entity == b.entity })
	for last := len(found) - 1; last > 0 && found[last].collider == nil; last-- { // A map's entity may have a collider too.
		if e := found[last].entity; slices.ContainsFunc(found[:last], func(r ranked) bool { return r.entity == e }) {
			found = slices.Delete(found, last, last+1)
		}
	}
	return found
}

// encounter is an impact with an obstacle.
type encounter struct {
	geom.Impact
	ranked
	shape geom.Shape
}

// keep makes e the impact with o, if that comes before it or e is empty. Ties are broken in a way that does not depend on
// the order of a search.
func (e *encounter) keep(impact geom.Impact, o *obstacle) {
	if e.entity == (ect.Entity{}) || impact.Before(e.Impact) || !e.Before(impact) && o.owner.rank < e.rank {
		*e = encounter{impact, o.owner, o.shape}
	}
}

// cast returns the first impact that meet finds within a distance, for something in a box that moves along a direction.
// It searches the way piece by piece, so that a long way costs no more than the part before the impact.
func (s *Space) cast(box pixel.Rect, direction pixel.Vec, distance float64, f *Filter, meet func(obstacle) (geom.Impact, bool)) (first encounter, ok bool) {
	const shortestPiece = 64
	for done := 0.0; done < distance && (!ok || first.Distance > done); {
		end := min(done+max(shortestPiece, done/8), distance)
		s.search(geom.Union(box.Moved(direction.Scaled(done)), box.Moved(direction.Scaled(end))), f, func(o obstacle) {
			if impact, met := meet(o); met && impact.Distance <= distance {
				first.keep(impact, &o)
				ok = true
			}
		})
		done = end
	}
	return first, ok
}
