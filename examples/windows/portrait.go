package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Portrait paints the passport's picture, and a spinner until there is one.
type Portrait struct{}

func (Portrait) System() PortraitSystem { return PortraitSystem{} }

type PortraitSystem struct {
	ect.System[Portrait]
	Passport validation.Ancestor[*PassportSystem]
}

func (s *PortraitSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	at, radius, profile := box.Center(), box.W()/2, s.Passport.Get().Profile
	c.FillCircle(at, radius, 0x141824ff)
	switch {
	case profile.Color != 0:
		drawFace(c, at, radius*0.72, profile.Color)
	case profile.Motto != "":
		drawFace(c, at, radius*0.72, 0x59627aff)
	default:
		const dots = 8
		for i := range dots {
			age := (int(s.World().Tick()/5) + dots - i) % dots
			c.FillCircle(at.Add(pixel.Unit(-2*math.Pi*float64(i)/dots).Scaled(radius/2)), 3, render.White.Fade(1-float64(age)/dots))
		}
	}
}

func drawFace(c *render.Canvas, at pixel.Vec, radius float64, color render.Color) {
	const ink = 0x1c2233ff
	point := func(x, y float64) pixel.Vec { return at.Add(pixel.V(x, y).Scaled(radius)) }
	c.FillCircle(at, radius, color)
	c.FillCircle(point(-0.34, 0.14), radius*0.12, ink)
	c.FillCircle(point(0.34, 0.14), radius*0.12, ink)
	c.Polyline([]pixel.Vec{point(-0.3, -0.26), point(-0.12, -0.4), point(0.12, -0.4), point(0.3, -0.26)}, radius*0.1, ink)
}
