package builtin

import (
	"iter"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/ect"
)

// Filter says what a query finds. The zero Filter finds all that is solid.
//
// From OnCompute to the contacts' actions, a query searches the index as it is, and costs the same in a world of any size. It
// never finds what has stopped, but may miss what those hooks have moved or spawned. Anywhere else it sees those too, except that
// among many colliders and many queries it may miss one that has just jumped from far away.
type Filter struct {
	Mask     []string   // the layers to find; none means all
	Ignore   ect.Entity // left out, with all below it
	Triggers bool       // find triggers too
	Local    bool       // find what is in local subtrees too; only local systems should ask for that

	// Fresh finds things where they are at this very moment, which has to look at every collider. It is not for OnCompute.
	Fresh bool
}

// Hit is where a ray or a body met something.
type Hit struct {
	Entity   ect.Entity // for a tile, its map's
	Point    pixel.Vec
	Normal   pixel.Vec // one unit long, out of the surface
	Distance float64   // from the start of the ray or the move, or from the point given to Nearest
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
	line, filter := from.To(to), f.forPhysics()
	if line == pixel.ZV || !geom.Finite(line) {
		return Hit{}, false
	}
	hit, ok := s.forQuery(geom.Box(pixel.Rect{Min: from, Max: to}).Bounds, filter, f.Fresh).Ray(from, line, filter)
	return Hit(hit), ok
}

// SweepCircle returns the first thing that a circle meets as its centre goes from one point to another. The Hit's Distance is how
// far it gets, and its Point is where the two touch. It hits what it starts in at distance 0, and passes what it only grazes.
func (s *Space) SweepCircle(from, to pixel.Vec, radius float64, f Filter) (Hit, bool) {
	return s.sweep(geom.Circle(from, radius), from.To(to), &f)
}

// SweepBox is [Space.SweepCircle] for an upright box of a size.
func (s *Space) SweepBox(from, to, size pixel.Vec, f Filter) (Hit, bool) {
	return s.sweep(geom.Box(centred(size).Moved(from)), from.To(to), &f)
}

func (s *Space) sweep(shape geom.Shape, line pixel.Vec, f *Filter) (Hit, bool) {
	if line == pixel.ZV || !geom.Finite(line) || !geom.Finite(shape.Bounds.Size()) {
		return Hit{}, false
	}
	filter := f.forPhysics()
	hit, ok := s.forQuery(geom.Stretched(shape.Bounds, line), filter, f.Fresh).Sweep(&shape, line, filter)
	return Hit(hit), ok
}

// Nearest returns the thing whose outline is nearest to a point, within a distance, which may be infinite. Of two as near it
// takes the first in tree order. The Hit's Point is on the outline; for something that holds p it is p, and Normal is zero.
func (s *Space) Nearest(p pixel.Vec, within float64, f Filter) (Hit, bool) {
	if !geom.Finite(p) || !(within >= 0) {
		return Hit{}, false
	}
	filter := f.forPhysics()
	hit, ok := s.forQuery(geom.Grown(pixel.Rect{Min: p, Max: p}, within), filter, f.Fresh).Nearest(p, within, filter)
	return Hit(hit), ok
}

// each yields the entities that are nearer to a shape than reach.
func (s *Space) each(shape geom.Shape, reach float64, f *Filter, yield func(ect.Entity) bool) {
	filter := f.forPhysics()
	s.forQuery(shape.Bounds, filter, f.Fresh).Near(&shape, reach, filter, yield)
}

func (f *Filter) forPhysics() *physics.Filter {
	return &physics.Filter{Mask: f.Mask, Ignore: f.Ignore, Triggers: f.Triggers, Local: f.Local}
}
