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
// never finds what has stopped, but may miss what those hooks have moved or spawned. Anywhere else a query is Fresh.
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
	hit, ok := s.forQuery(&f).Ray(from, line, f.forPhysics())
	return Hit(hit), ok
}

// each yields the entities that are nearer to a shape than reach.
func (s *Space) each(shape geom.Shape, reach float64, f *Filter, yield func(ect.Entity) bool) {
	s.forQuery(f).Near(&shape, reach, f.forPhysics(), yield)
}

func (f *Filter) forPhysics() *physics.Filter {
	return &physics.Filter{Mask: f.Mask, Ignore: f.Ignore, Triggers: f.Triggers, Local: f.Local}
}
