package paths

import (
	"image"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// These ask the obstacles themselves, for the points that lie between nodes.

func overlaps(walker, obstacle *geom.Shape) bool {
	return geom.Meet(&walker.Bounds, &obstacle.Bounds) && geom.Within(walker, obstacle, -geom.Slop)
}

// meets reports whether an obstacle stops a walker short of the end of a way. It does not if the walker starts in it.
func meets(walker *geom.Shape, way pixel.Vec, obstacle *geom.Shape) bool {
	const hair = 1e-4
	swept, length := geom.Stretched(walker.Bounds, way), math.Sqrt(way.Dot(way))
	if length <= hair || !geom.Meet(&swept, &obstacle.Bounds) {
		return false
	}
	_, met := geom.SweepWithin(walker, way.Scaled(1/length), obstacle, length-hair)
	return met
}

// sight is a question to the obstacles. It is kept, with its method, so that asking allocates nothing.
type sight struct {
	walker geom.Shape
	way    pixel.Vec
	test   func(geom.Shape) bool
}

func (s *sight) isBlockedBy(obstacle geom.Shape) bool {
	if s.way == pixel.ZV {
		return overlaps(&s.walker, &obstacle)
	}
	return meets(&s.walker, s.way, &obstacle)
}

// isClear reports whether a walker can go straight from one point to another, or for one point whether it fits there.
func (g *Grid) isClear(walker Walker, from, to pixel.Vec) bool {
	const piece, mostPieces = 64, 1024 // The box round a long slant would hold much that is nowhere near it.
	s := &g.sight
	if s.test == nil {
		s.test = s.isBlockedBy
	}
	s.walker, s.way = walker.at(from), from.To(to)
	pieces := min(math.Ceil(max(math.Abs(s.way.X), math.Abs(s.way.Y), 1)/piece), mostPieces)
	step := s.way.Scaled(1 / pieces)
	for i := 0.0; i < pieces; i++ {
		if g.obstacles.Find(geom.Stretched(s.walker.Bounds.Moved(step.Scaled(i)), step), s.test) {
			return false
		}
	}
	return true
}

// entry returns the nearest node that a point leads to. If the walker does not fit at the point, it is enough that no wall
// lies between; but a point within an obstacle leads nowhere.
func (g *Grid) entry(p pixel.Vec) (node image.Point, fits, ok bool) {
	walker, reach := g.walker, image.Pt(2, 2)
	fits = g.isClear(walker, p, p)
	if !fits {
		walker = Walker{}
		if !g.isClear(walker, p, p) {
			return node, false, false
		}
		reach = reach.Add(image.Pt(int(g.walker.Half.X*g.perUnit.X), int(g.walker.Half.Y*g.perUnit.Y)))
	}
	middle, least := g.nearest(p), math.Inf(1)
	if g.exitsOf(middle) != 0 && g.isClear(walker, p, g.place(middle)) {
		return middle, fits, true
	}
	for y := -reach.Y; y <= reach.Y; y++ {
		for x := -reach.X; x <= reach.X; x++ {
			other := middle.Add(image.Pt(x, y))
			if way := p.To(g.place(other)); way.Dot(way) < least && g.exitsOf(other) != 0 && g.isClear(walker, p, g.place(other)) {
				node, least, ok = other, way.Dot(way), true
			}
		}
	}
	return node, fits, ok
}
