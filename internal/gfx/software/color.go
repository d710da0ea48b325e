package software

import (
	"math"

	"github.com/trellis/trellis/internal/gfx"
)

// rgba is a colour as a shader has it.
type rgba struct{ r, g, b, a float32 }

func (c rgba) plus(d rgba) rgba      { return rgba{c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a} }
func (c rgba) times(d rgba) rgba     { return rgba{c.r * d.r, c.g * d.g, c.b * d.b, c.a * d.a} }
func (c rgba) scaled(k float32) rgba { return rgba{c.r * k, c.g * k, c.b * k, c.a * k} }

func (c rgba) mix(d rgba, share float32) rgba { return c.scaled(1 - share).plus(d.scaled(share)) }

// towards mixes c towards a colour that is not premultiplied, by that one's alpha, and keeps its own.
func (c rgba) towards(d rgba) rgba { return c.mix(d.opaque().scaled(c.a), d.a) }

func (c rgba) opaque() rgba { return rgba{c.r, c.g, c.b, 1} }

func saturate(x float32) float32 {
	if x > 1 {
		return 1
	} else if x > 0 {
		return x
	}
	return 0
}

func smoothstep(from, to, x float64) float32 {
	t := saturate(float32((x - from) / (to - from)))
	return t * t * (3 - 2*t)
}

// sample reads a texture at a place in texels. Its edges go on for ever.
func sample(t *gfx.Texture, x, y float64, smooth bool) rgba {
	if t == nil || len(t.Pix) == 0 {
		return rgba{}
	}
	if !smooth {
		return texel(t, int(x), int(y)).scaled(1.0 / 255)
	}
	left, bottom := math.Floor(x-0.5), math.Floor(y-0.5)
	fx, fy, i, j := float32(x-0.5-left), float32(y-0.5-bottom), int(left), int(bottom)
	return texel(t, i, j).mix(texel(t, i+1, j), fx).mix(texel(t, i, j+1).mix(texel(t, i+1, j+1), fx), fy).scaled(1.0 / 255)
}

func texel(t *gfx.Texture, x, y int) rgba {
	c := t.Pix[min(max(y, 0), t.Height-1)*t.Width+min(max(x, 0), t.Width-1)]
	return rgba{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}
}
