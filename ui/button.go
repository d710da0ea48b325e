package ui

import (
	"cmp"
	"math"

	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/internal/messages"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui/internal/layout"
)

// Button is clicked with the mouse, or with Enter, Space or a gamepad's A while it has the focus. For an icon, leave the
// text empty and give its entity children.
type Button struct {
	Text    string `help:"what it says"`
	Message string `help:"in place of text: the name of a message in the lang files"`
	// Args is a pointer so that the component stays comparable.
	Args     *lang.Args   `help:"the message's arguments; Count picks the plural form"`
	Style    ButtonStyle  `help:"normal, primary, danger or flat"`
	Align    render.Align `help:"of its text: left, center or right"`
	Selected bool         `help:"drawn as the chosen one of several"`
	Locked   bool         `help:"dimmed, and cannot be clicked"`
}

// System returns the state in which a Button starts.
func (b Button) System() ButtonSystem {
	return ButtonSystem{Button: b, phrased: phrased{messages.Of(b.Args)}}
}

// ButtonSystem runs a [Button].
type ButtonSystem struct {
	controlBase[Button]
	Button
	phrased
	// Clicked is executed when the mouse's button comes up over it, or when a key goes down.
	Clicked actions.Action[struct{}]

	shaped render.Text `ect:"-"`
}

// SetText shows a text in place of any message. It is there for connections and [Bind].
func (s *ButtonSystem) SetText(text string) { s.Text, s.Message = text, "" }

// SetLocked is there for connections and [Bind].
func (s *ButtonSystem) SetLocked(locked bool) { s.Locked = locked }

func (s *ButtonSystem) isUsable() bool { return !s.Locked }

func (s *ButtonSystem) handle(n *node, e *ControlEvent) bool {
	if !e.activates(n) {
		return false
	}
	s.Clicked.Execute(struct{}{})
	return true
}

func (*ButtonSystem) configure(n *node) {
	if !n.hasPadding {
		n.Padding = n.theme.inset() / 2
	}
	if !n.hasFlow {
		n.Flow.Across, n.Flow.Along = layout.Center, layout.Center
	}
}

func (s *ButtonSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	if a == layout.Y {
		height := max(n.theme.ControlHeight, math.Ceil(s.shaped.Size().Y+n.theme.inset()/2))
		return height, height
	}
	s.shaped.Set(s.text(), render.TextStyle{Font: n.theme.textStyle().Font, Size: n.theme.TextSize, Align: s.Align})
	width := textWidth(&s.shaped)
	return max(width+3*n.theme.inset(), n.theme.ControlHeight), width + n.theme.inset()
}

func (s *ButtonSystem) paint(n *node, c *render.Canvas) {
	theme := n.theme
	var fill render.Color
	ink := theme.AccentText
	switch {
	case s.Selected || s.Style == ButtonPrimary:
		fill = theme.Accent
	case s.Style == ButtonDanger:
		fill = theme.Danger
	default:
		ink = theme.Text
	}
	n.fadeIfLocked(c)
	switch {
	case s.Style == ButtonFlat && fill == 0:
		if n.isHovered() {
			c.FillRoundRect(n.rect, theme.Radius, theme.Text.Fade(0.09))
		}
	case theme.ButtonSkin.paint(c, n.rect, n.hoverColor(cmp.Or(fill, render.White))):
		if n.isHovered() && !s.grip.Held {
			c.Save()
			c.SetAdditive(true)
			theme.ButtonSkin.paint(c, n.rect, render.White.Fade(0.15))
			c.Restore()
		}
	default:
		c.FillRoundRect(n.rect, theme.Radius, n.hoverColor(cmp.Or(fill, theme.Control)))
	}
	n.paintRing(c, n.rect, theme.Radius)
	r := n.rect
	inset := clamp((r.W()-textWidth(&s.shaped))/2, theme.inset()/2, theme.inset())
	r.Min.X, r.Max.X = r.Min.X+inset, r.Max.X-inset
	paintText(c, &s.shaped, r, s.Align, ink)
	c.Restore()
}

// ButtonStyle picks a [Button]'s colours from the theme.
type ButtonStyle uint8

// The styles of a button. A flat one has no background until the pointer is over it.
const (
	ButtonNormal ButtonStyle = iota
	ButtonPrimary
	ButtonDanger
	ButtonFlat
)

const buttonStyleNames enumNames = "normal primary danger flat"

// String returns the name that files use.
func (s ButtonStyle) String() string { return buttonStyleNames.name(uint8(s)) }

// MarshalText returns the name that files use.
func (s ButtonStyle) MarshalText() ([]byte, error) { return buttonStyleNames.marshal(uint8(s)) }

// UnmarshalText reads a name, whatever its case.
func (s *ButtonStyle) UnmarshalText(text []byte) error {
	return buttonStyleNames.unmarshal((*uint8)(s), text, "a style of button")
}

func (s *ButtonSystem) text() string { return s.phrase.Say(s.World(), s.Message, s.Text) }
