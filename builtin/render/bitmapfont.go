//go:build !trellis_notext && !trellis_nofonts && !trellis_nobmfont

package render

import (
	"io/fs"
	"math"
	"slices"
	"unicode"

	"github.com/faiface/pixel"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"github.com/trellis/trellis/builtin/internal/bmfont"
)

// bitmapFont sets and draws a BMFont. A glyph's id is one more than its rune, which leaves 0 for bmfont.Missing.
type bitmapFont struct {
	font.Cmap // nil; nothing lists the runes
	file      *bmfont.Font
}

func loadBitmapFont(fsys fs.FS, name string, file []byte) (*fontSource, error) {
	loaded, err := bmfont.Load(fsys, name, file)
	if err != nil {
		return nil, err
	}
	b := &bitmapFont{file: loaded}
	return &fontSource{font: &font.Font{Cmap: b}, bitmap: b}, nil
}

// Lookup implements font.Cmap. The space stands in for one that does not break, and 0 comes with false.
func (b *bitmapFont) Lookup(r rune) (font.GID, bool) {
	if _, ok := b.file.Glyphs[r]; ok {
		return font.GID(r + 1), true
	}
	if r == '\u00a0' {
		return b.Lookup(' ')
	}
	return 0, false
}

func runeOf(id font.GID) rune { return rune(id) - 1 }

func (b *bitmapFont) marksMissing() bool { return !b.file.Glyphs[bmfont.Missing].Frame.Empty() }

func (b *bitmapFont) em() float64 { return float64(b.file.Size) }

func (b *bitmapFont) metrics() (height, baseline float64) {
	return float64(b.file.LineHeight) / b.em(), float64(b.file.LineHeight-b.file.Base) / b.em()
}

// units rounds some pixels down to the shaper's units, so that text always fits the width that it was measured at.
func (b *bitmapFont) units(pixels int) fixed.Int26_6 {
	return fixed.Int26_6(math.Floor(float64(pixels) * float64(shapingEm) / b.em()))
}

// exact undoes that rounding, which would add up along a line and move its letters off the pixels.
func (b *bitmapFont) exact(units fixed.Int26_6) float64 {
	return math.Round(float64(units)*b.em()/float64(shapingEm)) * float64(shapingEm) / b.em()
}

// shape sets a glyph for each rune, or for a letter with its accents if the font has that, and kerns them as they stand on the line.
func (b *bitmapFont) shape(in shaping.Input) shaping.Output {
	out := shaping.Output{Face: in.Face, Size: in.Size, Direction: in.Direction, Runes: shaping.Range{Offset: in.RunStart, Count: in.RunEnd - in.RunStart}}
	backwards := in.Direction.Progression() == di.TowardTopLeft
	for i := in.RunStart; i < in.RunEnd; {
		id, count := b.next(in.Text[i:in.RunEnd], backwards)
		out.Glyphs = append(out.Glyphs, shaping.Glyph{GlyphID: id, ClusterIndex: i, RuneCount: count, GlyphCount: 1}) //nolint:staticcheck // Their successors can only be read.
		i += count
	}
	if backwards {
		slices.Reverse(out.Glyphs)
	}
	following := bmfont.Missing
	for i := range slices.Backward(out.Glyphs) {
		g := &out.Glyphs[i]
		if g.GlyphID == font.EmptyGlyph {
			continue
		}
		r := runeOf(g.GlyphID)
		g.Advance = b.units(b.file.Glyphs[r].Advance + b.file.Kerning[[2]rune{r, following}])
		if !unicode.IsSpace(r) { // A glyph with no width may hang over the end of a line.
			g.Width = b.units(b.file.Glyphs[r].Frame.Dx())
		}
		following = r
	}
	out.RecomputeAdvance()
	return out
}

// next returns the glyph that starts some text, and how many runes it shows.
func (b *bitmapFont) next(text []rune, backwards bool) (id font.GID, count int) {
	r := text[0]
	if harfbuzz.IsDefaultIgnorable(r) {
		return font.EmptyGlyph, 1
	}
	for count = 1; !unicode.IsMark(r) && count < len(text) && unicode.IsMark(text[count]); {
		count++
	}
	if count > 1 {
		composed := []rune(norm.NFC.String(string(text[:count])))
		if id, ok := b.Lookup(composed[0]); ok && len(composed) == 1 {
			return id, count
		}
	}
	if backwards {
		if id, ok := b.Lookup([]rune(bidi.ReverseString(string(r)))[0]); ok { // Brackets are mirrored.
			return id, 1
		}
	}
	id, _ = b.Lookup(r)
	return id, 1
}

// draw adds a glyph to an atlas. At a whole multiple of the font's size, each of its pixels is a square of the target's.
func (b *bitmapFont) draw(a *atlas, key glyphKey) glyph {
	g := b.file.Glyphs[runeOf(key.id)]
	if key.id == font.EmptyGlyph || g.Frame.Empty() {
		return glyph{}
	}
	scale := float64(key.em) / b.em()
	left, top := float64(g.Offset.X), float64(b.file.Base-g.Offset.Y)
	over := pixel.R(left*scale, (top-float64(g.Frame.Dy()))*scale, (left+float64(g.Frame.Dx()))*scale, top*scale)
	return a.putScaled(b.file.Picture(g), over.Moved(pixel.V(float64(key.shift), 0)), false)
}
