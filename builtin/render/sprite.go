package render

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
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
	c.picture(image, c.smooth, frame, centre, right.Scaled(frame.W()/2), up.Scaled(frame.H()/2), tint)
}

// Image stretches one frame of an image over a rectangle. A nil image draws nothing.
func (c *Canvas) Image(image *Image, frame, over pixel.Rect, tint Color) {
	c.stretch(image, c.smooth, frame, over, tint)
}

func (c *Canvas) stretch(image *Image, smooth bool, frame, over pixel.Rect, tint Color) {
	c.picture(image, smooth, frame, over.Center(), pixel.V(over.W()/2, 0), pixel.V(0, over.H()/2), tint)
}

// picture draws frame over the parallelogram with the half-axes a and b.
// It is the hot path of a frame, and so is written out in scalars.
func (c *Canvas) picture(image *Image, smooth bool, frame pixel.Rect, centre, a, b pixel.Vec, tint Color) {
	if image == nil || image.texture == nil || uint8(tint) == 0 || frame.Min.X == frame.Max.X || frame.Min.Y == frame.Max.Y {
		return
	}
	var params [4]uint16
	if c.material != 0 {
		params = frameParams(frame)
		frame, a, b = c.withMargin(image, frame, a, b)
	}
	view, clip := &c.matrix, &c.clip
	// The centre and the half-axes, in the target's pixels.
	x, y := view[0]*centre.X+view[2]*centre.Y+view[4], view[1]*centre.X+view[3]*centre.Y+view[5]
	ax, ay := view[0]*a.X+view[2]*a.Y, view[1]*a.X+view[3]*a.Y
	bx, by := view[0]*b.X+view[2]*b.Y, view[1]*b.X+view[3]*b.Y
	reachX, reachY := math.Abs(ax)+math.Abs(bx), math.Abs(ay)+math.Abs(by)
	left, right, bottom, top := x-reachX, x+reachX, y-reachY, y+reachY
	if !(left < clip.Max.X && right > clip.Min.X && bottom < clip.Max.Y && top > clip.Min.Y) {
		return
	}

	p0, p1 := pixel.Vec{X: x - ax - bx, Y: y - ay - by}, pixel.Vec{X: x + ax - bx, Y: y + ay - by}
	p2, p3 := pixel.Vec{X: x + ax + bx, Y: y + ay + by}, pixel.Vec{X: x - ax + bx, Y: y - ay + by}
	u0, v0, u1, v1 := frame.Min.X, frame.Min.Y, frame.Max.X, frame.Max.Y
	switch { // Keep sampling inside the frame, so that no neighbour on a sheet shows as a seam.
	case smooth:
		if !image.isAtlas { // Glyphs have a clear border instead.
			du := shyness(frame.W(), image.size.X, ax, ay)
			dv := shyness(frame.H(), image.size.Y, bx, by)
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

	col, kind := c.paint(tint), gfx.Picture
	if image.isAtlas {
		kind = gfx.Glyph
	}
	s := style{image.texture, c.material, c.blend, smooth}
	if left < clip.Min.X || right > clip.Max.X || bottom < clip.Min.Y || top > clip.Max.Y {
		cutBy := brush{s, c.vertex}
		cutBy.vertex.Kind, cutBy.vertex.Params, cutBy.vertex.Intensity = kind, params, 255
		c.quad(&[4]corner{{p0, pixel.V(u0, v0), col}, {p1, pixel.V(u1, v0), col}, {p2, pixel.V(u1, v1), col}, {p3, pixel.V(u0, v1), col}}, &cutBy)
		return
	}
	q, color := c.mesh.add(s, c.z, c.depth), packColor(col)
	modes := &c.vertex
	for i := range q { // Storing field by field spares building the vertex on the stack and copying it.
		v := &q[i]
		v.Color[0], v.Color[1], v.Color[2], v.Color[3] = uint16(color), uint16(color>>16), uint16(color>>32), uint16(color>>48)
		v.Params, v.Flash, v.Kind, v.Intensity, v.Unlit, v.Additive = params, modes.Flash, kind, 255, modes.Unlit, modes.Additive
	}
	place(&q[0], p0, u0, v0)
	place(&q[1], p1, u1, v0)
	place(&q[2], p2, u1, v1)
	place(&q[3], p3, u0, v1)
}

// packColor is [gfx.Color] in one word, for a colour that is within 0 and 1.
func packColor(c pixel.RGBA) uint64 {
	channel := func(x float64) uint64 { return uint64(int64(x*math.MaxUint16 + 0.5)) }
	return channel(c.R) | channel(c.G)<<16 | channel(c.B)<<32 | channel(c.A)<<48
}

// frameParams returns a frame as a vertex holds it, for a shader.
func frameParams(frame pixel.Rect) [4]uint16 {
	whole := func(x float64) uint16 { return uint16(pixel.Clamp(math.Round(x), 0, math.MaxUint16)) }
	frame = frame.Norm()
	return [4]uint16{whole(frame.Min.X), whole(frame.Min.Y), whole(frame.Max.X), whole(frame.Max.Y)}
}

// withMargin grows a frame and its half-axes by the material's margin.
func (c *Canvas) withMargin(image *Image, frame pixel.Rect, a, b pixel.Vec) (pixel.Rect, pixel.Vec, pixel.Vec) {
	margin := c.margin()
	if image.isAtlas {
		margin = math.Ceil(c.marginInPixels())
	}
	by := pixel.V(math.Copysign(margin, frame.W()), math.Copysign(margin, frame.H()))
	larger := pixel.Rect{Min: frame.Min.Sub(by), Max: frame.Max.Add(by)}
	return larger, a.Scaled(larger.W() / frame.W()), b.Scaled(larger.H() / frame.H())
}

// shyness returns how far smooth sampling stays from the ends of a frame's side, half of which spans (x, y) on the target.
// It grows to half a texel at twice the size. At the frame's own size it is 0, since any more would blur the picture.
func shyness(side, whole, x, y float64) float64 {
	if side >= whole || side < 1 {
		return 0
	}
	return pixel.Clamp(2*math.Sqrt(x*x+y*y)/side-1, 0, 1) / 2
}
