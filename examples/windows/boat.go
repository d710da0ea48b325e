package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Boat paints the ferry on its way across its entity's box.
type Boat struct{}

func (Boat) System() BoatSystem { return BoatSystem{} }

type BoatSystem struct {
	ect.System[Boat]
	Voyage validation.Ancestor[*VoyageSystem]
}

func (s *BoatSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	const margin = 40
	swell := func(x float64) float64 { return box.Min.Y + 10 + 3*math.Sin(x/14+float64(s.World().Tick())/12) }
	x := box.Min.X + margin + (box.W()-2*margin)*min(s.Voyage.Get().Progress.Get(), 1)
	c.Save()
	c.Transform(pixel.IM.Rotated(pixel.ZV, (swell(x+20)-swell(x-20))/80).Moved(pixel.V(x, box.Min.Y+12)))
	c.FillPolygon([]pixel.Vec{{X: 2, Y: 20}, {X: 30, Y: 20}, {X: 2, Y: 62}}, 0xeceff7ff)
	c.FillPolygon([]pixel.Vec{{X: -24, Y: 20}, {X: -2, Y: 20}, {X: -2, Y: 54}}, 0xffd978ff)
	c.FillPolygon([]pixel.Vec{{X: -22}, {X: 22}, {X: 36, Y: 16}, {X: -32, Y: 16}}, 0xf08a4bff)
	c.Restore()
	var wave []pixel.Vec
	for x := box.Min.X + 3; x < box.Max.X; x += 4 {
		wave = append(wave, pixel.V(x, swell(x)))
	}
	c.Polyline(wave, 4, 0x6cc0d6ff)
}
