package geom

import (
	"slices"

	"github.com/faiface/pixel"
)

// Outline cuts a polygon of any shape into triangles. It returns false for one whose sides cross.
func Outline(points []pixel.Vec) ([]Shape, bool) {
	points = slices.Compact(slices.Clone(points))
	if last := len(points) - 1; last > 0 && points[0] == points[last] {
		points = points[:last]
	}
	area := 0.0
	for i, p := range points {
		q := points[(i+1)%len(points)]
		area += p.Cross(q)
		for j := range i {
			if cross(p, q, points[j], points[j+1]) {
				return nil, false
			}
		}
	}
	if area < 0 {
		slices.Reverse(points)
	}
	var triangles []Shape
	for i, tried := 0, 0; len(points) >= 3; i++ {
		n := len(points)
		tried++
		if tried > n {
			return nil, false
		}
		i %= n
		a, b, c := points[(i+n-1)%n], points[i], points[(i+1)%n]
		bend := turn(a, b, c)
		inside := func(p pixel.Vec) bool {
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		if bend < 0 || bend > 0 && slices.ContainsFunc(points, inside) {
			continue
		}
		if bend > 0 {
			triangles = append(triangles, Polygon(a, b, c))
		}
		points, tried = slices.Delete(points, i, i+1), 0
	}
	return triangles, true
}

func turn(a, b, c pixel.Vec) float64 { return a.To(b).Cross(a.To(c)) }

func cross(a, b, c, d pixel.Vec) bool {
	return turn(a, b, c)*turn(a, b, d) < 0 && turn(c, d, a)*turn(c, d, b) < 0
}
