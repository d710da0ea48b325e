package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Ledge makes the Shape beside it something to stand on and to hide behind.
type Ledge struct {
	Solid bool `help:"nothing drops through it"`
}

func (Ledge) System() LedgeSystem { return LedgeSystem{} }

type LedgeSystem struct {
	ect.System[Ledge]
	Place validation.Sibling[*builtin.TransformSystem]
	Shape validation.Sibling[*builtin.ShapeSystem]
}

// Box returns the space that the ledge fills.
func (s *LedgeSystem) Box() pixel.Rect { return s.Shape.Get().Bounds().Moved(s.Place.Get().Position) }

// Catches reports whether feet that go from one point to another come down on the ledge, and at what height.
func (s *LedgeSystem) Catches(from, to pixel.Vec) (top float64, ok bool) {
	const toes = 12
	box := s.Box()
	return box.Max.Y, from.Y >= box.Max.Y && to.Y <= box.Max.Y && to.X > box.Min.X-toes && to.X < box.Max.X+toes
}
