// Package geom is the geometry of collisions: convex shapes, the gaps and sweeps between them, and a spatial index.
package geom

import (
	"math"

	"github.com/faiface/pixel"
)

// Slop is the depth up to which two shapes only touch. It absorbs rounding, so that a shape that slides along a row of
// others meets none of the seams between them.
const Slop = 1e-6

// Shape is an upright box, a circle, or a convex polygon of up to four corners.
type Shape struct {
	Bounds pixel.Rect
	radius float64
	n      int // corners in use; 0 for a box or a circle
	points [4]pixel.Vec
}

// Box returns an upright box. One with no size is a point.
func Box(r pixel.Rect) Shape { return Shape{Bounds: r.Norm()} }

// Circle returns a circle.
func Circle(centre pixel.Vec, radius float64) Shape {
	reach := pixel.V(radius, radius)
	return Shape{Bounds: pixel.Rect{Min: centre.Sub(reach), Max: centre.Add(reach)}.Norm(), radius: math.Abs(radius)}
}

// Polygon returns a segment, a triangle or a convex quadrilateral, wound either way.
func Polygon(points ...pixel.Vec) Shape {
	s := Shape{Bounds: pixel.Rect{Min: points[0], Max: points[0]}}
	s.n = copy(s.points[:], points)
	for _, p := range points[1:] {
		s.Bounds = Union(s.Bounds, pixel.Rect{Min: p, Max: p})
	}
	return s
}

// IsBox reports whether s is its Bounds.
func (s *Shape) IsBox() bool { return s.n == 0 && s.radius == 0 }

// Thicken makes a box that is a point or a line just thick enough not to fit in the seam between two shapes.
func (s *Shape) Thicken() {
	const half = 4 * Slop
	r := &s.Bounds
	if s.IsBox() && r.W() < half {
		r.Min.X, r.Max.X = r.Min.X-half, r.Max.X+half
	}
	if s.IsBox() && r.H() < half {
		r.Min.Y, r.Max.Y = r.Min.Y-half, r.Max.Y+half
	}
}

// Moved returns s moved by d.
func (s *Shape) Moved(d pixel.Vec) Shape {
	moved := *s
	moved.Bounds = s.Bounds.Moved(d)
	for i := range s.n {
		moved.points[i] = s.points[i].Add(d)
	}
	return moved
}

// Under returns s under a matrix. A circle stays a circle, and takes the larger scale.
func (s *Shape) Under(m *pixel.Matrix) Shape {
	switch {
	case s.radius > 0:
		return Circle(m.Project(s.Bounds.Center()), s.radius*math.Sqrt(max(m[0]*m[0]+m[1]*m[1], m[2]*m[2]+m[3]*m[3])))
	case s.n == 0 && (m[1] == 0 && m[2] == 0 || m[0] == 0 && m[3] == 0):
		return Box(pixel.Rect{Min: m.Project(s.Bounds.Min), Max: m.Project(s.Bounds.Max)})
	}
	points, n := s.corners()
	for i := range n {
		points[i] = m.Project(points[i])
	}
	return Polygon(points[:n]...)
}

// Nearest returns the point of the outline of s that is nearest to p.
func (s *Shape) Nearest(p pixel.Vec) pixel.Vec {
	if s.radius > 0 {
		centre := s.Bounds.Center()
		return centre.Add(centre.To(p).Unit().Scaled(s.radius))
	}
	points, n := s.corners()
	nearest, least := points[0], math.Inf(1)
	for i := range n {
		q, edge := points[i], points[i].To(points[(i+1)%n])
		if length := edge.Dot(edge); length > 0 {
			q = q.Add(edge.Scaled(min(max(q.To(p).Dot(edge)/length, 0), 1)))
		}
		if d := q.To(p); d.Dot(d) < least {
			nearest, least = q, d.Dot(d)
		}
	}
	return nearest
}

// Farthest returns a point of s that lies farthest along a unit direction: the middle of a side that faces that way.
func (s *Shape) Farthest(direction pixel.Vec) pixel.Vec {
	if s.radius > 0 {
		return s.Bounds.Center().Add(direction.Scaled(s.radius))
	}
	points, n := s.corners()
	_, high := s.span(direction)
	sum, count := pixel.ZV, 0.0
	for _, p := range points[:n] {
		if p.Dot(direction) >= high-Slop {
			sum, count = sum.Add(p), count+1
		}
	}
	return sum.Scaled(1 / count)
}

