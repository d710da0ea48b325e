package gfx

import "github.com/faiface/pixel"

// Vertex is a corner of a triangle. Its fields from Params on are the same for all three corners.
// The package gl describes this layout to the graphics card.
type Vertex struct {
	X, Y   float32
	U, V   float32 // as Kind says
	Color  [4]uint16
	Params [4]uint16 // as Kind says
	Flash  [4]uint8  // not premultiplied: the colour is mixed towards it by its alpha, and lights leave that share alone
	Kind   Kind
	// Intensity is how much the texture counts, from 0 to 255.
	Intensity uint8
	Unlit     bool
	Additive  bool // the colour keeps all of what lies below it
}

// Kind says what multiplies the colour of a triangle.
type Kind uint8

// The kinds. For the first three, U and V are pixels from the figure's centre, and Params start with half of its width and
// height, in steps of [ParamUnit]. For the next three, U and V are texels, and Params are the corners of the frame.
const (
	// Plain is the colour alone.
	Plain Kind = iota
	// Box is a rectangle with antialiased edges. Params go on with the radius of its corners, and the width of its border,
	// which is 0 if it is filled. Circles, rings and lines are all boxes.
	Box
	// Glow is a disc that fades from its centre to its rim.
	Glow
	// Picture is the texture.
	Picture
	// Glyph is a texture whose texels are pixels of the target.
	Glyph
	// Layer is a Glyph whose edges go on for ever.
	Layer
	// Light has U and V from -1 to 1. It is the whole texture if it has Intensity, and otherwise a disc that fades by the power
	// Params[0], in steps of ParamUnit. If Params[2] is not 0 it is a cone around +U, which begins where the cosine is Params[1]
	// and is full at Params[2], with 0 for -1 and 65535 for 1.
	Light
)

// Samples reports whether the kind's U and V are texels.
func (k Kind) Samples() bool { return Picture <= k && k <= Layer }

const (
	// ParamUnit is the step of a length in [Vertex.Params].
	ParamUnit = 1.0 / 32
	// MaxParam is the greatest such length.
	MaxParam = 65535 * ParamUnit
)

// Param returns a length as [Vertex.Params] holds it.
func Param(length float64) uint16 { return uint16(min(max(length, 0), MaxParam)/ParamUnit + 0.5) }

// Color returns a colour from 0 to 1 as [Vertex.Color] holds it.
func Color(c pixel.RGBA) [4]uint16 {
	return [4]uint16{channel(c.R), channel(c.G), channel(c.B), channel(c.A)}
}

func channel(x float64) uint16 {
	if x >= 1 {
		return 65535
	} else if x > 0 {
		return uint16(x*65535 + 0.5)
	}
	return 0
}
