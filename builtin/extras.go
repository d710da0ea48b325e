//go:build !trellis_noextras

package builtin

import (
	"time"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// hasExtras lets a build without them drop the code that serves them alone.
const hasExtras = true

// extraDefinitions returns the components that a small game seldom has, and that no other built-in makes. A web build may leave them out.
func extraDefinitions() []ect.Definition {
	return []ect.Definition{
		ect.Define(RotateTowards{Speed: 180}),
		ect.Define(Shake{Strength: 10, Frequency: 18, Duration: 400 * time.Millisecond}),
		ect.Define(Trail{Life: 300 * time.Millisecond, Width: 8, Color: render.White}),
		ect.Define(Light{Radius: 200, Color: render.White, Intensity: 1, Falloff: 2}),
		ect.Define(Material{}),
		ect.Define(NetPanel{}),
		ect.Define(Navigator{Speed: 60, Reach: 1, Patience: time.Second}),
	}
}
