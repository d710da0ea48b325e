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
	Sheet   render.Sheet               `help:"how the picture is cut into frames"`
	Frame   int                        `min:"0" help:"the frame to show"`
	Scale   float64                    `min:"0" help:"the size that it asks for, as a multiple of the frame's"`
	Tint    render.Color               `help:"multiplies its colours"`
	Stretch bool                       `help:"fill the box, whatever that does to its proportions"`
	Smooth  bool                       `help:"blend its pixels when it is scaled"`
}

// System returns the state in which an Image starts.
func (i Image) System() ImageSystem {
	return ImageSystem{Image: i.Image, Sheet: i.Sheet, Frame: i.Frame, Scale: i.Scale, Tint: i.Tint, Stretch: i.Stretch, Smooth: i.Smooth}
}

// ImageSystem holds an [Image]'s live values.
type ImageSystem struct {
	widget[Image]
	Image           prefab.Asset[render.Image]
	Sheet           render.Sheet
	Frame           int
	Scale           float64
	Tint            render.Color
	Stretch, Smooth bool
}

func (s *ImageSystem) frame() pixel.Rect { return s.Sheet.Frame(s.Image.Get(), s.Frame) }

func (s *ImageSystem) measure(n *node, a layout.Axis) (natural, least float64) {
	size := s.frame().Size().Scaled(s.Scale)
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
	frame, r := s.frame(), n.rect
	if frame.Area() == 0 {
		return
	}
	if !s.Stretch {
		r = centered(r.Center(), frame.Size().Scaled(min(r.W()/frame.W(), r.H()/frame.H())))
	}
	c.Save()
	c.SetSmooth(s.Smooth)
	c.Image(s.Image.Get(), frame, r, s.Tint)
	c.Restore()
}

func centered(at, size pixel.Vec) pixel.Rect {
	return pixel.Rect{Min: at.Sub(size.Scaled(0.5)), Max: at.Add(size.Scaled(0.5))}
}
