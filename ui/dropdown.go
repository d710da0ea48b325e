package ui

import (
	"fmt"
	"math"

	"github.com/trellis/trellis/internal/messages"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui/internal/layout"
)

// Dropdown picks one of several options, from a list that opens over the other widgets.
type Dropdown struct {
	Options  []string `help:"what there is to choose from"`
	Messages bool     `help:"the options are the names of messages in the lang files"`
	Selected int      `min:"-1" help:"the chosen one, counted from 0; -1 is none"`
	Locked   bool     `help:"dimmed, and cannot be changed"`
}

// Validate refuses a choice that is not among the options.
func (d Dropdown) Validate() error {
	if d.Selected >= max(len(d.Options), 1) {
		return fmt.Errorf("selected is %d, but there are %d options, counted from 0", d.Selected, len(d.Options))
	}
	return nil
}

// System returns the state in which a Dropdown starts.
func (d Dropdown) System() DropdownSystem { return DropdownSystem{Dropdown: d} }

// DropdownSystem runs a [Dropdown].
type DropdownSystem struct {
	controlBase[Dropdown]
	Dropdown
	// Changed is executed with the index when the player chooses another option, and not when the game does.
	Changed actions.Action[int]

	open          bool
	marked, first int // the option that the keys are on, and the first that shows

	shaped  []render.Text     `ect:"-"`
	phrases []messages.Phrase `ect:"-"`
}

// mostOptionsShown is how many show before the list scrolls.
const mostOptionsShown = 8

// SetSelected is there for connections and [Bind].
func (s *DropdownSystem) SetSelected(index int) { s.Selected = index }

// IsOpen reports whether the options show.
func (s *DropdownSystem) IsOpen() bool { return s.open }

// OnStop closes the list.
func (s *DropdownSystem) OnStop() {
	s.controlBase.OnStop()
	s.open = false
}

func (s *DropdownSystem) isUsable() bool { return !s.Locked }

// openDropdown returns the dropdown whose options take the surface's input, or nil.
func (s *surface) openDropdown() *DropdownSystem {
	for _, n := range s.controls {
		if dropdown, ok := n.control.(*DropdownSystem); ok && dropdown.open && dropdown.isUsable() && s.takesInput(n) {
			return dropdown
		}
	}
	return nil
}

func (s *DropdownSystem) handle(n *node, e *ControlEvent) bool {
	if s.open {
		return s.handleOpen(n, e)
	}
	if len(s.Options) == 0 || e.Intent != IntentActivate && !e.Pressed(input.MouseButtonLeft) {
		return false
	}
	s.open, s.first = true, 0
	s.mark(n, s.Selected)
	return true
}

func (s *DropdownSystem) handleOpen(n *node, e *ControlEvent) bool {
	box, shown := s.optionsBox(n)
	pointed := s.optionAt(n, e.Position)
	switch {
	case e.Kind == input.Blur, e.Intent == IntentCancel, e.Pressed(input.MouseButtonLeft) && !inside(box, e.Position):
		s.open = false
	case e.Intent == IntentNext:
		s.open = false
		return false
	case e.Released(input.MouseButtonLeft) && pointed >= 0:
		s.choose(pointed)
	case e.Intent == IntentActivate:
		s.choose(s.marked)
	case e.Kind == input.Scroll:
		s.first = int(clamp(float64(s.first)-math.Round(e.Delta.Y), 0, float64(len(s.Options)-shown)))
	case e.Intent >= IntentUp:
		s.mark(n, s.marked+map[Intent]int{IntentUp: -1, IntentDown: 1, IntentPageUp: -shown, IntentPageDown: shown}[e.Intent])
	}
	return true
}

// mark puts the keys on an option, and scrolls to it.
func (s *DropdownSystem) mark(n *node, index int) {
	_, shown := s.optionsBox(n)
	s.marked = max(min(index, len(s.Options)-1), 0)
	s.first = min(max(s.first, s.marked-shown+1), s.marked)
}

func (s *DropdownSystem) choose(index int) {
	s.open = false
	if index != s.Selected && index < len(s.Options) {
		s.Selected = index
		s.Changed.Execute(index)
	}
}

