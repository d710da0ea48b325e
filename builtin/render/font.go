package render

import (
	"bytes"
	"fmt"
	"io/fs"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gomedium"
)

// Font is a scalable typeface. A nil or zero Font is the built-in one, Go Medium, which has Latin, Greek and
// Cyrillic and also supplies the characters that another font lacks. Games may share a Font between goroutines.
// A component names a font file with a field of type prefab.Asset[render.Font].
type Font struct{ typeface *typeface }

// LoadAsset reads a TrueType or OpenType file, or the first font of a collection. An error leaves f as it was.
func (f *Font) LoadAsset(fsys fs.FS, name string) error {
	file, err := fs.ReadFile(fsys, name)
	if err != nil {
		return err
	}
	faces, err := font.ParseTTC(bytes.NewReader(file))
	if err != nil {
		return fmt.Errorf("not a TrueType or OpenType font: %w", err)
	}
	f.typeface = &typeface{face: faces[0], fallback: font.NewFace(builtinTypeface().face.Font)}
	return nil
}

func (f *Font) resolve() *typeface {
	if f == nil || f.typeface == nil {
		return builtinTypeface()
	}
	return f.typeface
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
	em := float64(t.face.Upem())
	return float64(extents.Ascender-extents.Descender+extents.LineGap) / em, float64(extents.LineGap/2-extents.Descender) / em
}

func (t *typeface) outline(face *font.Face, id font.GID) []font.Segment {
	t.mu.Lock()
	defer t.mu.Unlock()
	outline, _ := face.GlyphDataOutline(id)
	return outline.Segments
}
