package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Minimap paints the island and its players, and rests while anything covers its window.
type Minimap struct{}

func (Minimap) System() MinimapSystem { return MinimapSystem{} }

type MinimapSystem struct {
	ect.System[Minimap]
	ui.WhileFocused
	Island  scenerefs.Ref[*IslandSystem]
	Caption scenerefs.Ref[*ui.LabelSystem]
}

func (s *MinimapSystem) OnBlur()  { s.Caption.Get().Text = "Map at rest" }
func (s *MinimapSystem) OnFocus() { s.Caption.Get().Text = s.Caption.Get().Component().Text }

func (s *MinimapSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	island := s.Island.Get()
	scale := box.W() / (2.7 * island.Component().Radius)
	c.Transform(pixel.IM.Scaled(pixel.ZV, scale).Moved(box.Center().Add(pixel.V(0, 9))))
	island.drawLand(c)
	for player := range ect.All[*PlayerSystem](s.World()) {
		at := player.Body.Get().Position
		c.FillCircle(at, 5/scale, 0x1c2233ff)
		c.FillCircle(at, 3.5/scale, player.Component().Color)
	}
}
