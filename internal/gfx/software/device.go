// Package software is a device in memory. It follows OpenGL's rules for coverage, sampling and blending, so it gives a window's
// picture with no display. It runs Trellis's own shaders, and draws without a user's.
package software

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// Device implements [gfx.Device].
type Device struct{ image *image.RGBA }

// NewScreen returns a transparent screen of a size in pixels. Its Read returns its own pixels, which further drawing changes.
func NewScreen(width, height int) *gfx.Screen {
	screen := gfx.NewScreen(&Device{image.NewRGBA(image.Rect(0, 0, width, height))})
	screen.Resize(width, height)
	return screen
}

// Read implements [gfx.Device].
func (d *Device) Read() *image.RGBA { return d.image }

// surface is the pixels of a target. Its bottom row starts at first, and each next one a stride further.
type surface struct {
	pix           []byte
	first, stride int
	size          pixel.Vec
}

// Draw implements [gfx.Device].
func (d *Device) Draw(f *gfx.Frame) {
	for i := range f.Passes {
		p := &f.Passes[i]
		s := d.surface(p.Target)
		if p.Clear {
			s.clear(p.Background)
		}
		for j := range p.Calls {
			c := &p.Calls[j]
			if c.Shader != nil && c.Shader.Effect == 0 && f.Report != nil {
				f.Report(c.Shader, fmt.Errorf("%s: a picture made without a window is drawn without this shader", c.Shader.Name))
			}
			paint := newPainter(p, c)
			for t := f.Indices[c.First:][:c.Count]; len(t) >= 3; t = t[3:] {
				s.rasterize([3]*gfx.Vertex{&f.Vertices[t[0]], &f.Vertices[t[1]], &f.Vertices[t[2]]}, &paint)
			}
		}
	}
}

func (d *Device) surface(t *gfx.Texture) surface {
	if t == nil {
		size := d.image.Rect.Size()
		return surface{d.image.Pix, (size.Y - 1) * d.image.Stride, -d.image.Stride, pixel.V(float64(size.X), float64(size.Y))}
	}
	if len(t.Pix) != t.Width*t.Height {
		t.Pix = make([]color.RGBA, t.Width*t.Height)
	}
	return surface{gfx.Bytes(t.Pix), 0, 4 * t.Width, t.Bounds().Max}
}

func (s *surface) clear(c pixel.RGBA) {
	done := copy(s.pix, []byte{toByte(float32(c.R * 255)), toByte(float32(c.G * 255)), toByte(float32(c.B * 255)), toByte(float32(c.A * 255))})
	for done < len(s.pix) {
		done += copy(s.pix[done:], s.pix[:done])
	}
}

// rasterize blends in every pixel whose centre the triangle covers. A centre on an edge belongs to the
// triangle on its right, or above it.
func (s *surface) rasterize(v [3]*gfx.Vertex, paint *painter) {
	area := paint.pass.Area
	scale := pixel.V(s.size.X/area.W(), s.size.Y/area.H())
	var at [3]pixel.Vec
	for i, corner := range v { // OpenGL keeps 8 bits of a position's fraction, which also makes the sums below exact.
		at[i] = pixel.V(float64(corner.X), float64(corner.Y)).Sub(area.Min).ScaledXY(scale).Scaled(256).Map(math.RoundToEven).Scaled(1.0 / 256)
	}
	twice := turn(at[0], at[1], at[2])
	if twice < 0 {
		v[1], v[2], at[1], at[2], twice = v[2], v[1], at[2], at[1], -twice
	}
	if !(twice > 0 && twice <= math.MaxFloat64) {
		return
	}
	a, b, c := at[0], at[1], at[2]
	paint.begin(v)
	stepB, stepC := (c.Y-a.Y)/twice, (a.Y-b.Y)/twice
	for y, top := max(0, math.Ceil(min(a.Y, b.Y, c.Y)-0.5))+0.5, min(s.size.Y, max(a.Y, b.Y, c.Y)); y < top; y++ {
		left, right := 0.0, s.size.X
		for _, edge := range [3][2]pixel.Vec{{a, b}, {b, c}, {c, a}} {
			if p, q := edge[0], edge[1]; p.Y > q.Y {
				left = max(left, crossing(q, p, y))
			} else if p.Y < q.Y {
				right = min(right, crossing(p, q, y))
			}
		}
		if left >= right {
			continue
		}
		centre := pixel.V(left+0.5, y)
		wb, wc := turn(c, a, centre)/twice, turn(a, b, centre)/twice
		row := s.pix[s.first+int(y)*s.stride:][4*int(left) : 4*int(right)]
		for ; len(row) >= 4; row, wb, wc = row[4:], wb+stepB, wc+stepC {
			blend((*[4]uint8)(row), paint.at(wb, wc), paint.call.Blend)
		}
	}
}

// turn is positive when c lies to the left of the line from a to b.
func turn(a, b, c pixel.Vec) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// crossing returns the first column whose centre is on or right of the rising edge at height y.
func crossing(low, high pixel.Vec, y float64) float64 {
	return math.Ceil(low.X + (high.X-low.X)*(y-low.Y)/(high.Y-low.Y) - 0.5)
}

func blend(dst *[4]uint8, src rgba, mode gfx.Blend) {
	src = rgba{saturate(src.r), saturate(src.g), saturate(src.b), saturate(src.a)}
	below := rgba{float32(dst[0]), float32(dst[1]), float32(dst[2]), float32(dst[3])}
	var out rgba
	switch mode {
	case gfx.BlendOver:
		out = src.scaled(255).plus(below.scaled(1 - src.a))
	case gfx.BlendMultiply:
		out = below.times(src).plus(below.scaled(1 - src.a))
		out.a = below.a
	case gfx.BlendScreen:
		out = src.scaled(255).plus(below.times(rgba{1 - src.r, 1 - src.g, 1 - src.b, 0}))
		out.a = below.a
	case gfx.BlendLight:
		out = src.scaled(255 - below.a).plus(below)
		out.a = src.a * 255
	}
	dst[0], dst[1], dst[2], dst[3] = toByte(out.r), toByte(out.g), toByte(out.b), toByte(out.a)
}

func toByte(x float32) uint8 { return uint8(min(max(int32(x+0.5), 0), 255)) }
