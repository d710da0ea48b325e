package builtin

import (
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

func physicsDefinitions() []ect.Definition {
	return []ect.Definition{
		ect.Define(Collider{}),
		ect.Define(Body{MaxSlope: 50}),
		ect.Define(Tilemap{Tint: render.White}),
	}
}
