package ui

import (
	"cmp"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui/internal/layout"
)

// ProgressBar shows how much of a whole there is. Clicks pass through it.
type ProgressBar struct {
	Value float64      `help:"how much there is"`
	Max   float64      `min:"0" help:"the value that fills it"`
	Color render.Color `help:"by default the theme's accent"`
}

// System returns the state in which a ProgressBar starts.
func (p ProgressBar) System() ProgressBarSystem { return ProgressBarSystem{ProgressBar: p} }

// ProgressBarSystem holds a [ProgressBar]'s live values.
type ProgressBarSystem struct {
	widget[ProgressBar]
	ProgressBar
}

// SetValue is there for connections and [Bind].
func (s *ProgressBarSystem) SetValue(value float64) { s.Value = value }

// barLength is the width that bars, sliders and fields ask for, in heights of a control.
const barLength = 5

func (*ProgressBarSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	unit := n.theme.ControlHeight
	if a == layout.X {
		return barLength * unit, unit
	}
	return unit / 3, unit / 3
}

func (s *ProgressBarSystem) paint(n *node, c *render.Canvas) {
	paintBar(c, n.rect, n.theme, s.Value/s.Max, cmp.Or(s.Color, n.theme.Accent))
}

func paintBar(c *render.Canvas, r pixel.Rect, theme *Theme, share float64, color render.Color) {
	radius := min(theme.Radius, r.H()/2)
	c.FillRoundRect(r, radius, theme.Field)
	c.StrokeRoundRect(r, radius, 1, theme.Border)
	filled := r
	filled.Max.X = r.Min.X + r.W()*clamp(share, 0, 1)
	c.Save()
	c.Clip(filled)
	filled.Max.X = min(max(filled.Max.X, r.Min.X+2*radius), r.Max.X)
	c.FillRoundRect(filled, radius, color)
	c.Restore()
}
