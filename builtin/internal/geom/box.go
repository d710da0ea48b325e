package geom

import (
	"math"

	"github.com/faiface/pixel"
)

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
	box.Apply(m)
	return box.Bounds
}

// Invert returns the inverse of a matrix, if it has one.
func Invert(m *pixel.Matrix) (pixel.Matrix, bool) {
	det := m[0]*m[3] - m[1]*m[2]
	origin := m.Unproject(pixel.ZV)
	return pixel.Matrix{m[3] / det, -m[1] / det, -m[2] / det, m[0] / det, origin.X, origin.Y}, det != 0 && Finite(origin)
}

// Finite reports whether v has no infinity and no NaN.
func Finite(v pixel.Vec) bool { return math.Abs(v.X)+math.Abs(v.Y) <= math.MaxFloat64 }

// Holds reports whether all of inner lies in outer.
func Holds(outer, inner *pixel.Rect) bool {
	return outer.Min.X <= inner.Min.X && inner.Max.X <= outer.Max.X && outer.Min.Y <= inner.Min.Y && inner.Max.Y <= outer.Max.Y
}

// Stretched returns the box that r sweeps as it moves by d.
func Stretched(r pixel.Rect, d pixel.Vec) pixel.Rect {
	if d.X < 0 {
		r.Min.X += d.X
	} else {
		r.Max.X += d.X
	}
	if d.Y < 0 {
		r.Min.Y += d.Y
	} else {
		r.Max.Y += d.Y
	}
	return r
}

// Nowhere returns the box that meets nothing, and adds nothing to a [Union].
func Nowhere() pixel.Rect { return pixel.R(math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)) }
