// Package plainfont sets text in the built-in font without a shaping engine, which is a seventh of a game's download. That
// font has no ligatures, kerning or marks, so a glyph for each rune at its own width is what the engine gives too. They
// differ only where the engine makes up for a rune that the font lacks, as it does for a combining accent or a thin space.
package plainfont

import (
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Font is the built-in font. It is not safe for concurrent use.
type Font struct {
	// Face stands for the font in the library's types. It only maps runes to glyphs.
	Face *font.Face

	file   *sfnt.Font
	buffer sfnt.Buffer
}

// New parses the font.
func New() (*Font, error) {
	file, err := sfnt.Parse(gomedium.TTF)
	f := &Font{file: file}
	f.Face = font.NewFace(&font.Font{Cmap: runeMap{font: f}})
	return f, err
}

type runeMap struct {
	font.Cmap // nil; nothing lists the runes
	font      *Font
}

func (m runeMap) Lookup(r rune) (font.GID, bool) {
	id, _ := m.font.file.GlyphIndex(&m.font.buffer, r) // 0 after an error
	return font.GID(id), id != 0
}

// Em returns the font's units in an em.
func (f *Font) Em() int { return int(f.file.UnitsPerEm()) }

// Extents returns the heights of a line, in the font's units.
func (f *Font) Extents() font.FontExtents {
	m, _ := f.file.Metrics(&f.buffer, fixed.Int26_6(f.Em()), xfont.HintingNone) // It reads nothing that Parse has not.
	return font.FontExtents{Ascender: float32(m.Ascent), Descender: -float32(m.Descent), LineGap: float32(m.Height - m.Ascent - m.Descent)}
}

// Shape sets a run of text, as far as wrapping and drawing need it.
func (f *Font) Shape(in shaping.Input) shaping.Output {
	out := shaping.Output{Face: in.Face, Size: in.Size, Direction: in.Direction, Runes: shaping.Range{Offset: in.RunStart, Count: in.RunEnd - in.RunStart}}
	for i := in.RunStart; i < in.RunEnd; i++ {
		g := shaping.Glyph{ClusterIndex: i, RuneCount: 1, GlyphCount: 1} //nolint:staticcheck // Their successors can only be read.
		if harfbuzz.IsDefaultIgnorable(in.Text[i]) {
			g.GlyphID, _ = f.Face.NominalGlyph(' ')
		} else {
			g.GlyphID, _ = f.Face.NominalGlyph(in.Text[i])
			ink, advance, _ := f.file.GlyphBounds(&f.buffer, sfnt.GlyphIndex(g.GlyphID), in.Size, xfont.HintingNone) // The glyph is the font's own.
			g.Width, g.Advance = ink.Max.X-ink.Min.X, advance
		}
		out.Glyphs = append(out.Glyphs, g)
	}
	if in.Direction.Progression() == di.TowardTopLeft {
		slices.Reverse(out.Glyphs)
	}
	out.RecomputeAdvance()
	return out
}

// Outline returns a glyph's outline in the font's units, with y up.
func (f *Font) Outline(id font.GID) []opentype.Segment {
	segments, _ := f.file.LoadGlyph(&f.buffer, sfnt.GlyphIndex(id), fixed.Int26_6(f.Em()), nil) // none after an error
	ops := map[sfnt.SegmentOp]opentype.SegmentOp{
		sfnt.SegmentOpMoveTo: opentype.SegmentOpMoveTo, sfnt.SegmentOpLineTo: opentype.SegmentOpLineTo,
		sfnt.SegmentOpQuadTo: opentype.SegmentOpQuadTo, sfnt.SegmentOpCubeTo: opentype.SegmentOpCubeTo,
	}
	outline := make([]opentype.Segment, len(segments))
	for i, s := range segments {
		outline[i].Op = ops[s.Op]
		for j, p := range s.Args {
			outline[i].Args[j] = opentype.SegmentPoint{X: float32(p.X), Y: -float32(p.Y)}
		}
	}
	return outline
}
