package render

import (
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/assetfile"
)

// Font is a scalable typeface. A nil or zero Font is the built-in one, Go Medium, which has Latin, Greek and
// Cyrillic and also supplies the characters that another font lacks. Games may share a Font between goroutines.
// A component names a font file with a field of type prefab.Asset[render.Font].
type Font struct{ typeface *typeface }

// LoadAsset reads a TrueType or OpenType file, or the first font of a collection. An error leaves f as it was.
func (f *Font) LoadAsset(fsys fs.FS, name string) error {
	file, err := assetfile.Read(fsys, name)
	if err != nil {
		return err
	}
	loaded, err := newTypeface(file)
	if err == nil {
		f.typeface = loaded
	}
	return err
}

func (f *Font) resolve() *typeface {
	if f == nil || f.typeface == nil {
		return builtinTypeface()
	}
	return f.typeface
}
