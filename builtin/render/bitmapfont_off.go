//go:build !trellis_notext && !trellis_nofonts && trellis_nobmfont

package render

import (
	"io/fs"

	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"github.com/trellis/trellis/internal/leftout"
)

// bitmapFont is never made in this build.
type bitmapFont struct{}

func loadBitmapFont(fs.FS, string, []byte) (*fontSource, error) {
	return nil, leftout.Error{Part: "bmfont", What: "read BMFont's bitmap fonts"}
}

func (*bitmapFont) marksMissing() bool                  { return false }
func (*bitmapFont) em() float64                         { return 0 }
func (*bitmapFont) metrics() (height, baseline float64) { return 0, 0 }
func (*bitmapFont) exact(fixed.Int26_6) float64         { return 0 }
func (*bitmapFont) shape(shaping.Input) shaping.Output  { return shaping.Output{} }
func (*bitmapFont) draw(*atlas, glyphKey) glyph         { return glyph{} }
