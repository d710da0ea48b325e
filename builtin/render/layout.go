//go:build !trellis_notext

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
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

const (
	// shapingEm is the one size at which text is shaped, so that a layout is the same at every scale.
	shapingEm   fixed.Int26_6 = 128 << 6
	defaultSize               = 16
	maxMissing                = 16 // runes that a Text lists
	dropped                   = -1 // the offset of a caret that is to be removed once the lines are placed
	tabSpaces                 = 4
	softHyphen                = '\u00ad' // marks where a word may be broken, and shows only if it is
)

// layout is the work of one Text.Set.
type layout struct {
	*Text
	runes    []rune    // the current paragraph
	offsets  []int     // of each rune in the source, and of the paragraph's end
	levels   []int8    // of each rune's direction; see embeddingLevels
	base     int8      // the paragraph's own level
	clusters []cluster // the current line
	extents  []lineExtent
}

// cluster is the glyphs that show some runes, and that stay together when a line is put in order.
type cluster struct {
	first, count int // of the runes
	level        int8
	face         *font.Face
	glyphs       []shaping.Glyph // from left to right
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
	t.carets = slices.DeleteFunc(t.carets, func(c caret) bool { return c.offset == dropped })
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
		l.carets = append(l.carets, caret{offset: start, line: len(l.extents)})
		l.extents = append(l.extents, lineExtent{0, 0, len(l.glyphs), len(l.carets)})
		return
	}
	width := fixed.Int26_6(math.MaxInt32 / 2)
	if l.style.Width > 0 {
		width = fixed.Int26_6(min(math.Ceil(l.style.Width/l.em*float64(shapingEm)), float64(width)))
	}
	dir := direction(l.runes)
	l.base, l.levels = l.typeface.embeddingLevels(l.levels[:0], l.runes, dir)
	lines := l.wrap(dir, width)
	if room := l.hyphenOverflow(lines, width); room > 0 {
		lines = l.wrap(dir, max(width-room, 1))
	}
	firstCaret := len(l.carets)
	for _, line := range lines {
		l.line(line)
	}
	if utf8.RuneCountInString(s) != len(s) {
		l.joinCharacters(firstCaret)
	}
}

func (l *layout) wrap(dir di.Direction, width fixed.Int26_6) []shaping.Line {
	config := shaping.WrapConfig{Direction: dir, DisableTrailingWhitespaceTrim: true}
	lines, _ := l.typeface.wrapper.WrapParagraphF(config, width, l.runes, shaping.NewSliceIterator(l.shape(dir)))
	return lines
}

// endOf returns the index of the rune after a line.
func endOf(line shaping.Line) int {
	last := line[len(line)-1].Runes
	return last.Offset + last.Count
}

func (l *layout) endsInHyphen(line shaping.Line) bool {
	end := endOf(line)
	return end < len(l.runes) && l.runes[end-1] == softHyphen
}

// hyphen returns the glyph that a soft hyphen becomes at the end of a line.
func (l *layout) hyphen() shaping.Output {
	return l.typeface.shape(shaping.Input{
		Text: []rune{'-'}, RunEnd: 1, Direction: di.DirectionLTR, Size: shapingEm, Face: l.typeface.ResolveFace('-'),
	})
}

// hyphenOverflow returns the width of a hyphen if one of the lines has no room for the one that ends it, and otherwise 0.
func (l *layout) hyphenOverflow(lines []shaping.Line, width fixed.Int26_6) fixed.Int26_6 {
	for _, line := range lines {
		if !l.endsInHyphen(line) {
			continue
		}
		hyphen := l.hyphen().Advance
		used := hyphen
		for _, run := range line {
			used += run.Advance
		}
		if used > width {
			return hyphen
		}
	}
	return 0
}

