//go:build trellis_noaseprite

package imagefile

import (
	"image"
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/internal/leftout"
)

var errNoAseprite error = leftout.Error{Part: "aseprite", What: "read Aseprite's files"}

func firstOfAseprite(fs.FS, []byte) (image.Image, error) { return nil, errNoAseprite }

func readAseprite(fs.FS, []byte) (image.Image, *sheets.Sheet, error) { return nil, nil, errNoAseprite }
