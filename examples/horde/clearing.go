package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Clearing is the ground of an arena that is laid out in the editor: a box round the world's origin, less the solid colliders in it.
type Clearing struct {
	Size pixel.Vec `min:"0" help:"width and height of the box in which monsters can be put"`
}

func (Clearing) System() ClearingSystem { return ClearingSystem{} }

type ClearingSystem struct {
	ect.System[Clearing]
	Space validation.Service[*builtin.Space]
}

// IsOpen reports whether a monster can be put at a point.
func (s *ClearingSystem) IsOpen(at pixel.Vec) bool {
	const room = 8 // the radius of the largest walker
	for range s.Space.Get().Circle(at, room, walls) {
		return false
	}
	half := s.Component().Size.Scaled(0.5)
	return pixel.Rect{Min: half.Scaled(-1), Max: half}.Contains(at)
}
