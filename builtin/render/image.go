package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // Each decoder registers itself.
	_ "image/jpeg"
	_ "image/png"
	"io/fs"

	"github.com/faiface/pixel"
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"
)

// maxImageSide is the largest texture that desktop graphics cards commonly take.
const maxImageSide = 16384

// Image is a picture to draw. Its origin is its bottom left corner. Games may share one between goroutines.
// A component names an image file with a field of type prefab.Asset[render.Image].
type Image struct {
	data *pixel.PictureData
	// version changes whenever data's pixels do, which happens only to a glyph atlas.
	version int
}

// NewImage copies a picture made in Go.
func NewImage(src image.Image) *Image {
	data := pixel.PictureDataFromImage(src)
	data.Rect = pixel.Rect{Max: data.Rect.Size()}
	return &Image{data: data}
}

// LoadAsset reads a PNG, JPEG, GIF, BMP or WebP file of at most 16,384 pixels a side. An error leaves m as it was.
func (m *Image) LoadAsset(fsys fs.FS, name string) error {
	file, err := fs.ReadFile(fsys, name)
	if err != nil {
		return err
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(file))
	if errors.Is(err, image.ErrFormat) {
		return errors.New("not a PNG, JPEG, GIF, BMP or WebP image")
	}
	if header.Width > maxImageSide || header.Height > maxImageSide {
		return fmt.Errorf("the image is %dx%d; a side may be at most %d pixels", header.Width, header.Height, maxImageSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return fmt.Errorf("the image is damaged: %w", err)
	}
	*m = *NewImage(decoded)
	return nil
}

// Bounds returns the whole image as a frame. It is empty for a nil or zero Image.
func (m *Image) Bounds() pixel.Rect {
	if m == nil || m.data == nil {
		return pixel.Rect{}
	}
	return m.data.Rect
}

// Sheet cuts an image into equal frames, numbered from 0 at the top left, row by row.
// The zero Sheet has one frame: the whole image.
type Sheet struct {
	Size    pixel.Vec `help:"width and height of a frame in pixels; 0 is the image's"`
	Margin  float64   `min:"0" help:"pixels between the image's edge and the frames"`
	Spacing float64   `min:"0" help:"pixels between frames"`
}

// Len returns the number of whole frames in an image.
func (s Sheet) Len(m *Image) int {
	whole := m.Bounds().Max
	return s.count(s.side(s.Size.X, whole.X), whole.X) * s.count(s.side(s.Size.Y, whole.Y), whole.Y)
}

// Frame returns the part of an image that holds frame i, or an empty rectangle if there is no such frame.
func (s Sheet) Frame(m *Image, i int) pixel.Rect {
	whole := m.Bounds().Max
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
