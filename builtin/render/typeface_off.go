//go:build trellis_notext

package render

import (
	"io/fs"

	"github.com/trellis/trellis/internal/leftout"
)

type (
	typeface struct{}
	fontFace struct{}
)

func errNoText() error { return leftout.Error{Part: "text", What: "lay out text"} }

func loadTypeface(fs.FS, string, []byte) (*typeface, error) { return nil, errNoText() }

// builtinTypeface panics, since laying out text returns no error. That fails the system which asked.
func builtinTypeface() *typeface { panic(errNoText()) }

func (*Text) layOut() {}

func (*typeface) after(other *Font) *Font { return other }

func (*typeface) pixelEm(*fontFace) float64 { return 0 }

func (*typeface) draw(*atlas, glyphKey) glyph { return glyph{} }
