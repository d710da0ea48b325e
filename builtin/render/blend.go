package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/gfx"
)

// Blend is how what is drawn meets what lies below it. In a file it is "normal", "add", "multiply" or "screen".
type Blend uint8

// The blends.
const (
	BlendNormal   Blend = iota // it covers what is below
	BlendAdd                   // it adds its light, as fire does
	BlendMultiply              // it darkens, as a shadow or stained glass does; white changes nothing
	BlendScreen                // it lightens, more softly than adding; black changes nothing
)

var blendNames = [...]string{"normal", "add", "multiply", "screen"}

// String returns the blend as a file spells it.
func (b Blend) String() string {
	if int(b) >= len(blendNames) {
		return fmt.Sprintf("Blend(%d)", uint8(b))
	}
	return blendNames[b]
}

// MarshalText returns the blend's name.
func (b Blend) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a blend's name, whatever its case.
func (b *Blend) UnmarshalText(text []byte) error {
	i := slices.Index(blendNames[:], strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("there is no blend %q; use one of %s", text, strings.Join(blendNames[:], ", "))
	}
	*b = Blend(i)
	return nil
}

// SetBlend chooses how what is drawn after it meets what lies below. Normal and added things share a draw call.
func (c *Canvas) SetBlend(b Blend) {
	c.vertex.Additive, c.blend, c.dirty = b == BlendAdd, gfx.BlendOver, true
	switch b {
	case BlendMultiply:
		c.blend, c.needsDevice = gfx.BlendMultiply, true
	case BlendScreen:
		c.blend, c.needsDevice = gfx.BlendScreen, true
	}
}

// SetAdditive is [Canvas.SetBlend] with BlendAdd, or with BlendNormal.
func (c *Canvas) SetAdditive(additive bool) {
	if additive {
		c.SetBlend(BlendAdd)
	} else {
		c.SetBlend(BlendNormal)
	}
}

// SetFlash mixes what is drawn after it towards a colour, by that colour's opacity, and keeps its shape. Transparent mixes nothing.
// The flash is not lit, so it shows in the dark.
func (c *Canvas) SetFlash(flash Color) {
	c.vertex.Flash, c.dirty = [4]uint8{uint8(flash >> 24), uint8(flash >> 16), uint8(flash >> 8), uint8(flash)}, true
	c.needsDevice = c.needsDevice || uint8(flash) != 0
}
