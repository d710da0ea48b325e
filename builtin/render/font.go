package render

import (
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/assetfile"
)

// Font is a typeface. A nil or zero Font is the built-in one, Go Medium, which has Latin, Greek and
// Cyrillic and also supplies the characters that another font lacks. Games may share a Font between goroutines.
// A component names a font file with a field of type prefab.Asset[render.Font].
type Font struct{ typeface *typeface }

// LoadAsset reads a TrueType or OpenType file, the first font of a collection, or a BMFont file with its pages. An error leaves
// f as it was.
func (f *Font) LoadAsset(fsys fs.FS, name string) error {
	file, err := assetfile.Read(fsys, name)
	if err != nil {
		return err
	}
	loaded, err := loadTypeface(fsys, name, file)
	if err == nil {
		f.typeface = loaded
	}
	return err
}

// WithFallbacks returns a font that takes each character which f lacks from the first of some others that has it, and from the
// built-in font last. Its lines are as high as f's. Nil fallbacks are passed over, and f itself may be nil.
// The same fonts give the same result with no allocation, so it may be called in every frame.
func (f *Font) WithFallbacks(fallbacks ...*Font) *Font {
	for _, next := range fallbacks {
		if next != nil && next.typeface != nil {
			f = next.typeface.after(f)
		}
	}
	return f
}

func (f *Font) resolve() *typeface {
	if f == nil || f.typeface == nil {
		return builtinTypeface()
	}
	return f.typeface
}
