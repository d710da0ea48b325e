package plainfont_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/vector"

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
		a, b := ink(plain.Outline(g.GlyphID)), ink(outline.Segments)
		for p := range a {
			if max(a[p], b[p])-min(a[p], b[p]) > 24 { // A point may move by half a unit, and a curve then be cut into other lines.
				t.Errorf("%U has another outline", text[w.TextIndex()])
				break
			}
		}
	}
}

// ink draws an outline with an em of 32 pixels.
func ink(outline []opentype.Segment) []uint8 {
	r := vector.NewRasterizer(64, 64)
	for _, s := range outline {
		at := func(i int) (x, y float32) { return 16 + s.Args[i].X/64, 16 + s.Args[i].Y/64 }
		switch x, y := at(0); s.Op {
		case opentype.SegmentOpMoveTo:
			r.MoveTo(x, y)
		case opentype.SegmentOpLineTo:
			r.LineTo(x, y)
		default:
			toX, toY := at(1)
			r.QuadTo(x, y, toX, toY)
		}
	}
	picture := image.NewAlpha(r.Bounds())
	r.Draw(picture, picture.Rect, image.Opaque, image.Point{})
	return picture.Pix
}
