package main

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// rgb is an opaque colour, 0xrrggbb.
type rgb uint32

func (c rgb) alpha(a uint8) color.NRGBA {
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), a}
}

func (c rgb) mix(to rgb, t float64) (out rgb) {
	for shift := 0; shift < 24; shift += 8 {
		a, b := float64(c>>shift&0xff), float64(to>>shift&0xff)
		out |= rgb(math.Round(a+(b-a)*t)) << shift
	}
	return out
}

// ramp is the shades of one material, dark to light.
type ramp []rgb

func (r ramp) at(level float64) rgb { return r[max(0, min(int(level), len(r)-1))] }

// picture is an image whose y axis points down.
type picture struct{ *image.NRGBA }

func blank(w, h int) picture { return picture{image.NewNRGBA(image.Rect(0, 0, w, h))} }

func (p picture) size() (w, h int) { return p.Rect.Dx(), p.Rect.Dy() }

func (p picture) dot(x, y int, c rgb) { p.SetNRGBA(x, y, c.alpha(0xff)) }

func (p picture) has(x, y int) bool { return p.NRGBAAt(x, y).A > 0 }

func (p picture) each(visit func(x, y int)) picture {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			visit(x, y)
		}
	}
	return p
}

// with draws q over p, with its top left corner at x, y.
func (p picture) with(q picture, x, y int) picture {
	draw.Draw(p.NRGBA, q.Rect.Add(image.Pt(x, y)), q.NRGBA, image.Point{}, draw.Over)
	return p
}

// standing draws q in the middle of p, some pixels above its bottom edge.
func (p picture) standing(q picture, above int) picture {
	return p.with(q, (p.Rect.Dx()-q.Rect.Dx())/2, p.Rect.Dy()-q.Rect.Dy()-above)
}

func (p picture) mirrored() picture {
	w, h := p.size()
	out := blank(w, h)
	return out.each(func(x, y int) { out.SetNRGBA(x, y, p.NRGBAAt(w-1-x, y)) })
}

func (p picture) outlined(c rgb) picture {
	out := blank(p.size()).with(p, 0, 0)
	return out.each(func(x, y int) {
		if !p.has(x, y) && (p.has(x-1, y) || p.has(x+1, y) || p.has(x, y-1) || p.has(x, y+1)) {
			out.dot(x, y, c)
		}
	})
}

// ball draws a disc in the shades of r, lit from the top left, with a rim as ragged as rough says.
func (p picture) ball(cx, cy, radius, rough float64, r ramp) {
	for y := int(cy - radius - rough); y <= int(cy+radius+rough); y++ {
		for x := int(cx - radius - rough); x <= int(cx+radius+rough); x++ {
			dx, dy := float64(x)+0.5-cx, float64(y)+0.5-cy
			leaf := chance((x+y/2%2)/2, y/2) - 0.5
			if math.Hypot(dx, dy) < radius+rough*leaf {
				light := 1 - math.Hypot(dx+0.3*radius, dy+0.55*radius)/(1.55*radius)
				p.dot(x, y, r.at((light+0.14*rough*leaf)*float64(len(r))))
			}
		}
	}
}

// strip lays frames of one size out in a row.
func strip(frames ...picture) picture {
	w, h := frames[0].size()
	out := blank(w*len(frames), h)
	for i, frame := range frames {
		out.with(frame, i*w, 0)
	}
	return out
}

// chance returns a number from 0 to 1 that depends only on its arguments.
func chance(keys ...int) float64 {
	h := uint32(0x9e3779b9)
	for _, key := range keys {
		h = (h ^ uint32(key)) * 0x85ebca6b
		h = (h ^ h>>13) * 0xc2b2ae35
		h ^= h >> 16
	}
	return float64(h) / (1 << 32)
}

// dither returns the threshold of an ordered 2 by 2 pattern.
func dither(x, y int) float64 { return [...]float64{0.125, 0.625, 0.875, 0.375}[y&1<<1|x&1] }
