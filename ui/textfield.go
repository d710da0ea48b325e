package ui

import (
	"math"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui/internal/layout"
	"github.com/trellis/trellis/ui/internal/textedit"
)

// TextField edits one line of text. While it has the focus, the keys that type never reach the game.
type TextField struct {
	Text        string `help:"what it holds"`
	Placeholder string `help:"shown while it is empty"`
	MaxLength   int    `min:"0" help:"the most characters that can be typed; 0 is no limit"`
	Locked      bool   `help:"dimmed, and cannot be changed"`
}

// System returns the state in which a TextField starts.
func (t TextField) System() TextFieldSystem {
	return TextFieldSystem{TextField: t, caret: len(t.Text), anchor: len(t.Text)}
}

// TextFieldSystem runs a [TextField].
type TextFieldSystem struct {
	controlBase[TextField]
	TextField
	// Changed is executed when the player changes the text, Submitted on Enter, and Left when the player moves the focus
	// to something else. Each carries the text.
	Changed, Submitted, Left actions.Action[string]

	caret, anchor int              // the selection's ends, in bytes
	scrolled      float64          // pixels of the text that are left of the box
	scrollDue     bool             // text has been typed since scrolled was worked out
	typedAt       uint64           `ect:"-"` // the last tick in which text was typed
	typed         *strings.Builder `ect:"-"` // for textedit.Line.Buffer

	shaped, hint render.Text `ect:"-"`
}

// SetText replaces the text, and puts the caret at its end if it differs.
func (s *TextFieldSystem) SetText(text string) {
	if text != s.Text {
		s.Text, s.caret, s.anchor = text, len(text), len(text)
	}
}

func (s *TextFieldSystem) isUsable() bool { return !s.Locked }

func (*TextFieldSystem) takesText() bool { return true }

func (s *TextFieldSystem) handle(n *node, e *ControlEvent) bool {
	switch {
	case e.Kind == input.Text:
		s.typeText(n, e.Text)
	case e.Kind == input.Paste:
		s.typeText(n, oneLine(e.Text))
	case e.Kind == input.Copy || e.Kind == input.Cut:
		s.copySelection(n, e.Kind == input.Cut)
	case e.Kind == input.Focus:
		s.anchor, s.caret = 0, len(s.Text)
	case e.Kind == input.Blur:
		s.scrolled, s.scrollDue = 0, false
		s.Left.Execute(s.Text)
	case e.isDrag():
		s.handleDrag(n, e)
	default:
		return s.handleKey(n, e)
	}
	return true
}

// oneLine turns each run of line breaks and tabs into a space, or at either end into nothing.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\t\n\r\u2028\u2029", r) }), " ")
}

func (s *TextFieldSystem) line() textedit.Line {
	return textedit.Line{Text: s.Text, Caret: s.caret, Anchor: s.anchor}
}

// typeText inserts text. Scrolling to the caret needs the whole text shaped, so of all the characters that arrive in one
// tick only the first does it at once, and the rest leave it to the end of the tick.
func (s *TextFieldSystem) typeText(n *node, text string) {
	if s.typed == nil {
		s.typed = &strings.Builder{}
	}
	line := s.line()
	line.Buffer = s.typed
	line.Insert(text, s.MaxLength)
	if tick := s.World().Tick(); tick != s.typedAt {
		s.typedAt = tick
		s.apply(n, line)
		return
	}
	changed := s.store(line)
	s.scrollDue = true
	if changed {
		s.Changed.Execute(s.Text)
	}
}

// OnLateUpdate scrolls to the caret after typing.
func (s *TextFieldSystem) OnLateUpdate(float64) {
	if !s.scrollDue {
		return
	}
	s.place.cache.layOut()
	defer s.place.cache.invalidate()
	if n := s.place.node; n != nil {
		s.scrollToCaret(n)
	}
}

// apply takes over an edited line, and scrolls to its caret.
func (s *TextFieldSystem) apply(n *node, line textedit.Line) {
	if s.scrollDue {
		s.scrollToCaret(n)
	}
	changed := s.store(line)
	s.scrollToCaret(n)
	if changed {
		s.Changed.Execute(s.Text)
	}
}

func (s *TextFieldSystem) store(line textedit.Line) (changed bool) {
	changed = line.Text != s.Text
	s.Text, s.caret, s.anchor = line.Text, line.Caret, line.Anchor
	return changed
}

