//go:build !trellis_noaseprite

package imagefile

import (
	"image"
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/builtin/internal/sheets/aseprite"
)

func firstOfAseprite(fsys fs.FS, file []byte) (image.Image, error) {
	return aseprite.ReadFirst(fsys, file)
}

func readAseprite(fsys fs.FS, file []byte) (image.Image, *sheets.Sheet, error) {
	return aseprite.Read(fsys, file)
}
