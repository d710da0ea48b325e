package ui

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/ui/internal/layout"
)

// Image shows a picture, as large as fits its box. Clicks pass through it.
type Image struct {
	Image   prefab.Asset[render.Image] `help:"the picture"`
	Region  string                     `help:"the name of a region of the atlas, or of a slice"`
	Sheet   render.Sheet               `help:"how the picture is cut into frames"`
	Frame   int                        `min:"0" help:"the frame to show"`
	Scale   float64                    `min:"0" help:"the size that it asks for, as a multiple of the frame's"`
	Tint    render.Color               `help:"multiplies its colours"`
	Stretch bool                       `help:"fill the box, whatever that does to its proportions; a region's nine-slice border keeps its size"`
	Smooth  bool                       `help:"blend its pixels when it is scaled"`
}

// Validate refuses a region that the image does not have.
func (i Image) Validate() error { return checkRegion(i.Image, i.Region) }

func checkRegion(image prefab.Asset[render.Image], name string) error {
	if name == "" {
		return nil
	}
	return render.Sheet{}.Check(image.Get(), name, 0)
}

// System returns the state in which an Image starts.
func (i Image) System() ImageSystem {
	return ImageSystem{Image: i.Image, Region: i.Region, Sheet: i.Sheet, Frame: i.Frame, Scale: i.Scale, Tint: i.Tint, Stretch: i.Stretch, Smooth: i.Smooth}
}

// ImageSystem holds an [Image]'s live values.
type ImageSystem struct {
	widget[Image]
	Image           prefab.Asset[render.Image]
	Region          string
	Sheet           render.Sheet
	Frame           int
	Scale           float64
	Tint            render.Color
	Stretch, Smooth bool
}

func (s *ImageSystem) region() render.Region { return s.Sheet.Region(s.Image.Get(), s.Region, s.Frame) }

func (s *ImageSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	size := s.region().Frame.Size().Scaled(s.Scale)
	switch {
	case size.X <= 0:
		return 0, 0
	case a == layout.X && n.Fixed[layout.Y] > 0:
		natural = size.X * n.Fixed[layout.Y] / size.Y
	case a == layout.X:
		natural = size.X
	case n.Fixed[layout.X] > 0 || n.Len[layout.X] < size.X:
		natural = size.Y * n.Len[layout.X] / size.X
	default:
		natural = size.Y
	}
	return natural, natural
}

func (s *ImageSystem) paint(n *node, c *render.Canvas) {
	region, r := s.region(), n.rect
	frame := region.Frame
	if frame.Area() == 0 {
		return
	}
	if !s.Stretch {
		r = centered(r.Center(), frame.Size().Scaled(min(r.W()/frame.W(), r.H()/frame.H())))
	}
	c.Save()
	c.SetSmooth(s.Smooth)
	if s.Stretch && region.Border != [4]float64{} {
		c.Sliced(s.Image.Get(), frame, r, render.Slices{Border: region.Border, Scale: s.Scale}, s.Tint)
	} else {
		c.Image(s.Image.Get(), frame, r, s.Tint)
	}
	c.Restore()
}

func centered(at, size pixel.Vec) pixel.Rect {
	return pixel.Rect{Min: at.Sub(size.Scaled(0.5)), Max: at.Add(size.Scaled(0.5))}
}