func (s *TextFieldSystem) scrollToCaret(n *node) {
	s.shaped.Set(s.Text, n.theme.textStyle())
	s.scrolled, s.scrollDue = s.scrollFor(textArea(n)), false
}

func textArea(n *node) pixel.Rect {
	r, inset := n.rect, min(n.theme.inset(), n.rect.W()/4)
	return pixel.R(r.Min.X+inset, r.Min.Y, r.Max.X-inset, r.Max.Y)
}

// scrollFor returns the scroll nearest to the present one that has the caret in the area.
func (s *TextFieldSystem) scrollFor(area pixel.Rect) float64 {
	x := s.shaped.Caret(s.caret).Min.X
	return clamp(clamp(s.scrolled, x-area.W(), x), 0, s.shaped.Size().X-area.W())
}

func (s *TextFieldSystem) handleDrag(n *node, e *ControlEvent) {
	if s.scrollDue {
		s.scrollToCaret(n)
	}
	s.shaped.Set(s.Text, n.theme.textStyle())
	line := s.line()
	at := pixel.V(e.Position.X-textArea(n).Min.X+s.scrolled, s.shaped.Size().Y/2)
	if e.Kind != input.Release {
		line.MoveTo(s.shaped.OffsetAt(at), e.Kind == input.Move || e.Mods&input.Shift != 0)
		s.apply(n, line)
	}
}

func (s *TextFieldSystem) handleKey(n *node, e *ControlEvent) bool {
	line := s.line()
	extend, word := e.Mods&input.Shift != 0, e.Mods&(input.Control|input.Alt) != 0
	switch k := e.Key; {
	case k == input.KeyLeft || k == input.KeyRight:
		line.Move(k == input.KeyRight, word, extend)
	case k == input.KeyHome:
		line.MoveTo(0, extend)
	case k == input.KeyEnd:
		line.MoveTo(len(line.Text), extend)
	case k == input.KeyBackspace || k == input.KeyDelete:
		line.Delete(k == input.KeyDelete, word)
	case e.Shortcut(input.KeyA):
		line.Anchor, line.Caret = 0, len(line.Text)
	case e.Intent == IntentActivate && k != input.KeySpace:
		s.Submitted.Execute(s.Text)
		return true
	default:
		return e.isTyping()
	}
	s.apply(n, line)
	return true
}

func (s *TextFieldSystem) copySelection(n *node, cut bool) {
	line := s.line()
	from, to := line.Selection()
	if from == to {
		return
	}
	if window, ok := ect.Service[display.Control](s.World()); ok {
		window.Copy(s.Text[from:to])
	}
	if cut {
		line.Insert("", 0)
		s.apply(n, line)
	}
}

func (*TextFieldSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	unit := n.theme.ControlHeight
	if a == layout.X {
		return barLength * unit, unit
	}
	return unit, unit
}

func (s *TextFieldSystem) paint(n *node, c *render.Canvas) {
	theme, area, focused := n.theme, textArea(n), n.surface.highlight.focused == n
	s.shaped.Set(s.Text, theme.textStyle())
	n.fadeIfLocked(c)
	c.FillRoundRect(n.rect, theme.Radius, theme.Field)
	at := pixel.V(area.Min.X, area.Center().Y-s.shaped.Size().Y/2)
	if focused {
		at.X -= s.scrollFor(area)
		c.StrokeRoundRect(n.rect, theme.Radius, 2, theme.Accent)
	} else {
		c.StrokeRoundRect(n.rect, theme.Radius, 1, n.hoverColor(theme.Border))
	}
	c.Clip(shrunk(area, -2))
	if s.Text == "" {
		s.hint.Set(s.Placeholder, theme.textStyle())
		c.Text(&s.hint, at, theme.Muted)
	}
	if focused {
		s.paintSelection(c, at, theme)
	}
	c.Text(&s.shaped, at, theme.Text)
	c.Restore()
}

func (s *TextFieldSystem) paintSelection(c *render.Canvas, at pixel.Vec, theme *Theme) {
	const blink = 32 // ticks
	line := s.line()
	if from, to := line.Selection(); from != to {
		for _, box := range s.shaped.Selection(from, to) {
			c.FillRect(box.Moved(at), theme.Accent.Fade(0.6))
		}
	} else if s.World().Tick()/blink%3 != 2 {
		caret := s.shaped.Caret(from).Moved(at)
		x := math.Round(caret.Min.X)
		c.FillRect(pixel.R(x-1, caret.Min.Y, x+1, caret.Max.Y), theme.Focus)
	}
}
