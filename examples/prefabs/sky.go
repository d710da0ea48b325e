package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Sky fills the screen with a dusk.
type Sky struct {
	Horizon render.Color `help:"colour at the bottom"`
	Zenith  render.Color `help:"colour at the top"`
}

func (Sky) System() SkySystem { return SkySystem{} }

type SkySystem struct{ ect.System[Sky] }

func (s *SkySystem) OnDraw(c *render.Canvas) {
	sky := s.Component()
	c.FillGradient(c.Screen(), sky.Horizon, sky.Zenith)
	c.FillRadial(pixel.V(c.Screen().Center().X, 130), 420, sky.Horizon.Lerp(render.White, 0.3).Fade(0.6), render.Transparent)
}
