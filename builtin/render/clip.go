package render

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// corner is a vertex before it is clipped, in the target's pixels. uv is as its [brush] has it.
type corner struct {
	at, uv pixel.Vec
	color  pixel.RGBA
}

// brush is what the corners of a figure share.
type brush struct {
	style
	vertex gfx.Vertex // but for its place and colour
}

// brush returns one for the current modes.
func (c *Canvas) brush(kind gfx.Kind, params [4]uint16) brush {
	b := brush{style{material: c.material, blend: c.blend}, c.vertex}
	b.vertex.Kind, b.vertex.Params = kind, params
	return b
}

// quad adds the part of a convex quadrilateral that lies inside the clip.
func (c *Canvas) quad(q *[4]corner, b *brush) {
	p0, p1, p2, p3 := q[0].at, q[1].at, q[2].at, q[3].at
	box := pixel.R(min(p0.X, p1.X, p2.X, p3.X), min(p0.Y, p1.Y, p2.Y, p3.Y), max(p0.X, p1.X, p2.X, p3.X), max(p0.Y, p1.Y, p2.Y, p3.Y))
	switch {
	case !overlaps(box, c.clip) || !finite(box.W()+box.H()):
	case c.clip.Contains(box.Min) && c.clip.Contains(box.Max):
		c.emit(&q[0], &q[1], &q[2], &q[3], b)
	default:
		c.cutTriangle(&q[0], &q[1], &q[2], b)
		if p3 != p2 {
			c.cutTriangle(&q[0], &q[2], &q[3], b)
		}
	}
}

func (c *Canvas) emit(p0, p1, p2, p3 *corner, b *brush) {
	out := c.mesh.add(b.style, c.z, c.depth)
	for i, p := range [4]*corner{p0, p1, p2, p3} {
		out[i] = b.vertex
		place(&out[i], p.at, p.uv.X, p.uv.Y)
		out[i].Color = gfx.Color(p.color)
	}
}

func place(v *gfx.Vertex, at pixel.Vec, u, w float64) {
	v.X, v.Y, v.U, v.V = float32(at.X), float32(at.Y), float32(u), float32(w)
}

// cutTriangle adds the part of a triangle that lies inside the clip.
func (c *Canvas) cutTriangle(p, q, r *corner, b *brush) {
	var front, back [12]corner // Each of the four cuts adds at most one corner, rounding aside.
	kept := append(front[:0], *p, *q, *r)
	kept = cut(back[:0], kept, pixel.V(1, 0), c.clip.Min.X)
	kept = cut(front[:0], kept, pixel.V(-1, 0), -c.clip.Max.X)
	kept = cut(back[:0], kept, pixel.V(0, 1), c.clip.Min.Y)
	kept = cut(front[:0], kept, pixel.V(0, -1), -c.clip.Max.Y)
	for i := 2; i < len(kept); i += 2 {
		c.emit(&kept[0], &kept[i-1], &kept[i], &kept[min(i+1, len(kept)-1)], b)
	}
}

// cut appends to out the part of a convex polygon where at·normal >= limit.
func cut(out, polygon []corner, normal pixel.Vec, limit float64) []corner {
	for i := range polygon {
		a, b := &polygon[i], &polygon[(i+1)%len(polygon)]
		da, db := a.at.Dot(normal)-limit, b.at.Dot(normal)-limit
		if da >= 0 {
			out = append(out, *a)
		}
		if (da >= 0) == (db >= 0) {
			continue
		}
		if da < 0 { // Two triangles that share this edge must find the same point on it.
			a, b, da, db = b, a, db, da
		}
		t := da / (da - db)
		out = append(out, corner{pixel.Lerp(a.at, b.at, t), pixel.Lerp(a.uv, b.uv, t), a.color.Scaled(1 - t).Add(b.color.Scaled(t))})
	}
	return out
}
