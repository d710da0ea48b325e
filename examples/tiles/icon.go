package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Icon paints an item in its entity's box.
type Icon struct{ Item Item }

// Validate refuses an unknown item.
func (i Icon) Validate() error { return i.Item.check() }

func (Icon) System() IconSystem { return IconSystem{} }

type IconSystem struct{ ect.System[Icon] }

func (s *IconSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	c.Transform(pixel.IM.Moved(box.Center()))
	s.Component().Item.draw(c)
}