// optionsBox returns where the list lies, on the side that has room for it, and how many options it shows.
func (s *DropdownSystem) optionsBox(n *node) (box pixel.Rect, shown int) {
	r, height := n.rect, n.theme.ControlHeight
	below, above := r.Min.Y, n.surface.screen.rect.Max.Y-r.Max.Y
	shown = max(min(len(s.Options), mostOptionsShown, int(max(below, above)/height)), 1)
	height *= float64(shown)
	if height > below && above > below {
		return pixel.R(r.Min.X, r.Max.Y, r.Max.X, r.Max.Y+height), shown
	}
	return pixel.R(r.Min.X, r.Min.Y-height, r.Max.X, r.Min.Y), shown
}

// optionAt returns the index of the option at a point, or -1.
func (s *DropdownSystem) optionAt(n *node, p pixel.Vec) int {
	box, shown := s.optionsBox(n)
	if !inside(box, p) {
		return -1
	}
	return s.first + min(int((box.Max.Y-p.Y)/n.theme.ControlHeight), shown-1)
}

func (s *DropdownSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	unit := n.theme.ControlHeight
	if a == layout.Y {
		return unit, unit
	}
	if len(s.shaped) != len(s.Options) {
		s.shaped, s.phrases = make([]render.Text, len(s.Options)), make([]messages.Phrase, len(s.Options))
	}
	for i, option := range s.Options {
		if s.Messages {
			option = s.phrases[i].Say(s.World(), option, "")
		}
		s.shaped[i].Set(option, n.theme.textStyle())
		natural = max(natural, textWidth(&s.shaped[i]))
	}
	return natural + n.theme.inset() + unit, 2 * unit
}

func (s *DropdownSystem) paint(n *node, c *render.Canvas) {
	theme, r := n.theme, n.rect
	n.fadeIfLocked(c)
	c.FillRoundRect(r, theme.Radius, n.hoverColor(theme.Control))
	n.paintRing(c, r, theme.Radius)
	tip, arm := pixel.V(r.Max.X-theme.ControlHeight/2, r.Center().Y-theme.TextSize/8), theme.TextSize/4
	c.Polyline([]pixel.Vec{tip.Add(pixel.V(-arm, arm)), tip, tip.Add(pixel.V(arm, arm))}, theme.TextSize/9, theme.Text)
	r.Max.X -= theme.ControlHeight
	s.paintOption(c, s.Selected, r, theme, theme.Text)
	c.Restore()
}

func (s *DropdownSystem) paintOption(c *render.Canvas, index int, r pixel.Rect, theme *Theme, ink render.Color) {
	r.Min.X += theme.inset()
	if 0 <= index && index < len(s.shaped) {
		paintText(c, &s.shaped[index], r, render.AlignLeft, ink)
	}
}

func (s *DropdownSystem) paintOptions(n *node, c *render.Canvas) {
	theme, lc, marked := n.theme, n.surface.cache, s.marked
	box, shown := s.optionsBox(n)
	if pointed := s.optionAt(n, lc.pointer); !lc.keysLast && lc.hasPointer && pointed >= 0 {
		marked = pointed
	}
	paintFloating(c, box, theme)
	for i := range shown {
		top, ink := box.Max.Y-float64(i)*theme.ControlHeight, theme.Text
		r := pixel.R(box.Min.X, top-theme.ControlHeight, box.Max.X, top)
		if s.first+i == marked {
			c.FillRoundRect(shrunk(r, 2), theme.Radius, theme.Accent)
			ink = theme.AccentText
		}
		s.paintOption(c, s.first+i, r, theme, ink)
	}
	if unit := box.H() / float64(len(s.Options)); shown < len(s.Options) {
		top := box.Max.Y - unit*float64(s.first)
		c.FillRoundRect(pixel.R(box.Max.X-barWidth-barEndInset, top-unit*float64(shown), box.Max.X-barEndInset, top), barWidth/2, theme.Muted.Fade(0.5))
	}
}

// paintFloating draws the ground of what lies over other widgets. It is opaque, whatever the theme's panels are.
func paintFloating(c *render.Canvas, box pixel.Rect, theme *Theme) {
	c.FillRoundRect(shrunk(box, -2).Moved(pixel.V(0, -2)), theme.Radius+2, render.Black.Fade(0.25))
	c.FillRoundRect(box, theme.Radius, theme.Panel|0xff)
	c.StrokeRoundRect(box, theme.Radius, 1, theme.Border)
}
