package render

import (
	"math"

	"github.com/faiface/pixel"
)

// texelBias moves a sample that falls exactly between two texels into one of them, on every target alike.
const texelBias = 1.0 / 512

// Sprite draws one frame of an image, a unit to a pixel and centred on the origin, under the matrix m.
// A negative scale flips it. A nil image draws nothing.
func (c *Canvas) Sprite(image *Image, frame pixel.Rect, m pixel.Matrix, tint Color) {
	c.Stamp(image, frame, pixel.V(m[4], m[5]), pixel.V(m[0], m[1]), pixel.V(m[2], m[3]), tint)
}

// Stamp is [Canvas.Sprite] with the matrix in parts: where the frame's centre goes, and how far a pixel of it reaches to
// its right and upwards. They travel in registers, which makes it the faster of the two for thousands of calls.
func (c *Canvas) Stamp(image *Image, frame pixel.Rect, centre, right, up pixel.Vec, tint Color) {
	c.picture(texture{image, c.smooth}, frame, centre, right.Scaled(frame.W()/2), up.Scaled(frame.H()/2), tint)
}

// Image stretches one frame of an image over a rectangle. A nil image draws nothing.
func (c *Canvas) Image(image *Image, frame, over pixel.Rect, tint Color) {
	c.stretch(texture{image, c.smooth}, frame, over, tint)
}

func (c *Canvas) stretch(t texture, frame, over pixel.Rect, tint Color) {
	c.picture(t, frame, over.Center(), pixel.V(over.W()/2, 0), pixel.V(0, over.H()/2), tint)
}

// picture draws frame over the parallelogram with the half-axes a and b.
// It is the hot path of a frame, and so is written out in scalars.
func (c *Canvas) picture(t texture, frame pixel.Rect, centre, a, b pixel.Vec, tint Color) {
	view, clip := &c.matrix, &c.clip
	// The centre and the half-axes, in the target's pixels.
	x, y := view[0]*centre.X+view[2]*centre.Y+view[4], view[1]*centre.X+view[3]*centre.Y+view[5]
	ax, ay := view[0]*a.X+view[2]*a.Y, view[1]*a.X+view[3]*a.Y
	bx, by := view[0]*b.X+view[2]*b.Y, view[1]*b.X+view[3]*b.Y
	reachX, reachY := math.Abs(ax)+math.Abs(bx), math.Abs(ay)+math.Abs(by)
	left, right, bottom, top := x-reachX, x+reachX, y-reachY, y+reachY
	if !(left < clip.Max.X && right > clip.Min.X && bottom < clip.Max.Y && top > clip.Min.Y) ||
		t.image == nil || t.image.data == nil || uint8(tint) == 0 || frame.Min.X == frame.Max.X || frame.Min.Y == frame.Max.Y {
		return
	}

	p0, p1 := pixel.Vec{X: x - ax - bx, Y: y - ay - by}, pixel.Vec{X: x + ax - bx, Y: y + ay - by}
	p2, p3 := pixel.Vec{X: x + ax + bx, Y: y + ay + by}, pixel.Vec{X: x - ax + bx, Y: y - ay + by}
	u0, v0, u1, v1 := frame.Min.X, frame.Min.Y, frame.Max.X, frame.Max.Y
	switch { // Keep sampling inside the frame, so that no neighbour on a sheet shows as a seam.
	case t.smooth:
		if !t.image.isAtlas { // Glyphs have a clear border instead.
			du := shyness(frame.W(), t.image.data.Rect.W(), ax, ay)
			dv := shyness(frame.H(), t.image.data.Rect.H(), bx, by)
			u0, v0, u1, v1 = u0+du, v0+dv, u1-du, v1-dv
		}
	case ay == 0 && bx == 0 || ax == 0 && by == 0:
		p0, p2 = pixel.Vec{X: snap(p0.X), Y: snap(p0.Y)}, pixel.Vec{X: snap(p2.X), Y: snap(p2.Y)}
		p1, p3 = pixel.Vec{X: p2.X, Y: p0.Y}, pixel.Vec{X: p0.X, Y: p2.Y}
		if ax == 0 {
			p1, p3 = p3, p1
		}
		u0, v0, u1, v1 = u0+texelBias, v0+texelBias, u1+texelBias, v1+texelBias
	default:
		const inset = 4 * texelBias
		u0, v0, u1, v1 = u0+inset, v0+inset, u1-inset, v1-inset
	}

	col := c.paint(tint)
	if left < clip.Min.X || right > clip.Max.X || bottom < clip.Min.Y || top > clip.Max.Y {
		c.quad(&[4]vertex{
			{p0, col, pixel.V(u0, v0), 1}, {p1, col, pixel.V(u1, v0), 1},
			{p2, col, pixel.V(u1, v1), 1}, {p3, col, pixel.V(u0, v1), 1},
		}, t)
		return
	}
	v := (*[6]vertex)(c.add(6, c.z, t))
	textured(&v[0], p0, col, u0, v0)
	textured(&v[1], p1, col, u1, v0)
	textured(&v[2], p2, col, u1, v1)
	textured(&v[3], p0, col, u0, v0)
	textured(&v[4], p2, col, u1, v1)
	textured(&v[5], p3, col, u0, v1)
}

// shyness returns how far smooth sampling stays from the ends of a frame's side, half of which spans (x, y) on the target.
// It grows to half a texel at twice the size. At the frame's own size it is 0, since any more would blur the picture.
func shyness(side, whole, x, y float64) float64 {
	if side >= whole || side < 1 {
		return 0
	}
	return pixel.Clamp(2*math.Sqrt(x*x+y*y)/side-1, 0, 1) / 2
}

// textured stores field by field, which spares building the vertex on the stack and copying it.
func textured(out *vertex, at pixel.Vec, col pixel.RGBA, u, v float64) {
	out.Position, out.Color, out.Picture.X, out.Picture.Y, out.Intensity = at, col, u, v, 1
}
