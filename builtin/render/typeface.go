//go:build !trellis_notext && !trellis_nofonts

package render

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gomedium"
)

// fontFace is named here so that the files which only hold one build without the library.
type fontFace = font.Face

func newTypeface(file []byte) (*typeface, error) {
	parsed, err := parseFont(file)
	if err != nil {
		return nil, err
	}
	return &typeface{face: font.NewFace(parsed), fallback: font.NewFace(builtinTypeface().face.Font)}, nil
}

func parseFont(file []byte) (*font.Font, error) {
	loaders, err := opentype.NewLoaders(fontFile{bytes.NewReader(file)})
	if err != nil || len(loaders) == 0 {
		return nil, errors.New("not a TrueType or OpenType font")
	}
	// The parser goes on without most tables that it cannot read, and the font would then draw nothing or the wrong thing.
	for _, tag := range loaders[0].Tables() {
		if _, err := loaders[0].RawTable(tag); err != nil {
			return nil, fmt.Errorf("the font is cut short: its %q table is not all there", tag)
		}
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, fmt.Errorf("the font is damaged: %w", err)
	}
	return parsed, nil
}

// fontFile lets an empty table stand at the very end of a file, where a bytes.Reader fails.
type fontFile struct{ *bytes.Reader }

func (f fontFile) ReadAt(p []byte, at int64) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	return f.Reader.ReadAt(p, at)
}

// builtinTypeface parses the built-in font on first use. It holds nothing that one game could see of another.
var builtinTypeface = sync.OnceValue(func() *typeface {
	face, err := font.ParseTTF(bytes.NewReader(gomedium.TTF))
	if err != nil {
		panic("render: the built-in font does not parse: " + err.Error())
	}
	return &typeface{face: face, fallback: face}
})

// typeface is a font with the machinery that shapes it. Faces cache as they are read, so mu guards every field.
type typeface struct {
	mu             sync.Mutex
	face, fallback *font.Face
	segmenter      shaping.Segmenter
	shaper         shaping.HarfbuzzShaper
	wrapper        shaping.LineWrapper
	bidi           bidi.Paragraph
	graphemes      segmenter.Segmenter
}

// ResolveFace implements shaping.Fontmap.
func (t *typeface) ResolveFace(r rune) *font.Face {
	if _, ok := t.face.NominalGlyph(r); !ok {
		if _, ok := t.fallback.NominalGlyph(r); ok {
			return t.fallback
		}
	}
	return t.face
}

// metrics returns, in ems, the height of a line and of its baseline above its bottom.
func (t *typeface) metrics() (height, baseline float64) {
	extents, ok := t.face.FontHExtents()
	if !ok || extents.Ascender <= extents.Descender {
		return 1.2, 0.25
	}
	return lineMetrics(extents, float64(t.face.Upem()))
}

func (*typeface) unitsPerEm(face *font.Face) float32 { return float32(face.Upem()) }

func (t *typeface) outline(face *font.Face, id font.GID) []font.Segment {
	t.mu.Lock()
	defer t.mu.Unlock()
	outline, _ := face.GlyphDataOutline(id)
	return outline.Segments
}
