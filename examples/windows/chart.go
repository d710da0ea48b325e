package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// Chart paints the island in its entity's box.
type Chart struct{}

func (Chart) System() ChartSystem { return ChartSystem{} }

type ChartSystem struct {
	ect.System[Chart]
	Island scenerefs.Ref[*IslandSystem]
}

// view maps the world into the box, and leaves room for a caption.
func (s *ChartSystem) view(box pixel.Rect) pixel.Matrix {
	scale := box.W() / (2.8 * s.Island.Get().Component().Radius)
	return pixel.IM.Scaled(pixel.ZV, scale).Moved(box.Center().Add(pixel.V(-3, 9)))
}

func (s *ChartSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	c.Transform(s.view(box))
	s.Island.Get().drawLand(c)
}
