package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// Parallax draws its entity and all below it as if they were farther away, or nearer. It moves only the picture: colliders and the
// mouse know nothing of it. One below another multiplies their factors, as it does a [Layer]'s `parallax`.
type Parallax struct {
	Factor pixel.Vec `help:"share of the camera's movement that it follows: 0 stays on the screen, and above 1 is in the foreground"`
}

// System returns the state in which a Parallax starts.
func (p Parallax) System() ParallaxSystem { return ParallaxSystem{Factor: p.Factor} }

// ParallaxSystem holds a [Parallax]'s live value.
type ParallaxSystem struct {
	ect.System[Parallax]
	Factor pixel.Vec
}
