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
func Box(r pixel.Rect) Shape { return Shape{Bounds: between(r.Min, r.Max)} }

// between returns the box with two opposite corners.
func between(a, b pixel.Vec) pixel.Rect {
	if a.X > b.X {
		a.X, b.X = b.X, a.X
	}
	if a.Y > b.Y {
		a.Y, b.Y = b.Y, a.Y
	}
	return pixel.Rect{Min: a, Max: b}
}

// Circle returns a circle.
func Circle(centre pixel.Vec, radius float64) (s Shape) {
	s.SetCircle(centre, radius)
	return s
}

// SetCircle makes s a circle. Like the other methods that work in place, it is for the loops over all bodies, where to
// copy a whole Shape costs more than the arithmetic.
func (s *Shape) SetCircle(centre pixel.Vec, radius float64) {
	radius = math.Abs(radius)
	s.Bounds.Min, s.Bounds.Max = pixel.V(centre.X-radius, centre.Y-radius), pixel.V(centre.X+radius, centre.Y+radius)
	s.radius, s.n = radius, 0
}

// SetBox makes s an upright box with two opposite corners.
func (s *Shape) SetBox(a, b pixel.Vec) { s.Bounds, s.radius, s.n = between(a, b), 0, 0 }

// Set makes s a copy of other.
func (s *Shape) Set(other *Shape) {
	s.Bounds, s.radius, s.n = other.Bounds, other.radius, other.n
	if other.n > 0 {
		s.points = other.points
	}
}

// Radius returns a circle's radius, and 0 for any other shape.
func (s *Shape) Radius() float64 { return s.radius }

// Reach returns how far a polygon's farthest corner is from the middle of its bounds.
func (s *Shape) Reach() (reach float64) {
	for _, p := range s.points[:s.n] {
		reach = max(reach, s.Centre().To(p).Len())
	}
	return reach
}

// Centre returns the middle of the bounds.
func (s *Shape) Centre() pixel.Vec {
	r := &s.Bounds
	return pixel.V(r.Min.X*0.5+r.Max.X*0.5, r.Min.Y*0.5+r.Max.Y*0.5)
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
	moved.Move(d)
	return moved
}

// Move moves s by d.
func (s *Shape) Move(d pixel.Vec) {
	r := &s.Bounds
	r.Min.X, r.Min.Y, r.Max.X, r.Max.Y = r.Min.X+d.X, r.Min.Y+d.Y, r.Max.X+d.X, r.Max.Y+d.Y
	for i := range s.n {
		s.points[i] = s.points[i].Add(d)
	}
}

// Under returns s under a matrix. A circle stays a circle, and takes the larger scale.
func (s *Shape) Under(m *pixel.Matrix) Shape {
	under := *s
	under.Apply(m)
	return under
}

// Apply is [Shape.Under] in place.
func (s *Shape) Apply(m *pixel.Matrix) {
	switch {
	case s.radius > 0:
		scale := max(m[0]*m[0]+m[1]*m[1], m[2]*m[2]+m[3]*m[3])
		if scale != 1 {
			scale = math.Sqrt(scale)
		}
		s.SetCircle(project(m, s.Centre()), s.radius*scale)
	case s.n == 0 && (m[1] == 0 && m[2] == 0 || m[0] == 0 && m[3] == 0):
		s.SetBox(project(m, s.Bounds.Min), project(m, s.Bounds.Max))
	default:
		points, n := s.corners()
		for i := range n {
			points[i] = project(m, points[i])
		}
		*s = Polygon(points[:n]...)
	}
}

// project is m.Project without a copy of the matrix.
func project(m *pixel.Matrix, u pixel.Vec) pixel.Vec {
	return pixel.V(m[0]*u.X+m[2]*u.Y+m[4], m[1]*u.X+m[3]*u.Y+m[5])
}

// Nearest returns the point of the outline of s that is nearest to p.
func (s *Shape) Nearest(p pixel.Vec) pixel.Vec {
	if s.radius > 0 {
		centre := s.Centre()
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
		return s.Centre().Add(direction.Scaled(s.radius))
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
