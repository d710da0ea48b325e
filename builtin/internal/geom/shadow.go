package geom

import (
	"math"

	"github.com/faiface/pixel"
)

// AppendFarSides appends the part of the outline of s that faces away from a point, from which a shadow falls.
// A shape that holds the point has none.
func (s *Shape) AppendFarSides(sides []pixel.Line, from pixel.Vec) []pixel.Line {
	if s.radius > 0 {
		away := from.To(s.Centre())
		share := s.radius * s.radius / away.Dot(away)
		if !(share < 1) {
			return sides
		}
		// The two points where light grazes the circle, and the one behind it.
		chord, half := s.Centre().Sub(away.Scaled(share)), away.Normal().Scaled(math.Sqrt(share*(1-share)))
		behind := s.Centre().Add(away.Scaled(math.Sqrt(share)))
		return append(sides, pixel.L(chord.Add(half), behind), pixel.L(behind, chord.Sub(half)))
	}
	points, n := s.corners()
	if n == 2 {
		return append(sides, pixel.L(points[0], points[1]))
	}
	first, winding := len(sides), points[0].To(points[1]).Cross(points[0].To(points[2]))
	for i := range n {
		if a, b := points[i], points[(i+1)%n]; a.To(b).Cross(a.To(from))*winding >= 0 {
			sides = append(sides, pixel.L(a, b))
		}
	}
	if len(sides)-first == n {
		return sides[:first]
	}
	return sides
}

// IsPolygon reports whether s is a triangle or a quadrilateral.
func (s *Shape) IsPolygon() bool { return s.n >= 3 }

// AppendSides appends the sides of such a polygon, each in the direction that has the polygon on its left if y points up.
func (s *Shape) AppendSides(sides []pixel.Line) []pixel.Line {
	for i := 0; s.IsPolygon() && i < s.n; i++ {
		a, b := s.points[i], s.points[(i+1)%s.n]
		if turn(s.points[0], s.points[1], s.points[2]) < 0 {
			a, b = b, a
		}
		sides = append(sides, pixel.L(a, b))
	}
	return sides
}
