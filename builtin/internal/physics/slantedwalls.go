package physics

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// In a map of diamonds or hexagons, the outline is the sides that no two polygons share. Each has its polygon on its left.

// outerSides keeps the sides whose middles are in an area, unless another runs the opposite way.
func outerSides(sides []pixel.Line, area pixel.Rect) []pixel.Line {
	all := make(map[pixel.Line]bool, len(sides))
	for _, s := range sides {
		all[s] = true
	}
	return slices.DeleteFunc(sides, func(s pixel.Line) bool {
		middle := s.A.Add(s.B).Scaled(0.5)
		return all[pixel.L(s.B, s.A)] || middle.X < area.Min.X || middle.X >= area.Max.X || middle.Y < area.Min.Y || middle.Y >= area.Max.Y
	})
}

// leftOf is positive for a point on the left of a side's line.
func leftOf(s pixel.Line, p pixel.Vec) float64 { return s.A.To(s.B).Cross(s.A.To(p)) }

// appendIfAround appends the sides of a polygon that holds a point.
func appendIfAround(sides []pixel.Line, shape *geom.Shape, p pixel.Vec) []pixel.Line {
	all := shape.AppendSides(sides)
	if slices.ContainsFunc(all[len(sides):], func(s pixel.Line) bool { return leftOf(s, p) < 0 }) {
		return sides
	}
	return all
}

// appendFarSlanted appends those of an outline's sides near a box that face away from a light, and are not in line with what holds it.
func appendFarSlanted(sides, outline []pixel.Line, light pixel.Vec, box *pixel.Rect, holder []pixel.Line) []pixel.Line {
	for _, s := range outline {
		bounds := pixel.Rect{Min: s.A, Max: s.B}.Norm()
		if leftOf(s, light) > 0 && geom.Meet(&bounds, box) &&
			!slices.ContainsFunc(holder, func(own pixel.Line) bool { return leftOf(s, own.A) < geom.Slop }) {
			sides = append(sides, s)
		}
	}
	return sides
}
