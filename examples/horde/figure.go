package main

import (
	"math"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Figure has a Sprite look the way that its Body goes, and hide those who stand behind it.
type Figure struct{}

func (Figure) System() FigureSystem { return FigureSystem{} }

type FigureSystem struct {
	ect.System[Figure]
	Transform validation.Sibling[*builtin.TransformSystem]
	Body      validation.Sibling[*builtin.BodySystem]
	Sprite    validation.Sibling[*builtin.SpriteSystem]
}

// OnBatch is one loop for the whole horde, which costs less than an OnUpdate for each.
func (Figure) OnBatch(figures ect.Batch[FigureSystem], _ float64) {
	const turn = 8 // pixels a second; a slower one keeps its side, and does not flicker
	for s := range figures.All() {
		sprite := s.Sprite.Get()
		sprite.Z = zFigures - s.Transform.Get().Position.Y/1000
		if across := s.Body.Get().Velocity.X; math.Abs(across) > turn {
			sprite.FlipX = across < 0
		}
	}
}
