package software

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// shade runs the call's effect. Each is the twin of a file in gfx's folder effects, and takes its uniforms in that file's order.
func (p *painter) shade(uv pixel.Vec) rgba {
	switch p.effect {
	case gfx.Outline:
		return p.outline(uv, p.number(0), p.rgba(1))
	case gfx.Dissolve:
		return p.dissolve(uv, p.number(0), p.number(1), p.number(2), p.rgba(3))
	case gfx.Vignette:
		return p.vignette(uv, p.number(0), p.number(1), p.rgba(2))
	case gfx.Bloom:
		return p.bloom(uv, float32(p.number(0)), p.call.Values[3].Texture)
	case gfx.Bright:
		return p.bright(uv, p.vec(0), float32(p.number(1)))
	}
	return p.blur(uv, p.vec(0))
}

func (p *painter) number(i int) float64 { return float64(p.call.Values[i].Numbers[0]) }

func (p *painter) vec(i int) pixel.Vec {
	return pixel.V(p.number(i), float64(p.call.Values[i].Numbers[1]))
}

func (p *painter) rgba(i int) rgba {
	n := &p.call.Values[i].Numbers
	return rgba{n[0], n[1], n[2], n[3]}
}

func (p *painter) outline(uv pixel.Vec, width float64, color rgba) rgba {
	var near float32
	for i := range 9 {
		way := pixel.V(float64(i%3-1), float64(i/3-1))
		if way.X*way.Y != 0 {
			way = way.Scaled(math.Sqrt2 / 2)
		}
		near = max(near, p.source(uv.Add(pixel.V(way.X*width/p.size.X, way.Y*width/p.size.Y))).a)
	}
	own := p.source(uv)
	return own.plus(color.opaque().scaled(color.a * (near - own.a)))
}

func (p *painter) dissolve(uv pixel.Vec, amount, grain, edge float64, color rgba) rgba {
	at := uv.ScaledXY(p.size).Floor().Add(pixel.V(0.5, 0.5)).Scaled(1 / max(grain, 1))
	cell, part := at.Floor(), at.Sub(at.Floor())
	corner := func(x, y float64) float64 {
		h := uint32(int32(cell.X+x)+4096)*2654435761 ^ uint32(int32(cell.Y+y)+4096)*2246822519
		h = (h ^ h>>15) * 3266489917
		return (float64(h>>16) + 0.5) / 65536
	}
	row := func(y float64) float64 { return corner(0, y)*(1-part.X) + corner(1, y)*part.X }
	switch left := row(0)*(1-part.Y) + row(1)*part.Y + edge - amount*(1+edge); {
	case left <= 0:
		return rgba{}
	case left < edge:
		return p.source(uv).towards(color)
	}
	return p.source(uv)
}

func (p *painter) vignette(uv pixel.Vec, amount, radius float64, color rgba) rgba {
	x, y := uv.X-0.5, uv.Y-0.5
	color.a = saturate(float32(amount) * color.a * smoothstep(min(radius, 0.99), 1, math.Sqrt(2*(x*x+y*y))))
	if p.first.Kind == gfx.Layer {
		return p.source(uv).mix(color.opaque(), color.a)
	}
	return p.source(uv).towards(color)
}

func (p *painter) bloom(uv pixel.Vec, amount float32, glow *gfx.Texture) rgba {
	if glow == nil {
		return p.source(uv)
	}
	return p.source(uv).plus(sample(glow, uv.X*float64(glow.Width), uv.Y*float64(glow.Height), true).times(rgba{amount, amount, amount, 0}))
}

func (p *painter) bright(uv, texel pixel.Vec, threshold float32) (sum rgba) {
	for i := range 9 {
		tap := p.source(uv.Add(texel.ScaledXY(pixel.V(float64(i%3-1)/3, float64(i/3-1)/3))))
		sum = sum.plus(tap.scaled(saturate((max(tap.r, tap.g, tap.b) - threshold) / max(1-threshold, 0.01))))
	}
	sum.a = 0
	return sum.scaled(1.0 / 9)
}

func (p *painter) blur(uv, texel pixel.Vec) (sum rgba) {
	for i := -6; i <= 6; i++ {
		sum = sum.plus(p.source(uv.Add(texel.Scaled(float64(i)))).scaled(float32(7 - max(i, -i))))
	}
	return sum.scaled(1.0 / 49)
}
