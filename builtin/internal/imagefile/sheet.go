package imagefile

import (
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/trellis/trellis/builtin/internal/assetfile"
	"github.com/trellis/trellis/builtin/internal/sheets"
)

// LoadSheet is [Load], but of an Aseprite file or the JSON of an atlas it returns all the frames, and the sheet that says where they are.
func LoadSheet(fsys fs.FS, name string) (picture image.Image, orientation Orientation, sheet *sheets.Sheet, err error) {
	file, err := assetfile.Read(fsys, name)
	switch {
	case err != nil:
	case isAseprite(file):
		picture, sheet, err = readAseprite(fsys, file)
	case firstLetter(file) == '{' || strings.EqualFold(path.Ext(name), ".json"):
		picture, sheet, err = readAtlas(fsys, name, file)
	default:
		picture, orientation, err = decode(fsys, name, file)
	}
	return picture, orientation, sheet, err
}

// firstLetter passes over white space, a byte order mark, and the zeros of UTF-16.
func firstLetter(file []byte) byte {
	for _, b := range file {
		if strings.IndexByte(" \t\r\n\x00\xef\xbb\xbf\xfe\xff", b) < 0 {
			return b
		}
	}
	return 0
}
