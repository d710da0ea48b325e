package plainfont_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/trellis/trellis/builtin/internal/plainfont"
)

func TestEveryRuneOfTheFontIsSetAsTheEngineSetsIt(t *testing.T) {
	plain, err := plainfont.New()
	if err != nil {
		t.Fatal(err)
	}
	face, err := font.ParseTTF(bytes.NewReader(gomedium.TTF))
	if err != nil {
		t.Fatal(err)
	}
	if want, _ := face.FontHExtents(); plain.Extents() != want || plain.Em() != int(face.Upem()) {
		t.Errorf("the extents are %v in %d, want %v in %d", plain.Extents(), plain.Em(), want, face.Upem())
	}
	text := []rune("AVATAR office fjord 1/2 soft\u00adhyphen 日本")
	for it := face.Cmap.Iter(); it.Next(); {
		if r, _ := it.Char(); r >= ' ' {
			text = append(text, r)
		}
	}
	in := shaping.Input{Text: text, RunStart: 1, RunEnd: len(text), Direction: di.DirectionLTR, Size: 128 << 6, Face: face}
	got, want := plain.Shape(in), new(shaping.HarfbuzzShaper).Shape(in)
	if got.Advance != want.Advance || got.Runes != want.Runes || len(got.Glyphs) != len(want.Glyphs) || len(got.Glyphs) < 700 {
		t.Fatalf("%d glyphs take %v, want %d in %v", len(got.Glyphs), got.Advance, len(want.Glyphs), want.Advance)
	}
	for i, w := range want.Glyphs {
		g := got.Glyphs[i]
		if g.GlyphID != w.GlyphID || g.Advance != w.Advance || g.XOffset != w.XOffset || g.YOffset != w.YOffset ||
			g.TextIndex() != w.TextIndex() || g.RunesCount() != w.RunesCount() || (g.Width == 0) != (w.Width == 0) {
			t.Errorf("%U is %+v, want %+v", text[w.TextIndex()], g, w)
		}
		outline, _ := face.GlyphDataOutline(w.GlyphID)
		if own := plain.Outline(g.GlyphID); !slices.EqualFunc(own, outline.Segments, alike) {
			t.Errorf("%U has the outline %v, want %v", text[w.TextIndex()], own, outline.Segments)
		}
	}
}

// alike lets a point between two others be rounded to a whole unit, of which an em has 2,048.
func alike(a, b opentype.Segment) bool {
	return a.Op == b.Op && slices.EqualFunc(a.ArgsSlice(), b.ArgsSlice(), func(p, q opentype.SegmentPoint) bool {
		return max(p.X-q.X, q.X-p.X, p.Y-q.Y, q.Y-p.Y) <= 0.5
	})
}
