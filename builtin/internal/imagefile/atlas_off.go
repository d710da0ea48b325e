//go:build trellis_noatlas

package imagefile

import (
	"image"
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/internal/leftout"
)

func readAtlas(fs.FS, string, []byte) (image.Image, *sheets.Sheet, error) {
	return nil, nil, leftout.Error{Part: "atlas", What: "read atlases"}
}

func refuseOtherAtlas(string, []byte) error { return nil }
