package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
)

// Kit paints an icon for each upgrade that the hero has, with a pip for each rank.
type Kit struct {
	Icons prefab.Asset[render.Image] `help:"a row of square icons"`
	Back  render.Color               `help:"behind each icon"`
	Pip   render.Color               `help:"of the ranks"`
}

func (Kit) System() KitSystem { return KitSystem{} }

type KitSystem struct {
	ect.System[Kit]
	Hero scenerefs.Entity `ect:"late"`
}

func (s *KitSystem) OnPaint(c *render.Canvas, box pixel.Rect) {
	kit, corner := s.Component(), box.Min
	icons := kit.Icons.Get()
	sheet := render.Sheet{Size: pixel.V(icons.Bounds().H(), icons.Bounds().H())}
	for upgrade := range ect.Under[*UpgradeSystem](s.Hero.Get()) {
		if upgrade.Rank == 0 {
			continue
		}
		c.FillRoundRect(pixel.R(0, 0, 40, 48).Moved(corner), 4, kit.Back)
		c.Image(icons, sheet.Frame(icons, upgrade.Component().Icon), pixel.R(4, 12, 36, 44).Moved(corner), render.White)
		for i := range upgrade.Rank {
			c.FillRect(pixel.R(3, 4, 8, 8).Moved(corner.Add(pixel.V(7*float64(i), 0))), kit.Pip)
		}
		corner.X += 44
	}
}
