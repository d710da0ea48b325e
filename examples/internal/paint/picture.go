// Package paint is what the examples draw their pixel art with.
package paint

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// RGB is an opaque colour, 0xrrggbb.
type RGB uint32

// Alpha returns c with an opacity.
func (c RGB) Alpha(a uint8) color.NRGBA {
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), a}
}

// Mix returns the colour that lies a share t of the way to another.
func (c RGB) Mix(to RGB, t float64) (out RGB) {
	for shift := 0; shift < 24; shift += 8 {
		a, b := float64(c>>shift&0xff), float64(to>>shift&0xff)
		out |= RGB(math.Round(a+(b-a)*t)) << shift
	}
	return out
}

// Ramp is the shades of one material, dark to light.
type Ramp []RGB

// At returns the shade at a level, or the nearest that there is.
func (r Ramp) At(level float64) RGB { return r[max(0, min(int(level), len(r)-1))] }

// Picture is an image whose y axis points down.
type Picture struct{ *image.NRGBA }

// Blank returns a transparent picture.
func Blank(w, h int) Picture { return Picture{image.NewNRGBA(image.Rect(0, 0, w, h))} }

// Size returns the width and height.
func (p Picture) Size() (w, h int) { return p.Rect.Dx(), p.Rect.Dy() }

// Dot sets one pixel.
func (p Picture) Dot(x, y int, c RGB) { p.SetNRGBA(x, y, c.Alpha(0xff)) }

// Has reports whether a pixel is painted.
func (p Picture) Has(x, y int) bool { return p.NRGBAAt(x, y).A > 0 }

// Each visits every pixel, row by row, and returns p.
func (p Picture) Each(visit func(x, y int)) Picture {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			visit(x, y)
		}
	}
	return p
}

// With draws q over p, with its top left corner at x, y.
func (p Picture) With(q Picture, x, y int) Picture {
	draw.Draw(p.NRGBA, q.Rect.Add(image.Pt(x, y)), q.NRGBA, image.Point{}, draw.Over)
	return p
}

// Standing draws q in the middle of p, some pixels above its bottom edge.
func (p Picture) Standing(q Picture, above int) Picture {
	return p.With(q, (p.Rect.Dx()-q.Rect.Dx())/2, p.Rect.Dy()-q.Rect.Dy()-above)
}

// Mirrored returns a copy with left and right swapped.
func (p Picture) Mirrored() Picture {
	w, h := p.Size()
	out := Blank(w, h)
	return out.Each(func(x, y int) { out.SetNRGBA(x, y, p.NRGBAAt(w-1-x, y)) })
}

// Outlined returns a copy with a line of one pixel round what is painted.
func (p Picture) Outlined(c RGB) Picture {
	out := Blank(p.Size()).With(p, 0, 0)
	return out.Each(func(x, y int) {
		if !p.Has(x, y) && (p.Has(x-1, y) || p.Has(x+1, y) || p.Has(x, y-1) || p.Has(x, y+1)) {
			out.Dot(x, y, c)
		}
	})
}

// Ball draws a disc in the shades of r, lit from the top left, with a rim as ragged as rough says.
func (p Picture) Ball(cx, cy, radius, rough float64, r Ramp) {
	for y := int(cy - radius - rough); y <= int(cy+radius+rough); y++ {
		for x := int(cx - radius - rough); x <= int(cx+radius+rough); x++ {
			dx, dy := float64(x)+0.5-cx, float64(y)+0.5-cy
			leaf := Chance((x+y/2%2)/2, y/2) - 0.5
			if math.Hypot(dx, dy) < radius+rough*leaf {
				light := 1 - math.Hypot(dx+0.3*radius, dy+0.55*radius)/(1.55*radius)
				p.Dot(x, y, r.At((light+0.14*rough*leaf)*float64(len(r))))
			}
		}
	}
}

// Strip lays frames of one size out in a row.
func Strip(frames ...Picture) Picture {
	w, h := frames[0].Size()
	out := Blank(w*len(frames), h)
	for i, frame := range frames {
		out.With(frame, i*w, 0)
	}
	return out
}

// Chance returns a number from 0 to 1 that depends only on its arguments.
func Chance(keys ...int) float64 {
	h := uint32(0x9e3779b9)
	for _, key := range keys {
		h = (h ^ uint32(key)) * 0x85ebca6b
		h = (h ^ h>>13) * 0xc2b2ae35
		h ^= h >> 16
	}
	return float64(h) / (1 << 32)
}

// Dither returns the threshold of an ordered 2 by 2 pattern.
func Dither(x, y int) float64 { return [...]float64{0.125, 0.625, 0.875, 0.375}[y&1<<1|x&1] }

// Icon returns the top left 24 by 24 pixels of a sheet, enlarged, in the middle of a rounded square of 256.
func Icon(sheet Picture, ground RGB) Picture {
	const side, radius, scale = 256, 48, 10
	painted := image.Rectangle{}
	Blank(24, 24).Each(func(x, y int) {
		if sheet.Has(x, y) {
			painted = painted.Union(image.Rect(x, y, x+1, y+1))
		}
	})
	figure := Blank(painted.Dx()*scale, painted.Dy()*scale)
	figure.Each(func(x, y int) { figure.SetNRGBA(x, y, sheet.NRGBAAt(painted.Min.X+x/scale, painted.Min.Y+y/scale)) })
	icon := Blank(side, side)
	return icon.Each(func(x, y int) {
		dx, dy := max(radius-x, x+1+radius-side, 0), max(radius-y, y+1+radius-side, 0)
		if dx*dx+dy*dy <= radius*radius {
			icon.Dot(x, y, ground)
		}
	}).Standing(figure, (side-figure.Rect.Dy())/2)
}
