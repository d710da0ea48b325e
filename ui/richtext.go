package ui

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/internal/messages"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/ui/internal/layout"
	"github.com/trellis/trellis/ui/internal/markup"
)

// RichText shows wrapped text with colours and icons, at once or letter by letter. Clicks pass through it.
type RichText struct {
	Markup  string                                `help:"what it says, with the tags [color=gold], [/color], [icon=NAME] and [icon=NAME:REGION]; [[ is a bracket"`
	Message string                                `help:"in place of markup: the name of a message in the lang files, whose arguments are never markup"`
	Args    *lang.Args                            `help:"the message's arguments; Count picks the plural form"`
	Icons   map[string]prefab.Asset[render.Image] `help:"the pictures that the tags name"`
	Size    float64                               `min:"0" help:"of the text in pixels; 0 is the theme's"`
	Align   render.Align                          `help:"left, center or right"`
	Speed   float64                               `min:"0" help:"letters that appear in a second; 0 shows them all at once"`
}

// EscapeMarkup returns markup for a [RichText] that reads as text. Use it on all that a player has typed.
func EscapeMarkup(text string) string { return markup.Escape(text) }

// Validate refuses a tag that cannot be read, and an icon that has no picture.
func (t RichText) Validate() error {
	_, spans, err := markup.Parse(t.Markup)
	for _, span := range spans {
		if span.Icon == "" {
			continue
		}
		name, region := t.splitIcon(span.Icon)
		if _, known := t.Icons[name]; !known {
			return fmt.Errorf("icons has no %q%s", name, names.Choices(name, slices.Sorted(maps.Keys(t.Icons)), "icons"))
		}
		if err := checkRegion(t.Icons[name], region); err != nil {
			return fmt.Errorf("icon %q: %w", name, err)
		}
	}
	return err
}

// splitIcon returns the key of Icons and the region that a tag names.
func (t *RichText) splitIcon(written string) (name, region string) {
	if _, whole := t.Icons[written]; whole {
		return written, ""
	}
	name, region, _ = strings.Cut(written, ":")
	return name, region
}

// System returns the state in which a RichText starts.
func (t RichText) System() RichTextSystem {
	return RichTextSystem{RichText: t, phrased: phrased{messages.Of(t.Args)}}
}

// RichTextSystem runs a [RichText]. A tag that it cannot read shows as it is written.
type RichTextSystem struct {
	widget[RichText]
	RichText
	phrased
	// Finished tells that the last letter has appeared, if Speed is above 0.
	Finished actions.Action[struct{}]

	revealed float64 // letters
	done     bool

	parsed             string        `ect:"-"` // the Markup that plain and spans come from
	plain              string        `ect:"-"`
	spans              []markup.Span `ect:"-"`
	unwrapped, wrapped render.Text   `ect:"-"`
}

// SetMarkup shows other markup, from its first letter.
func (s *RichTextSystem) SetMarkup(text string) {
	s.Markup, s.Message, s.revealed, s.done = text, "", 0, false
}

// SetMessage shows another message, from its first letter.
func (s *RichTextSystem) SetMessage(message string) {
	s.Message, s.revealed, s.done = message, 0, false
}

// OnCheck refuses what would let the language decide when something happens in the game.
func (s *RichTextSystem) OnCheck() error {
	if s.Message != "" && s.Speed > 0 && !s.Entity().Local() {
		return errors.New("a message takes longer to appear in some languages, so with a speed its entity must be local")
	}
	return nil
}

// SetText is SetMarkup for text that has no tags, whatever brackets it holds. Connect what a player types to this one.
func (s *RichTextSystem) SetText(text string) { s.SetMarkup(EscapeMarkup(text)) }

// IsRevealing reports whether letters are still to appear.
func (s *RichTextSystem) IsRevealing() bool { return s.Speed > 0 && !s.done }

// Skip shows all the letters at once.
func (s *RichTextSystem) Skip() {
	if s.IsRevealing() {
		s.done = true
		s.Finished.Execute(struct{}{})
	}
}

// OnUpdate lets more letters appear.
func (s *RichTextSystem) OnUpdate(dt float64) {
	if !s.IsRevealing() {
		return
	}
	if err := s.OnCheck(); err != nil { // Go code may have set the message.
		ect.Fail(s, err)
		return
	}
	s.parse()
	s.revealed += float64(s.Speed * dt)
	if s.shownBytes() == len(s.plain) {
		s.Skip()
	}
}

func (s *RichTextSystem) parse() {
	if source := s.phrase.SayEscaped(s.World(), s.Message, s.Markup, markup.Escape); s.parsed != source {
		s.plain, s.spans, _ = markup.Parse(source)
		s.parsed = source
	}
}

func (s *RichTextSystem) shownBytes() (n int) {
	if !s.IsRevealing() {
		return len(s.plain)
	}
	const rounding = 1e-9
	for letters := 1.0; letters <= s.revealed+rounding && n < len(s.plain); letters++ {
		_, size := utf8.DecodeRuneInString(s.plain[n:])
		n += size
	}
	return n
}

func (s *RichTextSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	style := n.theme.textStyle()
	style.Size, style.Align = cmp.Or(s.Size, style.Size), s.Align
	if a == layout.X {
		s.parse()
		s.unwrapped.Set(s.plain, style)
		return textWidth(&s.unwrapped), 3 * n.theme.TextSize
	}
	style.Width = max(n.Len[layout.X], 1)
	s.wrapped.Set(s.plain, style)
	height := math.Ceil(s.wrapped.Size().Y)
	return height, height
}

func (s *RichTextSystem) paint(n *node, c *render.Canvas) {
	at, shown := n.rect.Min.Add(pixel.V(0, (n.rect.H()-s.wrapped.Size().Y)/2)), s.shownBytes()
	for _, span := range s.spans {
		if span.From >= shown {
			break
		}
		if span.Icon == "" {
			c.TextPart(&s.wrapped, span.From, min(span.To, shown), at, cmp.Or(span.Color, n.theme.Text))
			continue
		}
		name, region := s.splitIcon(span.Icon)
		icon := s.Icons[name].Get()
		if frame := icon.Region(region).Frame; frame.Area() > 0 {
			em, room := cmp.Or(s.Size, n.theme.TextSize), s.wrapped.Caret(span.From)
			size := frame.Size().Scaled(em / max(frame.W(), frame.H()))
			c.Image(icon, frame, centered(at.Add(room.Center()).Add(pixel.V(0.47*em, 0)), size), render.White)
		}
	}
}
