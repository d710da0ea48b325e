package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// The colours that several things share.
const (
	night render.Color = 0x171223ff
	magic render.Color = 0xc9a8ffff
	flame render.Color = 0xff9b3dff
	tonic render.Color = 0xf0457eff
)

// Scenery draws the sky and the back wall of the cave.
type Scenery struct{}

func (Scenery) System() ScenerySystem { return ScenerySystem{} }

type ScenerySystem struct{ ect.System[Scenery] }

func (s *ScenerySystem) OnDraw(c *render.Canvas) {
	const ground = caveTop - side
	screen := c.Screen()
	c.SetZ(-1)
	c.FillGradient(pixel.R(0, ground, screen.W(), screen.H()), 0xffd9a0ff, 0x4a78b8ff)
	c.FillRadial(pixel.V(800, ground+34), 70, 0xfff3c4c0, 0xfff3c400)
	c.FillCircle(pixel.V(800, ground+34), 19, 0xfff8dcff)
	for ridge, color := range []render.Color{0x8f9fb8ff, 0x62879aff} {
		hills, r := []pixel.Vec{{X: screen.W(), Y: ground}, {Y: ground}}, float64(ridge)
		for x := 0.0; x < screen.W()+12; x += 12 {
			hills = append(hills, pixel.V(x, ground+28-12*r+(11-3*r)*math.Sin(x/70+3*r)+4*math.Sin(x/29+r)))
		}
		c.FillPolygon(hills, color)
	}
	for i := range 16 {
		tree := Cell{i, 0}
		x, height := float64(i*62)+24*tree.scatter(0), 27+8*tree.scatter(1)
		c.FillPolygon([]pixel.Vec{{X: x - 10, Y: ground}, {X: x + 10, Y: ground}, {X: x, Y: ground + height}}, 0x3c6b6dff)
	}
	c.FillGradient(pixel.R(0, 0, screen.W(), ground), night, 0x3a2426ff)
}
