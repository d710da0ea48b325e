package physics

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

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
	s.find(shape.Bounds, f, func(o obstacle) bool {
		if (len(found) == 0 || found[len(found)-1] != o.member) && geom.Within(shape, &o.shape, reach) {
			found = append(found, o.member)
		}
		return false
	})
	for _, m := range onceByRank(found) {
		if m.entity.Active() && !yield(m.entity) {
			return
		}
	}
}

// Nearest returns what is nearest to a point, within a distance. It searches ever larger boxes, so it costs little in a crowd.
func (s *Space) Nearest(p pixel.Vec, within float64, f *Filter) (Hit, bool) {
	var best obstacle
	least, ok := within, false
	within = min(within, s.farthestFrom(p))
	for reach := min(16, within); ; reach = min(2*reach, least, within) {
		s.find(geom.Grown(pixel.Rect{Min: p, Max: p}, reach), f, func(o obstacle) bool {
			if distance := geom.Distance(p, &o.shape); distance < least || distance == least && (!ok || o.rank < best.rank) {
				best, least, ok = o, distance, true
			}
			return false
		})
		if least <= reach || reach >= within {
			break
		}
	}
	if !ok || least == 0 {
		return Hit{Entity: best.entity, Point: p}, ok
	}
	point := best.shape.Nearest(p)
	return Hit{best.entity, point, point.To(p).Unit(), least}, true
}

// farthestFrom returns how far a box round a point has to reach to hold everything.
func (s *Space) farthestFrom(p pixel.Vec) float64 {
	all := pixel.Rect{Min: p, Max: p}
	for _, c := range s.classes {
		for _, sh := range [...]*shelf{&c.awake, &c.asleep} {
			if len(sh.slots) > 0 {
				all = geom.Union(all, sh.bounds)
			}
		}
	}
	for _, t := range s.terrains {
		if t.content != nil {
			all = geom.Union(all, geom.Project(&t.toWorld, t.extent))
		}
	}
	return min(max(all.W(), all.H()), math.MaxFloat64/4)
}

// Ray returns the first thing on a line from a point. The line must be finite and not zero.
func (s *Space) Ray(from, line pixel.Vec, f *Filter) (Hit, bool) {
	direction := line.Scaled(1 / line.Len())
	first, ok := s.cast(pixel.Rect{Min: from, Max: from}, direction, line.Len(), f, func(o obstacle) (geom.Impact, bool) {
		impact, ok := geom.Ray(from, direction, &o.shape)
		if ok && o.oneWay {
			ok = impact.Normal.Y > 0 && !geom.Within(&geom.Shape{Bounds: pixel.Rect{Min: from, Max: from}}, &o.shape, -geom.Slop)
		}
		return impact, ok
	})
	if !ok {
		return Hit{}, false
	}
	return Hit{first.entity, from.Add(direction.Scaled(first.Distance)), first.Normal, first.Distance}, true
}

// Sweep is Ray for a shape. Like a body, it passes what it only grazes.
func (s *Space) Sweep(shape *geom.Shape, line pixel.Vec, f *Filter) (Hit, bool) {
	shape.Thicken()
	length := line.Len()
	direction := line.Scaled(1 / length)
	first, ok := s.cast(shape.Bounds, direction, length, f, func(o obstacle) (geom.Impact, bool) {
		if geom.Within(shape, &o.shape, -geom.Slop) {
			return geom.Impact{Normal: pixel.ZV.Sub(direction)}, !o.oneWay
		}
		impact, ok := geom.SweepWithin(shape, direction, &o.shape, length)
		return impact, ok && (!o.oneWay || impact.Normal.Y > 0)
	})
	if !ok {
		return Hit{}, false
	}
	shape.Move(direction.Scaled(first.Distance))
	point := first.touchedBy(shape)
	if first.shape.Radius() > 0 && first.Distance > 0 {
		point = first.shape.Farthest(first.Normal)
	}
	return Hit{first.entity, point, first.Normal, first.Distance}, true
}

// obstacle is a collider, or one piece of a map.
type obstacle struct {
	member
	class  *Class // nil for a map
	oneWay bool
	asked  bool // it is a piece of a map that was found for the very box in question
	shape  geom.Shape
}

// SlotsNear appends the slots of the colliders whose bounds meet a box, in the classes that a filter would search.
func (s *Space) SlotsNear(slots []int, box pixel.Rect, f *Filter) []int {
	for _, c := range s.classes {
		if f.searches(c) {
			c.find(&box, func(slot int) bool {
				slots = append(slots, slot)
				return false
			})
		}
	}
	return slots
}

// find calls wanted for what a filter selects near a box, in no promised order, until it returns true. It changes nothing.
func (s *Space) find(box pixel.Rect, f *Filter, wanted func(obstacle) bool) bool {
	box = geom.Grown(box, 2*geom.Slop)
	for _, c := range s.classes {
		if f.searches(c) && c.find(&box, func(slot int) bool {
			return s.selects(f, slot) && wanted(obstacle{s.memberAt(slot), c, *s.colliders[slot].OneWay, false, s.proxies[slot].shape})
		}) {
			return true
		}
	}
	for i, t := range s.terrains {
		if f.selectsMap(t) && t.find(box, s.mapAt(i), wanted) {
			return true
		}
	}
	return false
}

// onceByRank sorts by rank, and keeps the first of each entity.
func onceByRank(found []member) []member {
	if len(found) < 2 {
		return found
	}
	slices.SortFunc(found, func(a, b member) int { return int(a.rank - b.rank) })
	found = slices.CompactFunc(found, func(a, b member) bool { return a.entity == b.entity })
	for last := len(found) - 1; last > 0 && found[last].isMap(); last-- { // A map's entity may have a collider too.
		if e := found[last].entity; slices.ContainsFunc(found[:last], func(m member) bool { return m.entity == e }) {
			found = slices.Delete(found, last, last+1)
		}
	}
	return found
}
