package software

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// painter gives the colours of a call's triangles. It does what fragment.glsl of package gl does.
type painter struct {
	pass   *gfx.Pass
	call   *gfx.Call
	effect gfx.Effect

	// The current triangle. Each triple is a value at its first corner, and the ways from there to the other two.
	first      *gfx.Vertex
	x, y, u, v [3]float64
	colors     [3]rgba
	flat       bool // it has one colour
	color      rgba // at the current pixel
	flash      rgba
	corner     pixel.Vec // of the figure or the frame, in u and v
	side, size pixel.Vec // its size in u and v, and a shader's SIZE
}

func newPainter(p *gfx.Pass, c *gfx.Call) painter {
	paint := painter{pass: p, call: c}
	if c.Shader != nil {
		paint.effect = c.Shader.Effect
	}
	return paint
}

func (p *painter) begin(v [3]*gfx.Vertex) {
	a, b, c := v[0], v[1], v[2]
	ways := func(a, b, c float32) [3]float64 {
		return [3]float64{float64(a), float64(b) - float64(a), float64(c) - float64(a)}
	}
	p.first, p.x, p.y, p.u, p.v = a, ways(a.X, b.X, c.X), ways(a.Y, b.Y, c.Y), ways(a.U, b.U, c.U), ways(a.V, b.V, c.V)
	for i, corner := range v {
		k := corner.Color
		p.colors[i] = rgba{float32(k[0]), float32(k[1]), float32(k[2]), float32(k[3])}.scaled(1.0 / 65535)
	}
	p.color, p.flat = p.colors[0], a.Color == b.Color && b.Color == c.Color
	p.colors[1], p.colors[2] = p.colors[1].plus(p.color.scaled(-1)), p.colors[2].plus(p.color.scaled(-1))
	p.flash = rgba{float32(a.Flash[0]), float32(a.Flash[1]), float32(a.Flash[2]), float32(a.Flash[3])}.scaled(1.0 / 255)
	if p.effect == 0 {
		return
	}
	p.corner = pixel.V(float64(a.Params[0]), float64(a.Params[1]))
	p.side = pixel.V(float64(a.Params[2]), float64(a.Params[3])).Sub(p.corner)
	if !a.Kind.Samples() {
		p.corner, p.side = p.corner.Scaled(-gfx.ParamUnit), p.corner.Scaled(2*gfx.ParamUnit)
	}
	p.side = pixel.V(max(p.side.X, gfx.ParamUnit), max(p.side.Y, gfx.ParamUnit))
	if s := &p.call.Slices; s.IsSet() {
		p.side = pixel.V(float64(s.X.Length), float64(s.Y.Length))
	}
	p.size = p.side
	if a.Kind != gfx.Picture {
		p.size = p.side.Scaled(1 / float64(p.pass.Scale))
	}
}

// at returns the colour where the second and third corner weigh wb and wc.
func (p *painter) at(wb, wc float64) (paint rgba) {
	if !p.flat {
		p.color = p.colors[0].plus(p.colors[1].scaled(float32(wb))).plus(p.colors[2].scaled(float32(wc)))
	}
	u, v := p.u[0]+p.u[1]*wb+p.u[2]*wc, p.v[0]+p.v[1]*wb+p.v[2]*wc
	switch {
	case p.first.Kind == gfx.Light:
		return p.color.times(p.shine(u, v))
	case p.effect != 0:
		paint = p.shade(pixel.V((u-p.corner.X)/p.side.X, (v-p.corner.Y)/p.side.Y))
	default:
		paint = p.paint(u, v)
	}
	if lights := p.pass.Lights; p.pass.IsLit(p.call) && !p.first.Unlit {
		x, y, area := p.x[0]+p.x[1]*wb+p.x[2]*wc, p.y[0]+p.y[1]*wb+p.y[2]*wc, &p.pass.LightArea
		light := sample(lights, (x-area.Min.X)/area.W()*float64(lights.Width), (y-area.Min.Y)/area.H()*float64(lights.Height), true)
		paint = p.lit(paint, light.scaled(1/gfx.FullLight).opaque())
	}
	if p.first.Additive {
		paint.a = 0
	}
	return paint
}

// lit multiplies a colour by a light, but for the share of it that is the flash, which shines by itself.
func (p *painter) lit(paint, light rgba) rgba {
	if p.flash.a == 0 {
		return paint.times(light)
	}
	flash := p.flash.scaled(p.flash.a * paint.a)
	flash = rgba{min(flash.r, paint.r), min(flash.g, paint.g), min(flash.b, paint.b), 0}
	return paint.plus(flash.scaled(-1)).times(light).plus(flash)
}

