package render

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/faiface/pixel"
	"golang.org/x/image/colornames"

	"github.com/trellis/trellis/internal/names"
)

// Color is a colour as 0xRRGGBBAA, not premultiplied. The zero value is transparent.
// In a file it is "#rrggbb", "#rrggbbaa", "#rgb", "#rgba" or a CSS name. It implements [color.Color].
type Color uint32

// As a tint, White changes nothing.
const (
	Transparent Color = 0x00000000
	Black       Color = 0x000000ff
	White       Color = 0xffffffff
)

// RGB returns an opaque colour.
func RGB(r, g, b uint8) Color { return Color(r)<<24 | Color(g)<<16 | Color(b)<<8 | 0xff }

// ColorOf converts any colour, such as one from package colornames.
func ColorOf(c color.Color) Color {
	if own, ok := c.(Color); ok {
		return own
	}
	n, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return RGB(n.R, n.G, n.B)&^0xff | Color(n.A)
}

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}.RGBA()
}

// Fade returns c with its opacity multiplied by a factor, which is clamped to 0..1.
func (c Color) Fade(opacity float64) Color { return (c &^ 0xff).Lerp(c, opacity) }

// Lerp blends each channel from c, at t = 0, to another colour, at t = 1. It clamps t.
func (c Color) Lerp(to Color, t float64) Color {
	if !(t > 0) {
		return c
	}
	t = min(t, 1)
	var mixed Color
	for shift := 0; shift < 32; shift += 8 {
		a, b := float64(uint8(c>>shift)), float64(uint8(to>>shift))
		mixed |= Color(math.Round(a+(b-a)*t)) << shift
	}
	return mixed
}

// String returns "#rrggbb", or "#rrggbbaa" when c is not opaque.
func (c Color) String() string {
	if c&0xff == 0xff {
		return fmt.Sprintf("#%06x", uint32(c>>8))
	}
	return fmt.Sprintf("#%08x", uint32(c))
}

// MarshalText spells c as [Color.String] does.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads any spelling that a file may use. An error leaves c as it was.
func (c *Color) UnmarshalText(text []byte) error {
	parsed, ok := parseColor(strings.ToLower(strings.TrimSpace(string(text))))
	if !ok {
		return fmt.Errorf(`%q is not a colour; write "#rrggbb", "#rrggbbaa" or a CSS name such as "tomato"`, text)
	}
	*c = parsed
	return nil
}

func parseColor(s string) (Color, bool) {
	digits, isHex := strings.CutPrefix(s, "#")
	if !isHex {
		return namedColor(names.Fold(strings.ReplaceAll(s, " ", "")))
	}
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, d := range []byte(digits) {
			doubled = append(doubled, d, d)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	return Color(n), err == nil && len(digits) == 8
}

func namedColor(name string) (Color, bool) {
	switch name { // CSS has these two beyond SVG 1.1, which colornames lists.
	case "transparent":
		return Transparent, true
	case "rebeccapurple":
		return RGB(0x66, 0x33, 0x99), true
	}
	named, ok := colornames.Map[name]
	return ColorOf(named), ok
}

func (c Color) premultiplied() pixel.RGBA {
	a := float64(uint8(c)) / 255
	k := a * (1.0 / 255)
	return pixel.RGBA{R: float64(uint8(c>>24)) * k, G: float64(uint8(c>>16)) * k, B: float64(uint8(c>>8)) * k, A: a}
}
