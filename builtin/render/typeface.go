//go:build !trellis_notext && !trellis_nofonts

package render

import (
	"bytes"
	"io/fs"
	"slices"
	"sync"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/trellis/trellis/internal/graphemes"
)

// fontFace is named here so that the files which only hold one build without the library.
type fontFace = font.Face

// maxLists is how many lists a font remembers that it ends. More come only from reloading, and would keep old fonts in memory.
const maxLists = 64

// typeface is a list of fonts with the machinery that shapes them. Faces cache as they are read, so mu guards them and the
// machinery, and no two typefaces share one.
type typeface struct {
	sources []*fontSource // the main font and its fallbacks; they never change

	mu        sync.Mutex
	faces     []*font.Face // of the sources, and then of the built-in font
	lists     map[*typeface]*Font
	chosen    []*font.Face // for each rune of the paragraph at hand
	runs      []shaping.Input
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
	bidi      bidi.Paragraph
	graphemes graphemes.Splitter
}

func loadTypeface(fsys fs.FS, name string, file []byte) (*typeface, error) {
	source, err := loadFontSource(fsys, name, file)
	if err != nil {
		return nil, err
	}
	return newTypeface(source), nil
}

func newTypeface(sources ...*fontSource) *typeface {
	t := &typeface{sources: sources}
	for _, source := range sources {
		t.faces = append(t.faces, font.NewFace(source.font))
	}
	t.faces = append(t.faces, font.NewFace(builtinSource().font))
	return t
}

// builtinSource parses the built-in font on first use.
var builtinSource = sync.OnceValue(func() *fontSource {
	face, err := font.ParseTTF(bytes.NewReader(gomedium.TTF))
	if err != nil {
		panic("render: the built-in font does not parse: " + err.Error())
	}
	return &fontSource{font: face.Font}
})

// builtinTypeface holds nothing that one game could see of another.
var builtinTypeface = sync.OnceValue(func() *typeface { return newTypeface(builtinSource()) })

// after returns the list of another font's sources and then t's. It is t that remembers the list, since the other may be the
// built-in font, which outlives every game.
func (t *typeface) after(other *Font) *Font {
	first := other.resolve()
	t.mu.Lock()
	defer t.mu.Unlock()
	list := t.lists[first]
	if list == nil {
		if t.lists == nil || len(t.lists) == maxLists {
			t.lists = map[*typeface]*Font{}
		}
		list = &Font{newTypeface(slices.Concat(first.sources, t.sources)...)}
		t.lists[first] = list
	}
	return list
}

// source returns what one of t's faces was made from. It needs no lock.
func (t *typeface) source(face *font.Face) *fontSource {
	if i := slices.Index(t.faces, face); i < len(t.sources) {
		return t.sources[i]
	}
	return builtinSource()
}

func (t *typeface) shape(run shaping.Input) (out shaping.Output) {
	if bitmap := t.source(run.Face).bitmap; bitmap != nil {
		return bitmap.shape(run)
	}
	defer func() { // the shaper reads a font's rules only now, and trusts them: a damaged one leaves the run to the built-in font
		if recover() != nil {
			t.shaper, run.Face = shaping.HarfbuzzShaper{}, t.faces[len(t.faces)-1]
			out = t.shaper.Shape(run)
		}
	}()
	return t.shaper.Shape(run)
}

// advance returns how far a glyph moves the pen, in units of which shapingEm are an em.
func (t *typeface) advance(face *font.Face, g *shaping.Glyph) float64 {
	if bitmap := t.source(face).bitmap; bitmap != nil {
		return bitmap.exact(g.Advance)
	}
	return float64(g.Advance)
}

// metrics returns, in ems, the height of a line and of its baseline above its bottom.
func (t *typeface) metrics() (height, baseline float64) {
	if bitmap := t.sources[0].bitmap; bitmap != nil {
		return bitmap.metrics()
	}
	extents, ok := t.faces[0].FontHExtents()
	if !ok || extents.Ascender <= extents.Descender {
		return 1.2, 0.25
	}
	return lineMetrics(extents, float64(t.faces[0].Upem()))
}

// pixelEm returns the size at which a bitmap font was drawn, and 0 for any other.
func (t *typeface) pixelEm(face *font.Face) float64 {
	if bitmap := t.source(face).bitmap; bitmap != nil {
		return bitmap.em()
	}
	return 0
}

// draw adds a glyph to an atlas.
func (t *typeface) draw(a *atlas, key glyphKey) glyph {
	source := t.source(key.face)
	if source.bitmap != nil {
		return source.bitmap.draw(a, key)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	defer func() { _ = recover() }() // a damaged glyph is not drawn
	if source.colored {
		if g, ok := a.drawColored(key); ok {
			return g
		}
	}
	outline, _ := key.face.GlyphDataOutline(key.id)
	return a.rasterize(outline.Segments, key.em/float32(key.face.Upem()), key.shift)
}
