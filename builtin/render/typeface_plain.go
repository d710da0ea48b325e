//go:build trellis_nofonts && !trellis_notext

package render

import (
	"sync"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"

	"github.com/trellis/trellis/builtin/internal/plainfont"
	"github.com/trellis/trellis/internal/leftout"
)

// This file stands for typeface.go in a build that has only the built-in font.

type fontFace = font.Face

func newTypeface([]byte) (*typeface, error) {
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
	graphemes segmenter.Segmenter
}

// ResolveFace implements shaping.Fontmap.
func (t *typeface) ResolveFace(rune) *font.Face { return t.shaper.Face }

func (t *typeface) metrics() (height, baseline float64) {
	return lineMetrics(t.shaper.Extents(), float64(t.shaper.Em()))
}

func (t *typeface) unitsPerEm(*font.Face) float32 { return float32(t.shaper.Em()) }

func (t *typeface) outline(_ *font.Face, id font.GID) []font.Segment {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.shaper.Outline(id)
}