func (s *Shape) corners() ([4]pixel.Vec, int) {
	if s.n > 0 {
		return s.points, s.n
	}
	r := &s.Bounds
	return [4]pixel.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}, 4
}

// span returns the shadow of a box or polygon on an axis.
func (s *Shape) span(axis pixel.Vec) (low, high float64) {
	if s.n == 0 {
		x0, x1, y0, y1 := s.Bounds.Min.X*axis.X, s.Bounds.Max.X*axis.X, s.Bounds.Min.Y*axis.Y, s.Bounds.Max.Y*axis.Y
		return min(x0, x1) + min(y0, y1), max(x0, x1) + max(y0, y1)
	}
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range s.points[:s.n] {
		low, high = min(low, p.Dot(axis)), max(high, p.Dot(axis))
	}
	return low, high
}

// axes returns directions among which one parts a and b, if any does. Neither is a circle.
func axes(a, b *Shape, buffer *[10]pixel.Vec) []pixel.Vec {
	buffer[0], buffer[1] = pixel.V(0, 1), pixel.V(1, 0)
	found := buffer[:2]
	for _, s := range [...]*Shape{a, b} {
		for i := range s.n {
			if edge := s.points[i].To(s.points[(i+1)%s.n]); edge.X != 0 && edge.Y != 0 {
				found = append(found, edge.Normal().Unit())
			}
		}
	}
	return found
}

// Gap returns how far a is from b, or as a negative number how deep it is in b, and the direction in which a leaves b
// soonest. Between two corners the distance may be understated.
func Gap(a, b *Shape) (gap float64, out pixel.Vec) {
	switch {
	case a.radius > 0 && b.radius > 0:
		apart := b.Bounds.Center().To(a.Bounds.Center())
		return apart.Len() - a.radius - b.radius, apart.Unit()
	case b.radius > 0:
		gap, out = Gap(b, a)
		return gap, out.Scaled(-1)
	case a.radius > 0:
		centre := a.Bounds.Center()
		point := Shape{Bounds: pixel.Rect{Min: centre, Max: centre}}
		if gap, out = Gap(&point, b); gap > Slop {
			apart := b.Nearest(centre).To(centre)
			gap, out = apart.Len(), apart.Unit()
		}
		return gap - a.radius, out
	}
	var buffer [10]pixel.Vec
	gap = math.Inf(-1)
	for _, axis := range axes(a, b, &buffer) {
		aLow, aHigh := a.span(axis)
		bLow, bHigh := b.span(axis)
		if aLow-bHigh > gap {
			gap, out = aLow-bHigh, axis
		}
		if bLow-aHigh > gap {
			gap, out = bLow-aHigh, pixel.ZV.Sub(axis)
		}
	}
	return gap, out
}

// BoxGap is the gap of [Gap] for two upright boxes.
func BoxGap(a, b *pixel.Rect) float64 {
	return max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, a.Min.Y-b.Max.Y, b.Min.Y-a.Max.Y)
}

// Meet reports whether two boxes overlap or touch. It is false if a coordinate is NaN.
func Meet(a, b *pixel.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

// Union returns the box around two boxes.
func Union(a, b pixel.Rect) pixel.Rect {
	return pixel.R(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y), max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y))
}

// Grown returns r with a margin on every side.
func Grown(r pixel.Rect, margin float64) pixel.Rect {
	return pixel.R(r.Min.X-margin, r.Min.Y-margin, r.Max.X+margin, r.Max.Y+margin)
}

// Project returns the upright box around r under a matrix.
func Project(m *pixel.Matrix, r pixel.Rect) pixel.Rect {
	box := Shape{Bounds: r}
	return box.Under(m).Bounds
}

// Invert returns the inverse of a matrix, if it has one.
func Invert(m *pixel.Matrix) (pixel.Matrix, bool) {
	det := m[0]*m[3] - m[1]*m[2]
	origin := m.Unproject(pixel.ZV)
	return pixel.Matrix{m[3] / det, -m[1] / det, -m[2] / det, m[0] / det, origin.X, origin.Y}, det != 0 && Finite(origin)
}

// Finite reports whether v has no infinity and no NaN.
func Finite(v pixel.Vec) bool { return math.Abs(v.X)+math.Abs(v.Y) <= math.MaxFloat64 }
