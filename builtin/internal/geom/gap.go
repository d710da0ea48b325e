package geom

import (
	"math"

	"github.com/faiface/pixel"
)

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
		apart := b.Centre().To(a.Centre())
		return apart.Len() - a.radius - b.radius, apart.Unit()
	case b.radius > 0:
		gap, out = Gap(b, a)
		return gap, out.Scaled(-1)
	case a.radius > 0:
		centre := a.Centre()
		point := Shape{Bounds: pixel.Rect{Min: centre, Max: centre}}
		gap, out = Gap(&point, b)
		if gap > Slop {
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

// Within reports whether the gap of [Gap] is less than reach. It spares circles and upright boxes most of the arithmetic.
func Within(a, b *Shape, reach float64) bool {
	if a.radius > 0 && b.radius > 0 {
		apart, limit := b.Centre().To(a.Centre()), a.radius+b.radius+reach
		if excess := apart.Dot(apart) - limit*limit; limit > 0 && math.Abs(excess) > 1e-12*limit*limit {
			return excess < 0
		}
	} else if a.IsBox() && b.IsBox() {
		r, q := &a.Bounds, &b.Bounds
		return r.Min.X-q.Max.X < reach && q.Min.X-r.Max.X < reach && r.Min.Y-q.Max.Y < reach && q.Min.Y-r.Max.Y < reach
	}
	if a.IsBox() && b.radius > 0 {
		a, b = b, a
	}
	if a.radius > 0 && b.IsBox() {
		centre, r, limit := a.Centre(), &b.Bounds, a.radius+reach
		x, y := beyond(centre.X, r.Min.X, r.Max.X), beyond(centre.Y, r.Min.Y, r.Max.Y)
		if excess := x*x + y*y - limit*limit; limit > 2*Slop && math.Abs(excess) > 1e-9*limit {
			return excess < 0
		}
	}
	gap, _ := Gap(a, b)
	return gap < reach
}

// beyond returns how far x lies outside a range.
func beyond(x, low, high float64) float64 {
	switch {
	case x < low:
		return low - x
	case x > high:
		return x - high
	}
	return 0
}

// Distance returns how far a point is from s, and 0 for one within it.
func Distance(p pixel.Vec, s *Shape) float64 {
	if s.radius > 0 {
		return max(s.Centre().To(p).Len()-s.radius, 0)
	}
	if gap, _ := Gap(&Shape{Bounds: pixel.Rect{Min: p, Max: p}}, s); gap <= 0 {
		return 0
	}
	return s.Nearest(p).To(p).Len()
}
