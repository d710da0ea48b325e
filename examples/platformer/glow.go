package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Glow draws a flickering light around its Transform.
type Glow struct {
	Color  render.Color `help:"the light that is added at the centre"`
	Radius float64      `min:"0" help:"pixels"`
	Offset pixel.Vec    `help:"from the Transform to the centre"`
}

func (Glow) System() GlowSystem { return GlowSystem{} }

type GlowSystem struct {
	ect.System[Glow]
	Transform validation.Sibling[*builtin.TransformSystem]
}

func (s *GlowSystem) OnDraw(c *render.Canvas) {
	glow, tick := s.Component(), float64(s.World().Tick())
	flicker := 1 + 0.04*math.Sin(tick/5) + 0.03*math.Sin(tick/13)
	c.SetAdditive(true)
	c.SetZ(0.25) // over the map, and under those who move
	c.FillRadial(s.Transform.Get().WorldPosition().Add(glow.Offset), glow.Radius*flicker, glow.Color, glow.Color.Fade(0))
}
