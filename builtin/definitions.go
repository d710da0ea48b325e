package builtin

import (
	"slices"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Definitions returns the built-in components with their defaults. Package app defines them for every game.
func Definitions() []ect.Definition {
	return slices.Concat([]ect.Definition{
		ect.Define(Transform{Scale: pixel.V(1, 1)}),
		ect.Define(RotateTowards{Speed: 180}),
		ect.Define(Camera{Zoom: 1}),
		ect.Define(Shape{Color: render.White, OutlineColor: render.Black}),
		ect.Define(Sprite{Tint: render.White}),
		ect.Define(Animator{Speed: 1}),
		ect.Define(Text{Size: 16, Align: render.AlignCenter, LineSpacing: 1, Color: render.White}),
		ect.Define(Particles{Limit: 1000, Life: time.Second, Speed: 60, Direction: 90, Spread: 360, Variation: 0.5, Size: 6, Color: render.White}),
		withLayerHooks(ect.Define(LayerStack{})),
		ect.Define(Layer{Parallax: pixel.V(1, 1)}),
	}, hostDefinitions(), physicsDefinitions(), logicDefinitions())
}
