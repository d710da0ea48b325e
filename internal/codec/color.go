package codec

import (
	"fmt"
	"image/color"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/faiface/pixel"
	"golang.org/x/image/colornames"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

func parseColor(text string) (color.NRGBA, error) {
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		name := names.Fold(text)
		if c, ok := colornames.Map[name]; ok || name == "transparent" {
			return color.NRGBA(c), nil
		}
		if name == "rebeccapurple" { // the one name that CSS has added to SVG's
			return color.NRGBA{R: 0x66, G: 0x33, B: 0x99, A: 0xff}, nil
		}
		if hint := names.DidYouMean(text, colornames.Names); hint != "" {
			return color.NRGBA{}, fmt.Errorf("%q is not a colour%s", text, hint)
		}
	}
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if !isHex || len(digits) != 8 || err != nil {
		return color.NRGBA{}, fmt.Errorf(`%q is not a colour; write "#rrggbb", "#rrggbbaa" or a CSS name`, text)
	}
	return color.NRGBA{R: uint8(n >> 24), G: uint8(n >> 16), B: uint8(n >> 8), A: uint8(n)}, nil //nolint:gosec // Each keeps one byte.
}

// convertColor returns c as a t, one of the types of the class Color. Two of them are premultiplied.
func convertColor(c color.NRGBA, t reflect.Type) color.Color {
	switch t {
	case reflect.TypeFor[color.RGBA]():
		return color.RGBAModel.Convert(c)
	case reflect.TypeFor[pixel.RGBA]():
		return pixel.RGB(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255).Scaled(float64(c.A) / 255)
	}
	return c
}

// spellColor returns the hexadecimal form of v, if there is one that reads back as v.
func spellColor(v reflect.Value) (string, bool) {
	var c color.NRGBA
	straight := func(r, g, b, a float64, round func(float64) float64) color.NRGBA {
		channel := func(premultiplied float64) uint8 { return uint8(min(max(round(premultiplied*255/max(a, 1)), 0), 255)) }
		return color.NRGBA{R: channel(r), G: channel(g), B: channel(b), A: uint8(min(max(math.Round(a), 0), 255))}
	}
	own, _ := reflect.TypeAssert[color.Color](v)
	switch own := own.(type) {
	case color.NRGBA:
		c = own
	case color.RGBA:
		c = straight(float64(own.R), float64(own.G), float64(own.B), float64(own.A), math.Ceil)
	case pixel.RGBA:
		c = straight(own.R*255, own.G*255, own.B*255, own.A*255, math.Round)
	}
	text := fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
	if c.A == 0xff {
		text = text[:7]
	}
	return text, shape.Same(reflect.ValueOf(convertColor(c, v.Type())), v)
}
