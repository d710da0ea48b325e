package inspector

import (
	"image/color"
	"math"
	"reflect"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

func colorOf(v reflect.Value) render.Color {
	if own, ok := reflect.TypeAssert[render.Color](v); ok {
		return own
	}
	if straight, ok := reflect.TypeAssert[color.NRGBA](v); ok {
		return render.RGB(straight.R, straight.G, straight.B)&^0xff | render.Color(straight.A)
	}
	other, _ := reflect.TypeAssert[color.Color](v)
	return render.ColorOf(other)
}

// color is a swatch that opens a picker, and a text field.
func (f form) color(row *element, x value) {
	now := colorOf(x.Value)
	var swatch *element
	swatch = row.button("Swatch", "", ui.ButtonNormal, func() { f.openMenu(swatch.rect(), f.colorPicker(x.key, hsvOf(now))) }).sized(34, rowHeight)
	swatch.paint(func(c *render.Canvas, box pixel.Rect) {
		box = box.Resized(box.Center(), box.Size().Sub(pixel.V(4, 4)))
		paintChecks(c, box)
		c.FillRect(box, now)
	})
	f.input(row, "Value", x.key, whole, now.String(), func(text string) { f.set(x.key, f.editor.Parse(text)) })
}

func paintChecks(c *render.Canvas, box pixel.Rect) {
	const side = 6
	c.FillRect(box, 0x9a9a9aff)
	for y := 0; float64(y*side) < box.H(); y++ {
		for x := y % 2; float64(x*side) < box.W(); x += 2 {
			c.FillRect(pixel.R(0, 0, side, side).Moved(box.Min.Add(pixel.V(float64(x*side), float64(y*side)))).Intersect(box), 0x626262ff)
		}
	}
}

// hsv is a colour with each part from 0 to 1.
type hsv struct{ hue, saturation, value, alpha float64 }

func hsvOf(c render.Color) hsv {
	part := func(shift int) float64 { return float64(c>>shift&0xff) / 255 }
	r, g, b := part(24), part(16), part(8)
	h := hsv{value: max(r, g, b), alpha: part(0)}
	spread := h.value - min(r, g, b)
	switch {
	case spread == 0:
		return h
	case h.value == r:
		h.hue = (g-b)/spread + 6
	case h.value == g:
		h.hue = (b-r)/spread + 2
	default:
		h.hue = (r-g)/spread + 4
	}
	h.hue, h.saturation = math.Mod(h.hue, 6)/6, spread/h.value
	return h
}

func (h hsv) color() render.Color {
	part := func(n float64) uint8 {
		k := math.Mod(n+h.hue*6, 6)
		return uint8(math.Round(255 * h.value * (1 - h.saturation*max(min(k, 4-k, 1), 0))))
	}
	return render.RGB(part(5), part(3), part(1))&^0xff | render.Color(math.Round(255*h.alpha))
}

func (v *view) colorPicker(k inspect.Key, h hsv) *menu {
	// strip is an area whose left-to-right, and for some bottom-to-top, sets parts of the colour.
	strip := func(el *element, knob pixel.Vec, set func(at pixel.Vec), shade func(x float64) (bottom, top render.Color)) {
		pick := func(p pixel.Vec) {
			box := el.rect()
			set(box.Min.To(p).ScaledXY(pixel.V(1/box.W(), 1/box.H())).Map(func(x float64) float64 { return min(max(x, 0), 1) }))
			v.slide(k, v.editor.Parse(h.color().String()))
		}
		el.drags(drag{press: pick, move: pick}).paint(func(c *render.Canvas, box pixel.Rect) {
			paintChecks(c, box)
			for x := 0.0; x < box.W(); x += 2 {
				bottom, top := shade(x / box.W())
				c.FillGradient(pixel.R(box.Min.X+x, box.Min.Y, box.Min.X+x+2, box.Max.Y), bottom, top)
			}
			at := box.Min.Add(box.Size().ScaledXY(knob))
			c.StrokeCircle(at, 6, 3.5, render.Black.Fade(0.6))
			c.StrokeCircle(at, 5.5, 2, render.White)
		})
	}
	flat := func(h hsv) (bottom, top render.Color) { return h.color(), h.color() }
	return &menu{size: pixel.V(200, 180), body: func(in *element) {
		strip(in.child("Shade", "strip").grow(1), pixel.V(h.saturation, h.value), func(at pixel.Vec) {
			h.saturation, h.value = at.X, at.Y
			if h.alpha == 0 {
				h.alpha = 1 // or nothing would show
			}
		}, func(x float64) (bottom, top render.Color) { return render.Black, hsv{h.hue, x, 1, 1}.color() })
		strip(in.child("Hue", "strip").sized(0, 16), pixel.V(h.hue, 0.5), func(at pixel.Vec) { h.hue = at.X },
			func(x float64) (bottom, top render.Color) { return flat(hsv{x, 1, 1, 1}) })
		strip(in.child("Alpha", "strip").sized(0, 16), pixel.V(h.alpha, 0.5), func(at pixel.Vec) { h.alpha = at.X },
			func(x float64) (bottom, top render.Color) { return flat(hsv{h.hue, h.saturation, h.value, x}) })
	}}
}
