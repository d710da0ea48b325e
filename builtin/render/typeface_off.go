//go:build trellis_notext

package render

import (
	"github.com/go-text/typesetting/font/opentype"

	"github.com/trellis/trellis/internal/leftout"
)

type (
	typeface struct{}
	fontFace struct{}
)

func errNoText() error { return leftout.Error{Part: "text", What: "lay out text"} }

func newTypeface([]byte) (*typeface, error) { return nil, errNoText() }

// builtinTypeface panics, since laying out text returns no error. That fails the system which asked.
func builtinTypeface() *typeface { panic(errNoText()) }

func (*Text) layOut() {}

func (*typeface) outline(*fontFace, opentype.GID) []opentype.Segment { return nil }

func (*typeface) unitsPerEm(*fontFace) float32 { return 1 }
