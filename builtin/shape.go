package builtin

import (
	"errors"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// defaultSide is that of the square which a Shape with no measures draws.
const defaultSide = 32

// Shape draws a plain figure, centred on its Transform: a polygon if it has Points, else a rectangle if it has
// a Size, else a circle if it has a Radius, else a square of 32 pixels.
type Shape struct {
	Size         pixel.Vec    `help:"width and height of a rectangle"`
	Radius       float64      `min:"0" help:"radius of a circle, or of a rectangle's corners"`
	Points       []pixel.Vec  `help:"corners of a polygon"`
	Color        render.Color `help:"colour of the inside"`
	Outline      float64      `min:"0" help:"width of the outline"`
	OutlineColor render.Color `help:"colour of the outline"`
	Blend        render.Blend `help:"how it meets what lies below"`
	Unlit        bool         `help:"keep its own colours in the dark"`
	Z            float64      `help:"higher is drawn above lower, within a layer"`
}

// Validate refuses measures that make no figure.
func (s Shape) Validate() error {
	if n := len(s.Points); n == 1 || n == 2 {
		return errors.New("a polygon needs at least 3 points")
	}
	if s.Size.X < 0 || s.Size.Y < 0 {
		return errors.New("size cannot be negative")
	}
	return nil
}

// System returns the state in which a Shape starts.
func (s Shape) System() ShapeSystem {
	return ShapeSystem{
		Size: s.Size, Radius: s.Radius, Points: s.Points,
		Color: s.Color, Outline: s.Outline, OutlineColor: s.OutlineColor, Blend: s.Blend, Unlit: s.Unlit, Z: s.Z,
	}
}

// ShapeSystem draws a [Shape].
type ShapeSystem struct {
	ect.System[Shape]
	Size         pixel.Vec
	Radius       float64
	Points       []pixel.Vec
	Color        render.Color
	Outline      float64
	OutlineColor render.Color
	Blend        render.Blend
	Unlit        bool
	Z            float64

	transform validation.Sibling[*TransformSystem]
	motion    Motion `ect:"-"`
}

// Bounds returns the box around the figure, in the entity's own coordinates.
func (s *ShapeSystem) Bounds() pixel.Rect {
	switch {
	case len(s.Points) > 0:
		box := pixel.Rect{Min: s.Points[0], Max: s.Points[0]}
		for _, p := range s.Points {
			box = box.Union(pixel.Rect{Min: p, Max: p})
		}
		return box
	case s.Size != pixel.ZV:
		return centred(s.Size)
	case s.Radius > 0 || s.Component().Radius > 0: // A circle that shrinks to nothing is still a circle.
		return centred(pixel.V(2*s.Radius, 2*s.Radius))
	case s.Component().Size != pixel.ZV:
		return pixel.Rect{}
	}
	return centred(pixel.V(defaultSide, defaultSide))
}

// OnDraw draws the figure.
func (s *ShapeSystem) OnDraw(c *render.Canvas) {
	c.SetZ(s.Z)
	c.SetBlend(s.Blend)
	c.SetUnlit(s.Unlit)
	c.Transform(s.motion.Matrix(c, s.transform.Get()))
	switch {
	case len(s.Points) > 0:
		c.FillPolygon(s.Points, s.Color)
		if s.Outline > 0 {
			c.StrokePolygon(s.Points, s.Outline, s.OutlineColor)
		}
	case s.Size == pixel.ZV && s.Radius > 0:
		c.FillCircle(pixel.ZV, s.Radius, s.Color)
		if s.Outline > 0 {
			c.StrokeCircle(pixel.ZV, s.Radius, s.Outline, s.OutlineColor)
		}
	default:
		box := s.Bounds()
		c.FillRoundRect(box, s.Radius, s.Color)
		if s.Outline > 0 {
			c.StrokeRoundRect(box, s.Radius, s.Outline, s.OutlineColor)
		}
	}
}

func centred(size pixel.Vec) pixel.Rect {
	return pixel.Rect{Min: size.Scaled(-0.5), Max: size.Scaled(0.5)}
}
