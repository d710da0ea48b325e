package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Minimap marks the players on the Chart beside it, and rests while anything covers its window.
type Minimap struct{}

func (Minimap) System() MinimapSystem { return MinimapSystem{} }

type MinimapSystem struct {
	ect.System[Minimap]
	ui.WhileFocused
	Chart   validation.Sibling[*ChartSystem]
	Caption scenerefs.Ref[*ui.LabelSystem]
}

func (s *MinimapSystem) OnBlur()  { s.Caption.Get().Text = "Map at rest" }
func (s *MinimapSystem) OnFocus() { s.Caption.Get().Text = s.Caption.Get().Component().Text }

func (s *MinimapSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	view := s.Chart.Get().view(box)
	for player := range ect.All[*PlayerSystem](s.World()) {
		at := view.Project(player.Body.Get().Position)
		c.FillCircle(at, 5, 0x1c2233ff)
		c.FillCircle(at, 3.5, player.Component().Color)
	}
}
