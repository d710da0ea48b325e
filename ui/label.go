package ui

import (
	"cmp"
	"math"

	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/internal/messages"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui/internal/layout"
)

// Label shows text. Clicks pass through it.
type Label struct {
	Text    string `help:"what it says"`
	Message string `help:"in place of text: the name of a message in the lang files"`
	// Args is a pointer so that the component stays comparable.
	Args  *lang.Args   `help:"the message's arguments; Count picks the plural form"`
	Style LabelStyle   `help:"body, title, heading or caption"`
	Size  float64      `min:"0" help:"of the text in pixels; 0 is the style's"`
	Color render.Color `help:"by default the style's"`
	Align render.Align `help:"left, center or right"`
	Wrap  bool         `help:"break lines that are too long for its box; otherwise they are cut off"`
}

// System returns the state in which a Label starts.
func (l Label) System() LabelSystem {
	return LabelSystem{Label: l, phrased: phrased{messages.Of(l.Args)}}
}

// LabelSystem holds a [Label]'s live values. It shapes its text again only when that, or its width, changes.
type LabelSystem struct {
	widget[Label]
	Label
	phrased

	unwrapped render.Text  `ect:"-"`
	wrapped   *render.Text `ect:"-"` // made when it first has to wrap
}

// SetText shows a text in place of any message. It is there for connections and [Bind].
func (s *LabelSystem) SetText(text string) { s.Text, s.Message = text, "" }

func (s *LabelSystem) style(theme *Theme) render.TextStyle {
	style := theme.textStyle()
	switch s.Style {
	case LabelTitle:
		style.Size *= 2.25
	case LabelHeading:
		style.Size *= 1.375
	case LabelCaption:
		style.Size *= 0.8125
	default:
	}
	style.Size, style.Align = cmp.Or(s.Size, style.Size), s.Align
	return style
}

func (s *LabelSystem) shaped(n *node) *render.Text {
	width := n.Len[layout.X]
	if !s.Wrap || s.unwrapped.Size().X <= width {
		return &s.unwrapped
	}
	if s.wrapped == nil {
		s.wrapped = &render.Text{}
	}
	style := s.style(n.theme)
	style.Width = max(width, 1)
	s.wrapped.Set(s.text(), style)
	return s.wrapped
}

func (s *LabelSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	if a == layout.X {
		s.unwrapped.Set(s.text(), s.style(n.theme))
		return textWidth(&s.unwrapped), 3 * n.theme.TextSize
	}
	height := math.Ceil(s.shaped(n).Size().Y)
	return height, height
}

func (s *LabelSystem) paint(n *node, c *render.Canvas) {
	color := n.theme.Text
	if s.Style == LabelCaption {
		color = n.theme.Muted
	}
	paintText(c, s.shaped(n), n.rect, s.Align, cmp.Or(s.Color, color))
}

// textWidth leaves room for the rounding of boxes to whole pixels.
func textWidth(t *render.Text) float64 { return math.Ceil(t.Size().X + 0.01) }

// paintText draws t halfway up r. If t is too wide, it shows the beginning.
func paintText(c *render.Canvas, t *render.Text, r pixel.Rect, align render.Align, color render.Color) {
	free := r.Size().Sub(t.Size())
	if free.X < -1 {
		c.Save()
		defer c.Restore()
		c.Clip(r)
	}
	c.Text(t, r.Min.Add(pixel.V(max(free.X, 0)*float64(align)/2, free.Y/2)), color)
}

// LabelStyle picks a [Label]'s size and colour from the theme.
type LabelStyle uint8

// The styles of a label.
const (
	LabelBody LabelStyle = iota
	LabelTitle
	LabelHeading
	LabelCaption
)

const labelStyleNames enumNames = "body title heading caption"

// String returns the name that files use.
func (s LabelStyle) String() string { return labelStyleNames.name(uint8(s)) }

// MarshalText returns the name that files use.
func (s LabelStyle) MarshalText() ([]byte, error) { return labelStyleNames.marshal(uint8(s)) }

// UnmarshalText reads a name, whatever its case.
func (s *LabelStyle) UnmarshalText(text []byte) error {
	return labelStyleNames.unmarshal((*uint8)(s), text, "a style of label")
}

func (s *LabelSystem) text() string { return s.phrase.Say(s.World(), s.Message, s.Text) }
