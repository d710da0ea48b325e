package builtin

import (
	"cmp"
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/sheets"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Sprite draws an image, or one frame or region of it, centred on its Transform. A region that has a pivot has that there instead.
type Sprite struct {
	Image  prefab.Asset[render.Image] `help:"a PNG, JPEG, GIF, BMP, WebP or Aseprite file, or the JSON file of an atlas"`
	Region string                     `help:"the name of a region of the atlas, or of a slice"`
	Sheet  render.Sheet               `help:"how the image is cut into frames"`
	Frame  int                        `min:"0" help:"the frame to draw, from 0: of the file, or of sheet from the top left, row by row"`
	Offset pixel.Vec                  `help:"from the Transform to the picture's centre or pivot; flips mirror it too"`
	FlipX  bool                       `help:"mirror left and right"`
	FlipY  bool                       `help:"mirror top and bottom"`
	Smooth bool                       `help:"blend pixels when scaled or rotated; leave off for pixel art"`
	Tint   render.Color               `help:"multiplies the picture's colours"`
	Flash  render.Color               `help:"mixes the picture towards this colour, as far as it is opaque"`
	Blend  render.Blend               `help:"how it meets what lies below"`
	Unlit  bool                       `help:"keep its own colours in the dark"`
	Size   pixel.Vec                  `min:"0" help:"width and height to fill; 0 is the frame's"`
	Repeat bool                       `help:"fill size with copies instead of stretching"`
	Border [4]uint16                  `help:"left, top, right and bottom pixels that keep their size, which makes nine slices; by default the region's" hint:"write [left, top, right, bottom], in pixels"`
	Z      float64                    `help:"higher is drawn above lower, within a layer"`
}

// Validate refuses a frame or a region that the image does not have, and a border that the frame has no room for.
func (s Sprite) Validate() error {
	image := s.Image.Get()
	frame, border := s.Sheet.Region(image, s.Region, s.Frame).Frame, func(i int) float64 { return float64(s.Border[i]) + float64(s.Border[i+2]) }
	if frame.Area() > 0 && (border(0) >= frame.W() || border(1) >= frame.H()) {
		return fmt.Errorf("border leaves no middle in the %vx%v frame; it is [left, top, right, bottom]", frame.W(), frame.H())
	}
	return s.Sheet.Check(image, s.Region, s.Frame)
}

// System returns the state in which a Sprite starts.
func (s Sprite) System() SpriteSystem {
	return SpriteSystem{
		Image: s.Image, Region: s.Region, Sheet: s.Sheet, Frame: s.Frame, Offset: s.Offset,
		FlipX: s.FlipX, FlipY: s.FlipY, Smooth: s.Smooth, Tint: s.Tint, Z: s.Z,
		Flash: s.Flash, Blend: s.Blend, Unlit: s.Unlit, Size: s.Size, Repeat: s.Repeat, Border: s.Border,
	}
}

// SpriteSystem draws a [Sprite]. With no image, or a Frame or a Region that it lacks, it draws nothing.
type SpriteSystem struct {
	ect.System[Sprite]
	Image  prefab.Asset[render.Image]
	Sheet  render.Sheet
	Frame  int
	Region string
	Offset pixel.Vec
	FlipX  bool
	FlipY  bool
	Smooth bool
	Repeat bool
	Tint   render.Color
	Flash  render.Color
	Blend  render.Blend
	Unlit  bool
	Z      float64
	Size   pixel.Vec
	Border [4]uint16

	transform validation.Sibling[*TransformSystem]
	motion    Motion `ect:"-"`
}

// Bounds returns the box that the picture fills, in the entity's own coordinates.
func (s *SpriteSystem) Bounds() pixel.Rect {
	region := s.Sheet.Region(s.Image.Get(), s.Region, s.Frame)
	return s.box(region.Frame).Moved(s.toCentre(&region).ScaledXY(pixel.V(sign(s.FlipX), sign(s.FlipY))))
}

// toCentre leads from the Transform to the picture's centre, before any flip. A pivot keeps its share of a picture that is resized.
func (s *SpriteSystem) toCentre(r *render.Region) pixel.Vec {
	if r.Pivot == pixel.ZV {
		return s.Offset
	}
	size := s.box(r.Frame).Size()
	return s.Offset.Sub(r.Pivot.ScaledXY(pixel.V(size.X/r.Frame.W(), size.Y/r.Frame.H())))
}

// box returns what a frame fills, around its centre.
func (s *SpriteSystem) box(frame pixel.Rect) pixel.Rect {
	return centred(pixel.V(cmp.Or(s.Size.X, frame.W()), cmp.Or(s.Size.Y, frame.H())))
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
	image, offset := s.Image.Get(), s.Offset
	var frame pixel.Rect
	if image != nil && sheets.Of(image) == nil && s.Region == "" { // A plain picture is spared the copies of a Region.
		frame = s.Sheet.Frame(image, s.Frame)
	} else {
		region := s.Sheet.Region(image, s.Region, s.Frame)
		frame, offset = region.Frame, s.toCentre(&region)
	}
	if offset != pixel.ZV {
		centre = centre.Add(right.Scaled(offset.X)).Add(up.Scaled(offset.Y))
	}
	if s.Smooth {
		c.SetSmooth(true)
	}
	if s.Flash != 0 || s.Blend != 0 || s.Unlit {
		c.SetFlash(s.Flash)
		c.SetBlend(s.Blend)
		c.SetUnlit(s.Unlit)
	}
	c.SetZ(s.Z)
	if s.Size == pixel.ZV {
		c.Stamp(image, frame, centre, right, up, s.Tint)
		return
	}
	slices := render.Slices{Repeat: s.Repeat}
	for i, width := range s.Border {
		slices.Border[i] = float64(width)
	}
	if s.Border == [4]uint16{} && sheetOf(image, &s.Sheet) != nil {
		slices.Border = s.Sheet.Region(image, s.Region, s.Frame).Border
	}
	c.Transform(pixel.Matrix{right.X, right.Y, up.X, up.Y, centre.X, centre.Y})
	c.Sliced(image, frame, s.box(frame), slices, s.Tint)
}

func sign(negative bool) float64 {
	if negative {
		return -1
	}
	return 1
}
