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
