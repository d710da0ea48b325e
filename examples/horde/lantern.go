package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Lantern draws the night: a warm light round its Transform, and darkness farther off, which lifts before dawn.
type Lantern struct {
	Radius float64      `min:"0" help:"pixels to where it is darkest"`
	Light  render.Color `help:"added to the ground at the centre"`
	Dark   render.Color `help:"laid over all at the radius"`
	Dawn   render.Color `help:"what the dark turns into"`
}

func (Lantern) System() LanternSystem { return LanternSystem{} }

type LanternSystem struct {
	ect.System[Lantern]
	Transform validation.Sibling[*builtin.TransformSystem]
	Night     validation.OptionalAncestor[*NightSystem]

	motion builtin.Motion `ect:"-"`
}

func (s *LanternSystem) OnDraw(c *render.Canvas) {
	const sunrise = 25 // seconds
	lantern, tick := s.Component(), float64(s.World().Tick())
	dark := lantern.Dark
	if night, ok := s.Night.Get(); ok {
		dark = lantern.Dawn.Lerp(dark, min(1, night.Left()/sunrise))
	}
	c.Transform(s.motion.Matrix(c, s.Transform.Get()))
	c.SetZ(zDark)
	c.FillRadial(pixel.ZV, lantern.Radius, dark.Fade(0), dark)
	c.StrokeCircle(pixel.ZV, 3*lantern.Radius, 2*lantern.Radius, dark)

	flicker := 1 + 0.03*math.Sin(tick/5) + 0.02*math.Sin(tick/13)
	c.SetZ(zLight)
	c.SetAdditive(true)
	c.FillRadial(pixel.ZV, lantern.Radius/3.5*flicker, lantern.Light, lantern.Light.Fade(0))
}
