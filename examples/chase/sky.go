package main

import (
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Sky fills the screen with a gradient.
type Sky struct {
	Horizon render.Color `help:"colour at the bottom"`
	Zenith  render.Color `help:"colour at the top"`
}

func (Sky) System() SkySystem { return SkySystem{} }

type SkySystem struct{ ect.System[Sky] }

func (s *SkySystem) OnDraw(c *render.Canvas) {
	c.FillGradient(c.Screen(), s.Component().Horizon, s.Component().Zenith)
}
