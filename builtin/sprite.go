package builtin

import (
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Sprite draws an image, or one frame of a sheet, centred on its Transform.
type Sprite struct {
	Image  prefab.Asset[render.Image] `help:"a PNG, JPEG, GIF, BMP or WebP file"`
	Sheet  render.Sheet               `help:"how the image is cut into frames"`
	Frame  int                        `min:"0" help:"the frame to draw, from 0 at the top left, row by row"`
	Offset pixel.Vec                  `help:"from the Transform to the picture's centre; flips mirror it too"`
	FlipX  bool                       `help:"mirror left and right"`
	FlipY  bool                       `help:"mirror top and bottom"`
	Smooth bool                       `help:"blend pixels when scaled or rotated; leave off for pixel art"`
	Tint   render.Color               `help:"multiplies the picture's colours"`
	Z      float64                    `help:"higher is drawn above lower, within a layer"`
}

// Validate refuses a frame that the image does not have.
func (s Sprite) Validate() error {
	image := s.Image.Get()
	size, frames := image.Bounds().Max, s.Sheet.Len(image)
	switch {
	case image == nil || s.Frame < frames:
		return nil
	case frames == 0:
		return fmt.Errorf("no frame of the sheet fits in the %vx%v image; sheet.size is the width and height of one frame", size.X, size.Y)
	}
	return fmt.Errorf("there is no frame %d: sheet cuts the %vx%v image into %d", s.Frame, size.X, size.Y, frames)
}

// System returns the state in which a Sprite starts.
func (s Sprite) System() SpriteSystem {
	return SpriteSystem{
		Image: s.Image, Sheet: s.Sheet, Frame: s.Frame, Offset: s.Offset,
		FlipX: s.FlipX, FlipY: s.FlipY, Smooth: s.Smooth, Tint: s.Tint, Z: s.Z,
	}
}

// SpriteSystem draws a [Sprite]. With no image, or a Frame that the sheet lacks, it draws nothing.
type SpriteSystem struct {
	ect.System[Sprite]
	Image  prefab.Asset[render.Image]
	Sheet  render.Sheet
	Frame  int
	Offset pixel.Vec
	FlipX  bool
	FlipY  bool
	Smooth bool
	Tint   render.Color
	Z      float64

	transform validation.Sibling[*TransformSystem]
	motion    Motion `ect:"-"`
}

// Bounds returns the box that the picture fills, in the entity's own coordinates.
func (s *SpriteSystem) Bounds() pixel.Rect {
	return centred(s.Sheet.Frame(s.Image.Get(), s.Frame).Size()).Moved(s.Offset.ScaledXY(pixel.V(sign(s.FlipX), sign(s.FlipY))))
}

// OnDraw draws the current frame.
func (s *SpriteSystem) OnDraw(c *render.Canvas) {
	var m pixel.Matrix
	body := s.transform.Get()
	body.matrixInto(&m)
	s.motion.smooth(&m, c.Fraction(), body)
	right, up, centre := pixel.V(m[0], m[1]), pixel.V(m[2], m[3]), pixel.V(m[4], m[5])
	if s.FlipX {
		right = right.Scaled(-1)
	}
	if s.FlipY {
		up = up.Scaled(-1)
	}
	if s.Offset != pixel.ZV {
		centre = centre.Add(right.Scaled(s.Offset.X)).Add(up.Scaled(s.Offset.Y))
	}
	if s.Smooth {
		c.SetSmooth(true)
	}
	c.SetZ(s.Z)
	image := s.Image.Get()
	c.Stamp(image, s.Sheet.Frame(image, s.Frame), centre, right, up, s.Tint)
}

func sign(negative bool) float64 {
	if negative {
		return -1
	}
	return 1
}
