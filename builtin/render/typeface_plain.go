//go:build trellis_nofonts && !trellis_notext

package render

import (
	"io/fs"
	"sync"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"

	"github.com/trellis/trellis/builtin/internal/plainfont"
	"github.com/trellis/trellis/internal/graphemes"
	"github.com/trellis/trellis/internal/leftout"
)

// This file stands for typeface.go in a build that has only the built-in font.

type fontFace = font.Face

func loadTypeface(fs.FS, string, []byte) (*typeface, error) {
	return nil, leftout.Error{Part: "fonts", What: "read fonts"}
}

var builtinTypeface = sync.OnceValue(func() *typeface {
	plain, err := plainfont.New()
	if err != nil {
		panic("render: the built-in font does not parse: " + err.Error())
	}
	return &typeface{shaper: plain}
})

type typeface struct {
	mu        sync.Mutex
	shaper    *plainfont.Font
	segmenter shaping.Segmenter
	wrapper   shaping.LineWrapper
	bidi      bidi.Paragraph
	graphemes graphemes.Splitter
}

// ResolveFace implements shaping.Fontmap.
func (t *typeface) ResolveFace(rune) *font.Face { return t.shaper.Face }

func (t *typeface) metrics() (height, baseline float64) {
	return lineMetrics(t.shaper.Extents(), float64(t.shaper.Em()))
}

func (*typeface) after(other *Font) *Font { return other }

func (t *typeface) split(whole shaping.Input) []shaping.Input { return t.segmenter.Split(whole, t) }

func (t *typeface) shape(run shaping.Input) shaping.Output { return t.shaper.Shape(run) }

func (*typeface) advance(_ *font.Face, g *shaping.Glyph) float64 { return float64(g.Advance) }

func (*typeface) pixelEm(*font.Face) float64 { return 0 }

func (t *typeface) draw(a *atlas, key glyphKey) glyph {
	t.mu.Lock()
	defer t.mu.Unlock()
	return a.rasterize(t.shaper.Outline(key.id), key.em/float32(t.shaper.Em()), key.shift)
}