func (p *painter) paint(u, v float64) rgba {
	paint := p.color
	switch first := p.first; {
	case first.Kind == gfx.Plain:
	case !first.Kind.Samples():
		paint = paint.scaled(Coverage(first.Kind, first.Params, u, v))
	case first.Intensity == 255:
		paint = paint.times(p.texel(u, v))
	default:
		paint = paint.times(rgba{1, 1, 1, 1}.mix(p.texel(u, v), float32(first.Intensity)/255))
	}
	if p.flash.a > 0 {
		paint = paint.towards(p.flash)
	}
	return paint
}

// Coverage returns how much of a [gfx.Box] or a [gfx.Glow] there is at a place.
func Coverage(kind gfx.Kind, params [4]uint16, u, v float64) float32 {
	halfWidth, halfHeight := float64(params[0])*gfx.ParamUnit, float64(params[1])*gfx.ParamUnit
	if kind == gfx.Glow {
		return saturate(float32(1 - math.Sqrt(u*u+v*v)/halfWidth))
	}
	radius, border := float64(params[2])*gfx.ParamUnit, float64(params[3])*gfx.ParamUnit
	x, y := math.Abs(u)-halfWidth+radius, math.Abs(v)-halfHeight+radius
	outside := max(x, y) - radius
	if x > 0 && y > 0 {
		outside = math.Sqrt(x*x+y*y) - radius
	}
	if border > 0 {
		return saturate(float32(0.5-outside)) - saturate(float32(0.5-outside-border))
	}
	return saturate(float32(0.5 - outside))
}

// texel samples the call's texture, which is transparent outside.
func (p *painter) texel(u, v float64) rgba {
	t := p.call.Texture
	if t == nil {
		return rgba{}
	}
	if s := &p.call.Slices; s.IsSet() {
		if u < 0 || v < 0 || u > float64(s.X.Length) || v > float64(s.Y.Length) {
			return rgba{}
		}
		u, v = slice(&s.X, u), slice(&s.Y, float64(s.Y.Length)-v)
	}
	width, height := float64(t.Width), float64(t.Height)
	switch {
	case !p.call.Smooth && u >= 0 && v >= 0 && u < width && v < height:
		return sample(t, u, v, false)
	case p.call.Smooth && u > -0.5 && v > -0.5 && u < width+0.5 && v < height+0.5:
		return sample(t, u, v, true).scaled(saturate(float32(min(u, width-u)+0.5)) * saturate(float32(min(v, height-v)+0.5)))
	}
	return rgba{}
}

// slice returns the texel that shows at a place along a figure's side. It stays half a texel inside its slice, so that no neighbour bleeds in.
func slice(c *gfx.Cuts, at float64) float64 {
	part, start, end := 1, float64(c.MiddleStart), float64(c.MiddleEnd)
	switch {
	case at < start:
		part, start, end = 0, 0, start
	case at >= end && c.MiddleEnd < c.Length:
		part, start, end = 2, end, float64(c.Length)
	case c.Period > 0:
		at, start, end = math.Mod(at-start, float64(c.Period)), 0, float64(c.Period)
	}
	first, last := float64(c.Texels[part]), float64(c.Texels[part+1])
	middle, reach := (first+last)/2, max(math.Abs(last-first)/2-0.5, 0)
	return pixel.Clamp(first+(last-first)*(at-start)/max(end-start, 1e-6), middle-reach, middle+reach)
}

// shine returns how much of a light there is at a place, with no alpha.
func (p *painter) shine(u, v float64) rgba {
	params, squared, share := &p.first.Params, u*u+v*v, float32(1)
	if params[2] > 0 {
		share = smoothstep(float64(params[1]), float64(params[2]), (u/max(math.Sqrt(squared), 1e-6)+1)*32767.5)
	}
	if t := p.call.Texture; t != nil && p.first.Intensity > 0 {
		return p.texel((u+1)/2*float64(t.Width), (v+1)/2*float64(t.Height)).times(rgba{share, share, share, 0})
	}
	if squared >= 1 {
		return rgba{}
	}
	share *= float32(math.Pow(1-squared, float64(params[0])*gfx.ParamUnit))
	return rgba{share, share, share, 0}
}

// source is what would be drawn with no shader, at a place from 0 to 1 across the figure or the frame.
func (p *painter) source(uv pixel.Vec) rgba {
	at := p.corner.Add(uv.ScaledXY(p.side))
	switch kind := p.first.Kind; {
	case kind == gfx.Layer:
		return p.paint(pixel.Clamp(at.X, 0.5, p.side.X-0.5), pixel.Clamp(at.Y, 0.5, p.side.Y-0.5))
	case kind.Samples() && !pixel.R(0, 0, 1, 1).Contains(uv):
		return rgba{}
	}
	return p.paint(at.X, at.Y)
}
