package ui

import (
	"math"

	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/internal/messages"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui/internal/layout"
)

// Checkbox is a box to tick, with text beside it.
type Checkbox struct {
	Text    string `help:"what it says"`
	Message string `help:"in place of text: the name of a message in the lang files"`
	// Args is a pointer so that the component stays comparable.
	Args    *lang.Args `help:"the message's arguments; Count picks the plural form"`
	Checked bool       `help:"whether it is ticked"`
	Locked  bool       `help:"dimmed, and cannot be changed"`
}

// System returns the state in which a Checkbox starts.
func (c Checkbox) System() CheckboxSystem {
	return CheckboxSystem{Checkbox: c, phrased: phrased{messages.Of(c.Args)}}
}

// CheckboxSystem runs a [Checkbox].
type CheckboxSystem struct {
	controlBase[Checkbox]
	Checkbox
	phrased
	// Changed is executed when the player changes it, and not when the game does.
	Changed actions.Action[bool]

	shaped render.Text `ect:"-"`
}

// SetChecked is there for connections and [Bind].
func (s *CheckboxSystem) SetChecked(checked bool) { s.Checked = checked }

func (s *CheckboxSystem) isUsable() bool { return !s.Locked }

func (s *CheckboxSystem) handle(n *node, e *ControlEvent) bool {
	if !e.activates(n) {
		return false
	}
	s.Checked = !s.Checked
	s.Changed.Execute(s.Checked)
	return true
}

func checkboxSide(theme *Theme) float64 { return 2 * math.Round(theme.TextSize*0.68) }

func (s *CheckboxSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	if a == layout.Y {
		height := max(n.theme.ControlHeight*0.8, checkboxSide(n.theme), math.Ceil(s.shaped.Size().Y))
		return height, height
	}
	s.shaped.Set(s.text(), n.theme.textStyle())
	width := checkboxSide(n.theme)
	if s.text() != "" {
		width += n.theme.inset() + textWidth(&s.shaped)
	}
	return width, width
}

func (s *CheckboxSystem) paint(n *node, c *render.Canvas) {
	theme, side, r := n.theme, checkboxSide(n.theme), n.rect
	at := pixel.V(r.Min.X+side/2, math.Round(r.Center().Y))
	box, radius := centered(at, pixel.V(side, side)), min(theme.Radius, side/4)
	n.fadeIfLocked(c)
	if s.Checked {
		c.FillRoundRect(box, radius, n.hoverColor(theme.Accent))
		point := func(x, y float64) pixel.Vec { return at.Add(pixel.V(x, y).Scaled(side)) }
		c.Polyline([]pixel.Vec{point(-0.24, 0), point(-0.07, -0.17), point(0.25, 0.18)}, side/9, theme.AccentText)
	} else {
		c.FillRoundRect(box, radius, n.hoverColor(theme.Field))
		c.StrokeRoundRect(box, radius, 1.5, theme.Border.Lerp(theme.Muted, 0.4))
	}
	n.paintRing(c, box, radius)
	r.Min.X += side + theme.inset()
	if s.text() != "" {
		paintText(c, &s.shaped, r, render.AlignLeft, theme.Text)
	}
	c.Restore()
}

func (s *CheckboxSystem) text() string { return s.phrase.Say(s.World(), s.Message, s.Text) }
