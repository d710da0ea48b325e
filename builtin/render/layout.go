package render

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/faiface/pixel"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

const (
	// shapingEm is the one size at which text is shaped, so that a layout is the same at every scale.
	shapingEm   fixed.Int26_6 = 128 << 6
	defaultSize               = 16
	tabSpaces                 = 4
)

// layout is the work of one Text.Set.
type layout struct {
	*Text
	runes   []rune // the current paragraph
	offsets []int  // of each rune in the source, and of the paragraph's end
	extents []lineExtent
}

// lineExtent is a line's width, and where its glyphs and carets end.
type lineExtent struct {
	left, right    float64
	glyphs, carets int
}

func (t *Text) layOut() {
	t.typeface.mu.Lock()
	defer t.typeface.mu.Unlock()
	t.em = cmp.Or(t.style.Size, defaultSize)
	if !(t.em > 0) {
		return
	}
	l := layout{Text: t}
	start := 0
	for i, r := range t.source {
		if r == '\n' || r == '\u2028' || r == '\u2029' {
			l.paragraph(strings.TrimSuffix(t.source[start:i], "\r"), start)
			start = i + utf8.RuneLen(r)
		}
	}
	l.paragraph(t.source[start:], start)
	l.place()
	slices.SortStableFunc(t.carets, func(a, b caret) int { return cmp.Compare(a.offset, b.offset) })
}

func (l *layout) paragraph(s string, start int) {
	l.runes, l.offsets = l.runes[:0], l.offsets[:0]
	for i, r := range s {
		if unicode.IsControl(r) {
			r = ' '
		}
		l.runes, l.offsets = append(l.runes, r), append(l.offsets, start+i)
	}
	l.offsets = append(l.offsets, start+len(s))
	if s == "" {
		l.carets = append(l.carets, caret{start, len(l.extents), 0})
		l.extents = append(l.extents, lineExtent{0, 0, len(l.glyphs), len(l.carets)})
		return
	}
	width := fixed.Int26_6(math.MaxInt32 / 2)
	if l.style.Width > 0 {
		width = fixed.Int26_6(min(math.Ceil(l.style.Width/l.em*float64(shapingEm)), float64(width)))
	}
	config := shaping.WrapConfig{Direction: direction(l.runes), DisableTrailingWhitespaceTrim: true}
	lines, _ := l.typeface.wrapper.WrapParagraphF(config, width, l.runes, shaping.NewSliceIterator(l.shape(config.Direction)))
	for _, line := range lines {
		l.line(line)
	}
}

// direction returns that of a paragraph's first letter.
func direction(paragraph []rune) di.Direction {
	for _, r := range paragraph {
		properties, _ := bidi.LookupRune(r)
		if class := properties.Class(); class == bidi.R || class == bidi.AL {
			return di.DirectionRTL
		} else if class == bidi.L {
			break
		}
	}
	return di.DirectionLTR
}

func (l *layout) shape(dir di.Direction) []shaping.Output {
	face := l.typeface
	var runs []shaping.Output
	whole := shaping.Input{Text: l.runes, RunEnd: len(l.runes), Direction: dir, Size: shapingEm}
	for _, part := range face.segmenter.Split(whole, face) {
		shaped := face.shaper.Shape(part)
		for i := range shaped.Glyphs {
			if g := &shaped.Glyphs[i]; l.source[l.offsets[g.TextIndex()]] == '\t' {
				g.Advance *= tabSpaces
			}
		}
		shaped.RecomputeAdvance()
		runs = append(runs, shaped)
	}
	return runs
}

// line sets one line's glyphs on the baseline y = 0.
func (l *layout) line(runs shaping.Line) {
	last := runs[len(runs)-1].Runes
	inked := last.Offset + last.Count // Spaces at which a line was broken take no room.
	for broken := inked < len(l.runes); broken && inked > 0 && unicode.IsSpace(l.runes[inked-1]); {
		inked--
	}
	slices.SortFunc(runs, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })

	unit, x := l.em/float64(shapingEm), 0.0
	left, right := math.Inf(1), 0.0
	for _, shaped := range runs {
		for glyphs := shaped.Glyphs; len(glyphs) > 0; {
			first, count := glyphs[0].TextIndex(), glyphs[0].RunesCount()
			before := x
			for ; len(glyphs) > 0 && glyphs[0].TextIndex() == first; glyphs = glyphs[1:] {
				g := &glyphs[0]
				at := pixel.V(x+float64(g.XOffset)*unit, float64(g.YOffset)*unit)
				l.glyphs = append(l.glyphs, placedGlyph{shaped.Face, g.GlyphID, at})
				x += float64(g.Advance) * unit
			}
			if first < inked {
				left, right = min(left, before), x
			}
			if shaped.Direction.Progression() == di.TowardTopLeft {
				l.cluster(first, count, x, before)
			} else {
				l.cluster(first, count, before, x)
			}
		}
	}
	l.extents = append(l.extents, lineExtent{min(left, right), right, len(l.glyphs), len(l.carets)})
}

// cluster spreads the carets of count runes over the glyphs that show them, so that a cursor can enter a ligature.
func (l *layout) cluster(first, count int, from, to float64) {
	for i := 0; i <= count; i++ {
		r := first + i
		if r == len(l.runes) || i == 0 || i < count && !unicode.IsMark(l.runes[r]) {
			l.carets = append(l.carets, caret{l.offsets[r], len(l.extents), from + (to-from)*float64(i)/float64(count)})
		}
	}
}

// place aligns and stacks the lines.
func (l *layout) place() {
	height, baseline := l.typeface.metrics()
	l.lines = len(l.extents)
	l.lineHeight = height * l.em * cmp.Or(l.style.LineSpacing, 1)
	l.size.Y = float64(l.lines) * l.lineHeight
	if l.style.Align != AlignLeft {
		l.size.X = l.style.Width
	}
	for _, e := range l.extents {
		l.size.X = max(l.size.X, e.right-e.left)
	}
	baseline = baseline*l.em + (l.lineHeight-height*l.em)/2
	var done lineExtent
	for i, e := range l.extents {
		shift := pixel.V((l.size.X-e.right+e.left)*float64(l.style.Align)/2-e.left, float64(l.lines-1-i)*l.lineHeight+baseline)
		for g := done.glyphs; g < e.glyphs; g++ {
			l.glyphs[g].at = l.glyphs[g].at.Add(shift)
		}
		for c := done.carets; c < e.carets; c++ {
			l.carets[c].x += shift.X
		}
		done = e
	}
}
