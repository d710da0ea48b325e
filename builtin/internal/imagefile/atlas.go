//go:build !trellis_noatlas

package imagefile

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/builtin/internal/sheets/atlas"
)

func readAtlas(fsys fs.FS, name string, file []byte) (image.Image, *sheets.Sheet, error) {
	return atlas.Read(fsys, name, file, func(page string) (image.Image, error) {
		picture, _, err := Load(fsys, page) // A packer measures the pixels as they are stored.
		return picture, err
	})
}

// refuseOtherAtlas names the atlases that are not JSON.
func refuseOtherAtlas(name string, file []byte) error {
	var kind string
	isXML, start := firstLetter(file) == '<', file[:min(len(file), 1024)]
	switch {
	case strings.EqualFold(path.Ext(name), ".atlas"):
		kind = "libGDX's or Spine's"
	case isXML && bytes.Contains(start, []byte("<TextureAtlas")):
		kind = "Sparrow's or Starling's, in XML"
	case isXML && bytes.Contains(start, []byte("<plist")):
		kind = "Cocos2d's, in a property list"
	default:
		return nil
	}
	return errors.New("this is an atlas of " + kind + `, which is not supported; pack its pictures as "JSON (Hash)" or "JSON (Array)"`)
}