func (l *layout) shape(dir di.Direction) []shaping.Output {
	face := l.typeface
	var runs []shaping.Output
	whole := shaping.Input{Text: l.runes, RunEnd: len(l.runes), Direction: dir, Size: shapingEm}
	for _, part := range face.split(whole) {
		shaped := face.shape(part)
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
	end := endOf(runs)
	inked := end // Spaces at which a line was broken take no room.
	for end < len(l.runes) && inked > 0 && unicode.IsSpace(l.runes[inked-1]) {
		inked--
	}
	l.findClusters(runs, inked)
	if l.endsInHyphen(runs) {
		last, hyphen := &l.clusters[len(l.clusters)-1], l.hyphen()
		l.clusters = append(l.clusters, cluster{first: end, level: last.level, face: hyphen.Face, glyphs: hyphen.Glyphs})
	}
	reorder(l.clusters)

	unit, x, firstCaret := l.em/float64(shapingEm), 0.0, len(l.carets)
	left, right := math.Inf(1), 0.0
	for _, c := range l.clusters {
		before := x
		for i := range c.glyphs {
			g := &c.glyphs[i]
			l.glyphs = append(l.glyphs, placedGlyph{c.face, g.GlyphID, pixel.V(x+float64(g.XOffset)*unit, float64(g.YOffset)*unit), l.offsets[c.first-1+min(c.count, 1)]})
			x += l.typeface.advance(c.face, g) * unit
			if g.GlyphID == 0 {
				l.noteMissing(c)
			}
		}
		if c.first < inked || c.count == 0 {
			left, right = min(left, before), x
		}
		if c.level%2 == 1 {
			l.addCarets(c, x, before)
		} else {
			l.addCarets(c, before, x)
		}
	}
	slices.SortStableFunc(l.carets[firstCaret:], func(a, b caret) int { return cmp.Compare(a.offset, b.offset) })
	l.extents = append(l.extents, lineExtent{min(left, right), right, len(l.glyphs), len(l.carets)})
}

// findClusters lists a line's clusters in the order of the text. The spaces from inked on take the paragraph's direction.
func (l *layout) findClusters(runs shaping.Line, inked int) {
	l.clusters = l.clusters[:0]
	for _, run := range runs {
		start := len(l.clusters)
		for glyphs := run.Glyphs; len(glyphs) > 0; {
			first, n := glyphs[0].TextIndex(), 1
			for n < len(glyphs) && glyphs[n].TextIndex() == first {
				n++
			}
			c := cluster{first, glyphs[0].RunesCount(), l.levels[first], run.Face, glyphs[:n]}
			if first >= inked {
				c.level = l.base
			}
			l.clusters, glyphs = append(l.clusters, c), glyphs[n:]
		}
		if run.Direction.Progression() == di.TowardTopLeft {
			slices.Reverse(l.clusters[start:])
		}
	}
}

// noteMissing notes the runes of a cluster that its font has no glyph for.
func (l *layout) noteMissing(c cluster) {
	for _, r := range l.runes[c.first : c.first+c.count] {
		_, has := c.face.NominalGlyph(r)
		if !has && !harfbuzz.IsDefaultIgnorable(r) && len(l.missing) < maxMissing && !slices.Contains(l.missing, r) {
			l.missing = append(l.missing, r)
		}
	}
}

// addCarets spreads the carets of a cluster's runes over its glyphs, so that a cursor can enter a ligature.
func (l *layout) addCarets(c cluster, from, to float64) {
	edge := func(i int) float64 { return from + (to-from)*float64(i)/float64(c.count) }
	for i := range c.count {
		l.carets = append(l.carets, caret{l.offsets[c.first+i], len(l.extents), edge(i), edge(i + 1)})
	}
	if c.first+c.count == len(l.runes) {
		l.carets = append(l.carets, caret{l.offsets[len(l.runes)], len(l.extents), edge(c.count), edge(c.count)})
	}
}

// joinCharacters drops the paragraph's carets that are inside a character, such as a flag or a letter with an accent.
func (l *layout) joinCharacters(firstCaret int) {
	starts := map[int]bool{}
	for _, bound := range l.typeface.graphemes.Bounds(l.runes) {
		starts[l.offsets[bound]] = true
	}
	for i := firstCaret; i < len(l.carets); {
		start := &l.carets[i]
		for i++; i < len(l.carets) && !starts[l.carets[i].offset]; i++ {
			if l.carets[i].line == start.line {
				start.end = l.carets[i].end
			}
			l.carets[i].offset = dropped
		}
	}
}

// lineMetrics returns, in ems, the height of a line and of its baseline above its bottom.
func lineMetrics(extents font.FontExtents, em float64) (height, baseline float64) {
	return float64(extents.Ascender-extents.Descender+extents.LineGap) / em, float64(extents.LineGap/2-extents.Descender) / em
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
			l.carets[c].end += shift.X
		}
		done = e
	}
}
