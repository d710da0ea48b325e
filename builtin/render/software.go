package render

import (
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/gfx/software"
)

// Software is a [pixel.Target] in memory. It follows OpenGL's rules for coverage, sampling and blending,
// so it gives a window's picture with no display, but for a user's shaders. Its origin is the bottom left corner.
type Software struct{ screen *gfx.Screen }

// NewSoftware returns a transparent target of a size in pixels.
func NewSoftware(width, height int) *Software {
	return &Software{software.NewScreen(max(width, 0), max(height, 0))}
}

// Bounds returns the target's size.
func (s *Software) Bounds() pixel.Rect { return pixel.Rect{Max: s.screen.Size()} }

// Image returns the target's own pixels, top row first. Further drawing changes them.
func (s *Software) Image() *image.RGBA { return s.screen.Read() }

// Clear sets every pixel to a colour.
func (s *Software) Clear(col Color) { s.screen.Clear(col.premultiplied()) }

// SetSmooth chooses between bilinear and, by default, nearest sampling.
func (s *Software) SetSmooth(smooth bool) { s.screen.SetSmooth(smooth) }

// MakeTriangles implements [pixel.Target].
func (s *Software) MakeTriangles(t pixel.Triangles) pixel.TargetTriangles {
	return s.screen.MakeTriangles(t)
}

// MakePicture implements [pixel.Target].
func (s *Software) MakePicture(p pixel.Picture) pixel.TargetPicture { return s.screen.MakePicture(p) }
