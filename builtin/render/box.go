package render

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// A circle, a ring, a glow or a rounded rectangle is one quad, in which the device works out each pixel's distance from the edge.
// That needs a transform that keeps proportions. Under any other, and for large figures, a path is drawn instead.

// maxHalfSide is the most pixels from the centre to the side of such a quad. It keeps a large ring from costing all of its inside.
const maxHalfSide = 128

// box draws a [gfx.Box] or a [gfx.Glow] that fills r, or reports false if it must be drawn as a path.
func (c *Canvas) box(kind gfx.Kind, r pixel.Rect, radius, border float64, col Color) bool {
	m := &c.matrix
	across, up := pixel.V(m[0], m[1]), pixel.V(m[2], m[3])
	scale := length(across)
	half, limit := r.Size().Scaled(scale/2), float64(maxHalfSide)
	if c.material != 0 { // A shader can ask for any point of a box, and so outline it.
		limit = gfx.MaxParam
	}
	const tolerance = 1e-6
	keepsProportions := math.Abs(length(up)-scale) <= tolerance*scale && math.Abs(across.Dot(up)) <= tolerance*scale*scale
	if !keepsProportions || !(min(half.X, half.Y) >= 1 && max(half.X, half.Y) <= limit) {
		return false
	}
	if uint8(col) == 0 {
		return true
	}
	paint, border := c.paint(col), border*scale
	if 0 < border && border < 1 { // A hairline fades instead.
		paint, border = paint.Scaled(border), 1
	}
	b := c.brush(kind, [4]uint16{gfx.Param(half.X), gfx.Param(half.Y), gfx.Param(min(radius*scale, half.X, half.Y)), gfx.Param(border)})
	margin := 0.5 + c.marginInPixels()
	x, y, centre := half.X+margin, half.Y+margin, m.Project(r.Center())
	across, up = across.Scaled(x/scale), up.Scaled(y/scale)
	c.quad(&[4]corner{
		{centre.Sub(across).Sub(up), pixel.V(-x, -y), paint}, {centre.Add(across).Sub(up), pixel.V(x, -y), paint},
		{centre.Add(across).Add(up), pixel.V(x, y), paint}, {centre.Sub(across).Add(up), pixel.V(-x, y), paint},
	}, &b)
	return true
}

// marginInPixels returns the material's margin for what is drawn at the target's own resolution, where it counts the screen's pixels.
func (c *Canvas) marginInPixels() float64 {
	if c.material == 0 {
		return 0
	}
	return c.margin() * c.viewport.Matrix()[0]
}

// plainBrush returns the brush for a figure of one colour in a box of the target. A corner's uv is from that box's centre.
func (c *Canvas) plainBrush(box pixel.Rect) brush {
	return c.brush(gfx.Plain, [4]uint16{gfx.Param(box.W() / 2), gfx.Param(box.H() / 2)})
}

func around(centre pixel.Vec, radius float64) pixel.Rect {
	return grown(pixel.Rect{Min: centre, Max: centre}, radius)
}
