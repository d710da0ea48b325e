package builtin

import (
	"slices"
	"strconv"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/internal/messages"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Text draws a string. Its Transform is half way up the text, and at its left edge, centre or right edge as Align says.
type Text struct {
	Text    string `help:"what to show; newlines break lines"`
	Message string `help:"in place of text: the name of a message in the lang files"`
	// Args is a pointer so that the component stays comparable.
	Args        *lang.Args                `help:"the message's arguments; Count picks the plural form"`
	Font        prefab.Asset[render.Font] `help:"a TTF, OTF or BMFont file; the built-in font if absent"`
	Size        float64                   `min:"1" help:"height of an em in pixels"`
	Width       float64                   `min:"0" help:"lines wrap to fit it; 0 never wraps"`
	Align       render.Align              `help:"left, center or right"`
	LineSpacing float64                   `min:"0" help:"multiple of the font's line height"`
	Color       render.Color              `help:"colour of the letters"`
	Blend       render.Blend              `help:"how it meets what lies below"`
	Unlit       bool                      `help:"keep its own colours in the dark"`
	Z           float64                   `help:"higher is drawn above lower, within a layer"`
	// FallbackFonts is a pointer so that the component stays comparable.
	FallbackFonts *[]prefab.Asset[render.Font] `help:"each character that font lacks comes from the first of these that has it"`
}

// System returns the state in which a Text starts.
func (t Text) System() TextSystem {
	var fallbacks []prefab.Asset[render.Font]
	if t.FallbackFonts != nil {
		fallbacks = slices.Clone(*t.FallbackFonts)
	}
	return TextSystem{
		Text: t.Text, Message: t.Message, phrase: messages.Of(t.Args), Font: t.Font, Size: t.Size, Width: t.Width,
		Align: t.Align, LineSpacing: t.LineSpacing, Color: t.Color, Blend: t.Blend, Unlit: t.Unlit, Z: t.Z, FallbackFonts: fallbacks,
	}
}

// TextSystem draws a [Text]. It lays the string out again only when it or its style has changed.
type TextSystem struct {
	ect.System[Text]
	Text        string
	Message     string
	Font        prefab.Asset[render.Font]
	Size        float64
	Width       float64
	Align       render.Align
	LineSpacing float64
	Color       render.Color
	Blend       render.Blend
	Unlit       bool
	Z           float64

	FallbackFonts []prefab.Asset[render.Font]

	transform validation.Sibling[*TransformSystem]
	phrase    messages.Phrase
	motion    Motion      `ect:"-"`
	layout    render.Text `ect:"-"`
}

// SetText shows a text in place of any message. It is there for connections.
func (s *TextSystem) SetText(text string) { s.Text, s.Message = text, "" }

// SetArg sets one of the message's arguments.
func (s *TextSystem) SetArg(name, value string) { s.phrase.Set(name, value) }

// SetCount sets the argument Count, which picks the plural form. It is there for connections.
func (s *TextSystem) SetCount(count int) { s.SetArg("Count", strconv.Itoa(count)) }

// Bounds returns the box that the text fills, in the entity's own coordinates.
// It may lay the text out, so OnCompute must not call it.
func (s *TextSystem) Bounds() pixel.Rect {
	font := s.Font.Get()
	for _, fallback := range s.FallbackFonts {
		font = font.WithFallbacks(fallback.Get())
	}
	s.layout.Set(s.phrase.Say(s.World(), s.Message, s.Text), render.TextStyle{
		Font: font, Size: s.Size, Width: s.Width, Align: s.Align, LineSpacing: s.LineSpacing,
	})
	size := s.layout.Size()
	return pixel.Rect{Max: size}.Moved(pixel.V(-size.X*float64(s.Align)/2, -size.Y/2))
}

// OnDraw draws the text.
func (s *TextSystem) OnDraw(c *render.Canvas) {
	c.SetZ(s.Z)
	c.SetBlend(s.Blend)
	c.SetUnlit(s.Unlit)
	c.Transform(s.motion.Matrix(c, s.transform.Get()))
	if s.Size > 0 {
		c.Text(&s.layout, s.Bounds().Min, s.Color)
	}
}
