package render

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// There is no multisampling. The edge of a filled path is antialiased by a band, one pixel wide, that fades to nothing. Each part
// of a line is one quad across a [gfx.Box].

// miterLimit is how far a sharp corner may reach, in half-widths of its line.
const miterLimit = 3

// rail runs beside the path at a signed distance, positive to the right of its direction.
type rail struct {
	offset float64
	color  pixel.RGBA
}

// fill draws the inside of the path.
func (c *Canvas) fill(col Color) {
	if uint8(col) == 0 || !c.prepare(true, 0.5) || len(c.path) < 3 {
		return
	}
	var area, perimeter float64
	for i, p := range c.path {
		next := c.path[(i+1)%len(c.path)]
		area += c.path[0].To(p).Cross(c.path[0].To(next)) / 2
		perimeter += length(p.To(next))
	}
	outwards := math.Copysign(1, area)
	// A shape under a pixel across has no room for the inner half of the band: it fades instead.
	inset := min(0.5, math.Abs(area)/perimeter)
	solid := rail{-inset * outwards, c.paint(col).Scaled(2 * inset)}
	b := c.plainBrush(c.pathBox)
	c.triangulate(outwards, solid, &b)
	c.band(solid, rail{offset: 0.5 * outwards}, true, &b)
}

// stroke draws a line centred on the path.
func (c *Canvas) stroke(width float64, col Color, closed bool) {
	width *= c.scale()
	half := max(width, 1) / 2
	if uint8(col) == 0 || !(width > 0) || !c.prepare(closed, half+0.5) {
		return
	}
	paint := c.paint(col).Scaled(min(width, 1))
	if half <= maxHalfSide {
		b := c.brush(gfx.Box, [4]uint16{gfx.Param(2), gfx.Param(half)})
		c.band(rail{-half - 0.5, paint}, rail{half + 0.5, paint}, closed, &b)
		return
	}
	b, left, right := c.plainBrush(c.pathBox), rail{0.5 - half, paint}, rail{half - 0.5, paint}
	c.band(rail{offset: -half - 0.5}, left, closed, &b)
	c.band(left, right, closed, &b)
	c.band(right, rail{offset: half + 0.5}, closed, &b)
}

// prepare finds the path's mitred normals, unless nothing within reach of it can be seen.
func (c *Canvas) prepare(closed bool, reach float64) bool {
	if n := len(c.path); closed && n > 1 && coincide(c.path[0], c.path[n-1]) {
		c.path = c.path[:n-1]
	}
	n := len(c.path)
	if n < 2 {
		return false
	}
	box := pixel.Rect{Min: c.path[0], Max: c.path[0]}
	for _, p := range c.path {
		box = pixel.R(min(box.Min.X, p.X), min(box.Min.Y, p.Y), max(box.Max.X, p.X), max(box.Max.Y, p.Y))
	}
	if !overlaps(grown(box, reach*miterLimit), c.clip) || !finite(box.W()+box.H()) {
		return false
	}
	c.normals, c.pathBox = c.normals[:0], box
	before := rightOf(c.path[n-1], c.path[0])
	for i, p := range c.path {
		after := before
		if closed || i < n-1 {
			after = rightOf(p, c.path[(i+1)%n])
		}
		if !closed && i == 0 {
			before = after
		}
		mean := before.Add(after).Scaled(0.5)
		c.normals = append(c.normals, mean.Scaled(1/max(mean.Dot(mean), 1.0/(miterLimit*miterLimit))))
		before = after
	}
	return true
}

// on returns the corner where a rail passes a point of the path.
func (c *Canvas) on(r rail, i int, b *brush) corner {
	at := c.path[i].Add(c.normals[i].Scaled(r.offset))
	if b.vertex.Kind == gfx.Box {
		return corner{at, pixel.V(0, r.offset), r.color}
	}
	return corner{at, c.pathBox.Center().To(at), r.color}
}

// band fills the space between two rails.
func (c *Canvas) band(left, right rail, closed bool, b *brush) {
	for i := range c.path {
		next := (i + 1) % len(c.path)
		if next > 0 || closed {
			c.quad(&[4]corner{c.on(left, i, b), c.on(right, i, b), c.on(right, next, b), c.on(left, next, b)}, b)
		}
	}
}

// triangulate fills the inside of a rail by cutting off one ear after another.
// The path turns anticlockwise when winding is 1 and clockwise when it is -1.
func (c *Canvas) triangulate(winding float64, r rail, with *brush) {
	left, convex := c.corners[:0], true
	for i, n := 0, len(c.path); i < n; i++ {
		left = append(left, i)
		convex = convex && turn(c.path[i], c.path[(i+1)%n], c.path[(i+2)%n])*winding >= 0
	}
	c.corners = left
	if convex {
		for i := 2; i < len(left); i += 2 {
			c.quad(&[4]corner{c.on(r, 0, with), c.on(r, i-1, with), c.on(r, i, with), c.on(r, min(i+1, len(left)-1), with)}, with)
		}
		return
	}
	for i, misses := 1, 0; len(left) >= 3; {
		n := len(left)
		i %= n
		a, b, d := left[(i+n-1)%n], left[i], left[(i+1)%n]
		// A path that crosses itself may have no ear; cutting anyway ends the loop.
		if misses < n && !c.isEar(a, b, d, left, winding) {
			i, misses = i+1, misses+1
			continue
		}
		c.quad(&[4]corner{c.on(r, a, with), c.on(r, b, with), c.on(r, d, with), c.on(r, d, with)}, with)
		left, i, misses = slices.Delete(left, i, i+1), i+1, 0
	}
}

func (c *Canvas) isEar(a, b, d int, left []int, winding float64) bool {
	p, q, r := c.path[a], c.path[b], c.path[d]
	return turn(p, q, r)*winding >= 0 && !slices.ContainsFunc(left, func(i int) bool {
		s := c.path[i]
		return s != p && s != q && s != r &&
			turn(p, q, s)*winding >= 0 && turn(q, r, s)*winding >= 0 && turn(r, p, s)*winding >= 0
	})
}

// turn is positive when c lies to the left of the line from a to b.
func turn(a, b, c pixel.Vec) float64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

func length(v pixel.Vec) float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y) }

func rightOf(from, to pixel.Vec) pixel.Vec {
	along := from.To(to)
	return pixel.V(along.Y, -along.X).Scaled(1 / length(along))
}
