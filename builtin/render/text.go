package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/faiface/pixel"
	"github.com/go-text/typesetting/font/opentype"
)

// Align places each line of a text within the text's width. In a file it is "left", "center" or "right".
type Align uint8

// The alignments.
const (
	AlignLeft Align = iota
	AlignCenter
	AlignRight
)

func alignNames() []string { return []string{"left", "center", "right"} }

// MarshalText returns a's name in a file.
func (a Align) MarshalText() ([]byte, error) { return []byte(alignNames()[min(a, AlignRight)]), nil }

// UnmarshalText reads an alignment's name, whatever its case.
func (a *Align) UnmarshalText(text []byte) error {
	i := slices.Index(alignNames(), strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf(`%q is not an alignment; write "left", "center" or "right"`, text)
	}
	*a = Align(i)
	return nil
}

// TextStyle says how to lay text out. The zero value is the built-in font at size 16, not wrapped.
type TextStyle struct {
	Font        *Font   // nil is the built-in font; [Font.WithFallbacks] makes a list of them
	Size        float64 // the height of an em; 0 is 16
	Width       float64 // lines wrap to fit it; 0 breaks lines only at newlines
	Align       Align
	LineSpacing float64 // a multiple of the font's line height; 0 is 1
}

// Text is a string laid out: shaped by its font's rules for its script and direction, and broken into lines.
// It fills the box from (0, 0) to [Text.Size], with its first line at the top. The zero value is empty.
type Text struct {
	_ struct{} `trellis:"local"` // A rollback leaves it alone.

	source   string
	style    TextStyle
	typeface *typeface

	em         float64
	lineHeight float64
	size       pixel.Vec
	lines      int
	glyphs     []placedGlyph
	carets     []caret // by offset
	missing    []rune
}

type placedGlyph struct {
	face   *fontFace
	id     opentype.GID
	at     pixel.Vec
	offset int // in the source, of its cluster
}

// caret is the place before a character, or at the end of a paragraph.
type caret struct {
	offset, line int
	x, end       float64 // where the character begins and ends; in right-to-left text, end is the lesser
}

// Set lays s out. When s and style are those of the last call it does nothing, so call it every frame.
func (t *Text) Set(s string, style TextStyle) {
	face := style.Font.resolve()
	if t.typeface == face && t.source == s && t.style == style {
		return
	}
	*t = Text{source: s, style: style, typeface: face, glyphs: t.glyphs[:0], carets: t.carets[:0]}
	t.layOut()
}

// String returns the string that was set.
func (t *Text) String() string { return t.source }

// Size returns the text's width and height. The width is that of its longest line, or, for wrapped text
// that is not aligned left, the style's. An empty string is one line high.
func (t *Text) Size() pixel.Vec { return t.size }

// Lines returns the number of lines.
func (t *Text) Lines() int { return t.lines }

// Caret returns where a text cursor before the byte at offset stands: a box one line high, with no width.
// An offset inside a character counts as its start, and one past the end as the end.
func (t *Text) Caret(offset int) pixel.Rect {
	if len(t.carets) == 0 {
		return pixel.Rect{}
	}
	after, _ := slices.BinarySearchFunc(t.carets, min(offset, len(t.source))+1, func(c caret, offset int) int {
		return cmp.Compare(c.offset, offset)
	})
	c := t.carets[max(after-1, 0)]
	return t.span(c.line, c.x, c.x)
}

func (t *Text) span(line int, x0, x1 float64) pixel.Rect {
	top := t.size.Y - float64(line)*t.lineHeight
	return pixel.R(min(x0, x1), top-t.lineHeight, max(x0, x1), top)
}

// Selection returns the boxes that cover the characters from one byte offset up to another, each one line high. Where the
// text changes direction, characters that follow each other may lie apart, and a line has several boxes.
func (t *Text) Selection(from, to int) []pixel.Rect {
	var boxes []pixel.Rect
	for _, c := range t.carets {
		if from <= c.offset && c.offset < to && c.x != c.end {
			boxes = append(boxes, t.span(c.line, c.x, c.end))
		}
	}
	slices.SortFunc(boxes, func(a, b pixel.Rect) int { return cmp.Or(cmp.Compare(b.Min.Y, a.Min.Y), cmp.Compare(a.Min.X, b.Min.X)) })
	const rounding = 1e-6
	joined := boxes[:0]
	for _, box := range boxes {
		if last := len(joined) - 1; last >= 0 && joined[last].Min.Y == box.Min.Y && box.Min.X <= joined[last].Max.X+rounding {
			joined[last] = joined[last].Union(box)
		} else {
			joined = append(joined, box)
		}
	}
	return joined
}

// Missing returns the characters that are not in the style's font, its fallbacks or the built-in one, each once, and 16 at most.
// They are drawn as the font's mark for a missing glyph, which is usually a box.
func (t *Text) Missing() string { return string(t.missing) }

// OffsetAt returns the byte offset whose [Text.Caret] is nearest to a point. It is never inside a character, even one
// of several code points.
func (t *Text) OffsetAt(p pixel.Vec) int {
	line := int(pixel.Clamp((t.size.Y-p.Y)/t.lineHeight, 0, float64(t.lines-1)))
	offset, nearest := 0, math.Inf(1)
	for _, c := range t.carets {
		if gap := math.Abs(c.x - p.X); c.line == line && gap < nearest {
			offset, nearest = c.offset, gap
		}
	}
	return offset
}

type printKey struct {
	source string
	style  TextStyle
}

type printed struct {
	Text
	used uint64
}

// Print draws a string with the bottom left corner of its box at a point. For a style with no Width, the point is
// the bottom centre or bottom right corner if Align says so. The layout is kept while it is drawn in every frame.
func (c *Canvas) Print(s string, at pixel.Vec, style TextStyle, col Color) {
	t := c.Layout(s, style)
	if style.Width <= 0 {
		at.X -= t.size.X * float64(style.Align) / 2
	}
	c.Text(t, at, col)
}

// Layout returns s laid out, from the cache that [Canvas.Print] uses, to measure or draw within this frame.
func (c *Canvas) Layout(s string, style TextStyle) *Text {
	if math.IsNaN(style.Size + style.Width + style.LineSpacing) { // Such a key could never be found or deleted.
		return &Text{}
	}
	key := printKey{s, style}
	p := c.printed[key]
	if p == nil {
		if c.printed == nil {
			c.printed = map[printKey]*printed{}
		}
		p = &printed{}
		c.printed[key] = p
	}
	p.used = c.frame
	p.Set(s, style)
	return &p.Text
}
