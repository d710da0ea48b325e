package main

import (
	"math"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Figure has a Sprite look the way that its Body goes, and lets its flash die away.
type Figure struct{}

func (Figure) System() FigureSystem { return FigureSystem{} }

type FigureSystem struct {
	ect.System[Figure]
	Body   validation.Sibling[*builtin.BodySystem]
	Sprite validation.Sibling[*builtin.SpriteSystem]
}

// OnBatch is one loop for the whole horde, which costs less than an OnUpdate for each.
func (Figure) OnBatch(figures ect.Batch[FigureSystem], dt float64) {
	const turn = 8 // pixels a second; a slower one keeps its side, and does not flicker
	for s := range figures.All() {
		sprite := s.Sprite.Get()
		if sprite.Flash != render.Transparent {
			sprite.Flash = sprite.Flash.Fade(1 - 18*dt)
			if uint8(sprite.Flash) < 8 {
				sprite.Flash = render.Transparent
			}
		}
		if across := s.Body.Get().Velocity.X; math.Abs(across) > turn {
			sprite.FlipX = across < 0
		}
	}
}
