package render

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// maxCopies bounds the visible copies of a repeating slice along each axis. Beyond it they are drawn larger.
const maxCopies = 512

// Slices says how [Canvas.Sliced] fills a rectangle with a frame. The zero Slices stretches all of it.
type Slices struct {
	// Border cuts the frame into nine, so many pixels from its left, top, right and bottom edges. The corners keep their size.
	Border [4]float64
	// Repeat lays copies of the edges and the middle side by side, from the top left, instead of stretching them.
	Repeat bool
	// Scale is the size of a pixel of the corners and the copies. Zero means 1.
	Scale float64
}

// Sliced fills a rectangle with one frame of an image. Corners that have no room shrink. Only what shows costs anything.
// A material shades the rectangle as one figure, and counts its pixels in the rectangle's units.
func (c *Canvas) Sliced(image *Image, frame, over pixel.Rect, s Slices, tint Color) {
	if !(s.Scale > 0) {
		s.Scale = 1
	}
	left, top, right, bottom := s.Border[0], s.Border[1], s.Border[2], s.Border[3]
	us, xs := cuts(frame.Min.X, frame.Max.X, left, right), cuts(over.Min.X, over.Max.X, left*s.Scale, right*s.Scale)
	vs, ys := cuts(frame.Min.Y, frame.Max.Y, bottom, top), cuts(over.Min.Y, over.Max.Y, bottom*s.Scale, top*s.Scale)
	if c.material != 0 {
		slices.Reverse(vs[:])
		slices.Reverse(ys[:])
		c.shadeSliced(image, over, gfx.Slices{X: s.along(us, xs), Y: s.along(vs, ys)}, tint)
		return
	}
	for i := range 9 {
		column, row := i%3, i/3
		from, to := pixel.R(us[column], vs[row], us[column+1], vs[row+1]), pixel.R(xs[column], ys[row], xs[column+1], ys[row+1])
		if !(from.W() > 0 && from.H() > 0 && to.W() > 0 && to.H() > 0) {
			continue
		}
		if !s.Repeat {
			c.Image(image, from, to, tint)
			continue
		}
		size := to.Size()
		if column == 1 {
			size.X = from.W() * s.Scale
		}
		if row == 1 {
			size.Y = from.H() * s.Scale
		}
		c.repeat(image, from, to, size, tint)
	}
}

// shadeSliced draws all slices as one quad, in which the device finds the texel for each pixel.
func (c *Canvas) shadeSliced(image *Image, over pixel.Rect, s gfx.Slices, tint Color) {
	if image == nil || !(over.W() > 0 && over.H() > 0) || !s.IsSet() || s.X.Texels[0] >= s.X.Texels[3] || s.Y.Texels[0] <= s.Y.Texels[3] {
		return
	}
	whole := c.material
	c.material = c.materials.sliced(whole, s)
	figure := Image{texture: image.texture} // With no size it is no sheet, so its edges are left where they are.
	c.Image(&figure, pixel.Rect{Max: over.Size()}, over, tint)
	c.material = whole
}

// along returns one side's cuts, in the frame and in the figure, as a device takes them.
func (s *Slices) along(from, to [4]float64) gfx.Cuts {
	length := func(i int) float32 { return float32(math.Abs(to[i] - to[0])) }
	c := gfx.Cuts{MiddleStart: length(1), MiddleEnd: length(2), Length: length(3)}
	for i, texel := range from {
		c.Texels[i] = float32(texel)
	}
	if s.Repeat {
		c.Period = float32(math.Abs(from[2]-from[1]) * s.Scale)
	}
	return c
}

// cuts divides a span into two borders and what lies between them.
func cuts(low, high, first, second float64) [4]float64 {
	if both := first + second; both > high-low && both > 0 {
		first, second = (high-low)*(first/both), (high-low)*(second/both)
	}
	return [4]float64{low, low + first, high - second, high}
}

// repeat fills what shows of a rectangle with copies of a size. The last ones are cut short.
func (c *Canvas) repeat(image *Image, frame, over pixel.Rect, size pixel.Vec, tint Color) {
	shown := over.Intersect(c.Bounds())
	if !(shown.Area() > 0) || !finite(over.Area()) {
		return
	}
	if c.smooth && frame.W() > 1 && frame.H() > 1 { // Beyond its edges an image is clear, which would show as seams.
		frame = grown(frame, -0.5)
	}
	size = size.Scaled(math.Ceil(max(shown.W()/size.X, shown.H()/size.Y) / maxCopies))
	firstColumn, firstRow := math.Floor((shown.Min.X-over.Min.X)/size.X), math.Floor((over.Max.Y-shown.Max.Y)/size.Y)
	for row := range int(shown.H()/size.Y) + 2 {
		top := over.Max.Y - (firstRow+float64(row))*size.Y
		height := min(size.Y, top-over.Min.Y)
		for column := range int(shown.W()/size.X) + 2 {
			left := over.Min.X + (firstColumn+float64(column))*size.X
			if width := min(size.X, over.Max.X-left); width > 0 && height > 0 {
				part := pixel.R(frame.Min.X, frame.Max.Y-frame.H()*(height/size.Y), frame.Min.X+frame.W()*(width/size.X), frame.Max.Y)
				c.Image(image, part, pixel.R(left, top-height, left+width, top), tint)
			}
		}
	}
}
