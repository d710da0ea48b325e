package ui

import (
	"cmp"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

// Panel is a padded background for its entity's children. It keeps clicks from what is under it.
type Panel struct {
	Color  render.Color `help:"by default the theme's; it tints a skin of the panel's own"`
	Radius float64      `min:"-1" help:"of its corners; -1 is the theme's"`
	Border bool         `help:"draw its edge"`
	Skin   Skin         `help:"a nine-slice picture; by default the theme's, unless color is set"`
}

// Validate refuses a region that the skin's image does not have.
func (p Panel) Validate() error { return p.Skin.check("skin") }

// System returns the state in which a Panel starts.
func (p Panel) System() PanelSystem { return PanelSystem{Panel: p} }

// PanelSystem holds a [Panel]'s live values.
type PanelSystem struct {
	widget[Panel]
	Panel
}

func (*PanelSystem) configure(n *node) { n.solid, n.hasPanel = true, true }

func (s *PanelSystem) paint(n *node, c *render.Canvas) { s.fill(c, n.rect, n.theme) }

func (p Panel) fill(c *render.Canvas, r pixel.Rect, theme *Theme) {
	if p.Skin.paint(c, r, cmp.Or(p.Color, render.White)) || p.Color == 0 && theme.PanelSkin.paint(c, r, render.White) {
		return
	}
	radius := p.Radius
	if radius < 0 {
		radius = theme.Radius * 1.5
	}
	if r == c.Screen() {
		radius, p.Border = 0, false
	}
	c.FillRoundRect(r, radius, cmp.Or(p.Color, theme.Panel))
	if p.Border {
		c.StrokeRoundRect(r, radius, 1, theme.Border)
	}
}
