package render

import (
	"image"
	"image/color"
	"image/draw"
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/imagefile"
	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/internal/gfx"

	"github.com/faiface/pixel"
)

// Image is a picture to draw. Its origin is its bottom left corner. Games may share one between goroutines.
// A component names an image file with a field of type prefab.Asset[render.Image].
//
// The image of an Aseprite file or an atlas holds all its frames, which [Sheet] and [Image.Region] find. Taken as a whole, it is the first.
type Image struct {
	holder
	texture *gfx.Texture
	size    pixel.Vec
	isAtlas bool         // of glyphs
	first   *gfx.Texture // the first of several frames alone, for what samples a whole texture
}

type holder = sheets.Holder

// NewImage copies a picture made in Go.
func NewImage(src image.Image) *Image {
	m := new(Image)
	m.fill(src, 0)
	return m
}

// resize gives m room for pixels, which may be the ones that it has, and marks them as changed.
func (m *Image) resize(width, height int) {
	if m.texture == nil {
		m.texture = new(gfx.Texture)
	}
	t := m.texture
	if t.Width != width || t.Height != height {
		*t = gfx.Texture{Width: width, Height: height, Pix: make([]color.RGBA, width*height), Version: t.Version}
	}
	m.size = t.Bounds().Max
	t.Version++
}

// Update copies another picture into a zero Image or one that [NewImage] made, for one that changes often, such as a minimap. Unlike a new
// Image each time, it leaves no old textures behind. Only one game may draw such an Image.
func (m *Image) Update(src image.Image) {
	m.fill(src, 0)
}

// fill converts src a row at a time, so that a large picture is not held a third time.
func (m *Image) fill(src image.Image, orientation imagefile.Orientation) {
	from := src.Bounds()
	size := orientation.Size(from.Size())
	m.resize(size.X, size.Y)
	row := image.NewRGBA(image.Rect(0, 0, from.Dx(), 1))
	for y := range from.Dy() {
		draw.Draw(row, row.Rect, src, from.Min.Add(image.Pt(0, y)), draw.Src)
		for x := range from.Dx() {
			at := orientation.Place(image.Pt(x, y), size)
			m.texture.Pix[(size.Y-1-at.Y)*size.X+at.X] = row.RGBAAt(x, 0)
		}
	}
}

// LoadAsset reads a PNG, JPEG, GIF, BMP, WebP or Aseprite file, or the JSON of an atlas, that is within the game's Limits.AssetSize.
// An error leaves m as it was.
func (m *Image) LoadAsset(fsys fs.FS, name string) error {
	decoded, orientation, file, err := imagefile.LoadSheet(fsys, name)
	if err != nil {
		return err
	}
	*m = Image{holder: sheets.Hold(file)}
	m.fill(decoded, orientation)
	if size := m.Bounds().Max; sheets.Built && size != m.size {
		var first Image
		first.resize(int(size.X), int(size.Y))
		m.first = first.texture
		for y := range m.first.Height {
			copy(m.first.Pix[y*m.first.Width:][:m.first.Width], m.texture.Pix[y*m.texture.Width:])
		}
	}
	return nil
}

// whole returns the texture that holds [Image.Bounds] and nothing else.
func (m *Image) whole() *gfx.Texture {
	if m.first != nil {
		return m.first
	}
	return m.texture
}

// Pixels returns a copy of what [Image.Bounds] covers, top row first.
func (m *Image) Pixels() *image.RGBA {
	size := m.Bounds().Max
	copied := image.NewRGBA(image.Rect(0, 0, int(size.X), int(size.Y)))
	for y := range copied.Rect.Dy() {
		row := m.texture.Pix[(copied.Rect.Dy()-1-y)*m.texture.Width:]
		for x := range copied.Rect.Dx() {
			copied.SetRGBA(x, y, row[x])
		}
	}
	return copied
}

// Bounds returns the whole image as a frame, or of a file with several the first. It is empty for a nil or zero Image.
func (m *Image) Bounds() pixel.Rect {
	if m == nil {
		return pixel.Rect{}
	}
	if file := sheets.Of(m); file != nil {
		return file.Frames[0].Frame
	}
	return pixel.Rect{Max: m.size}
}

// Sheet cuts an image into equal frames, numbered from 0 at the top left, row by row.
// The zero Sheet has the frames of an Aseprite file or an atlas, and otherwise one: the whole image.
type Sheet struct {
	Size    pixel.Vec `help:"width and height of a frame in pixels; 0 is the image's"`
	Margin  float64   `min:"0" help:"pixels between the image's edge and the frames"`
	Spacing float64   `min:"0" help:"pixels between frames"`
}

// Len returns the number of whole frames in an image.
func (s Sheet) Len(m *Image) int {
	if file := m.sheet(); file != nil && s == (Sheet{}) {
		return len(file.Frames)
	}
	return s.fitting(m.Bounds().Max)
}

func (s Sheet) fitting(whole pixel.Vec) int {
	return s.count(s.side(s.Size.X, whole.X), whole.X) * s.count(s.side(s.Size.Y, whole.Y), whole.Y)
}

// Frame returns the part of an image that holds frame i, or an empty rectangle if there is no such frame.
func (s Sheet) Frame(m *Image, i int) pixel.Rect {
	if m == nil {
		return pixel.Rect{}
	}
	whole := m.size
	if file := sheets.Of(m); file != nil {
		if s == (Sheet{}) {
			return file.Region("", i).Frame
		}
		whole = file.Frames[0].Frame.Max
	}
	w, h := s.side(s.Size.X, whole.X), s.side(s.Size.Y, whole.Y)
	if i < 0 || !(w >= 1 && h >= 1) {
		return pixel.Rect{}
	}
	left, top := s.Margin+float64(i)*(w+s.Spacing), whole.Y-s.Margin
	if left+w > whole.X { // The first row, and so a plain image, needs no division.
		columns := max(s.count(w, whole.X), 1)
		left, top = s.Margin+float64(i%columns)*(w+s.Spacing), top-float64(i/columns)*(h+s.Spacing)
	}
	if left+w > whole.X || top < h {
		return pixel.Rect{}
	}
	return pixel.R(left, top-h, left+w, top)
}

func (s Sheet) side(given, whole float64) float64 {
	if given == 0 {
		return whole - 2*s.Margin
	}
	return given
}

func (s Sheet) count(side, whole float64) int {
	if !(side >= 1) {
		return 0
	}
	return max(0, int((whole-s.Margin+s.Spacing)/(side+s.Spacing)))
}
