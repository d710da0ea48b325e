package render

import (
	"cmp"
	"slices"

	"github.com/faiface/pixel"
)

// vertex is an element of pixel.TrianglesData.
type vertex = struct {
	Position  pixel.Vec
	Color     pixel.RGBA
	Picture   pixel.Vec
	Intensity float64
}

// texture is what a draw call samples. The zero texture stands for plain colour, which fits in any call.
type texture struct {
	image  *Image
	smooth bool
}

// run is a stretch of vertices with one z and one texture.
type run struct {
	z          float64
	texture    texture
	start, end int32
}

// mesh holds a frame's triangles, in the target's pixels.
type mesh struct {
	vertices pixel.TrianglesData
	runs     []run
	sealed   int  // runs before this index belong to earlier layers, and are in their final order
	shuffled bool // some layer was sorted, so runs do not follow the order of vertices
}

// add returns room for n vertices.
func (m *mesh) add(n int, z float64, t texture) []vertex {
	start := len(m.vertices)
	if start+n > cap(m.vertices) {
		m.vertices = slices.Grow(m.vertices, start+n)
	}
	m.vertices = m.vertices[:start+n]
	if last := len(m.runs) - 1; last >= m.sealed && m.runs[last].z == z && m.runs[last].texture == t {
		m.runs[last].end = int32(start + n)
	} else {
		m.runs = append(m.runs, run{z, t, int32(start), int32(start + n)})
	}
	return m.vertices[start:]
}

// seal ends a layer, putting its runs in z order.
func (m *mesh) seal() {
	order := func(a, b run) int {
		if byZ := cmp.Compare(a.z, b.z); byZ != 0 {
			return byZ
		}
		return int(a.start - b.start)
	}
	if layer := m.runs[m.sealed:]; !slices.IsSortedFunc(layer, order) {
		slices.SortFunc(layer, order)
		m.shuffled = true
	}
	m.sealed = len(m.runs)
}

func (m *mesh) reset() {
	clear(m.runs)
	*m = mesh{vertices: m.vertices[:0], runs: m.runs[:0]}
}

// triangle adds the part of a triangle that lies inside the clip.
func (c *Canvas) triangle(a, b, d *vertex, t texture) {
	p, q, r := a.Position, b.Position, d.Position
	box := pixel.R(min(p.X, q.X, r.X), min(p.Y, q.Y, r.Y), max(p.X, q.X, r.X), max(p.Y, q.Y, r.Y))
	if !overlaps(box, c.clip) || !finite(box.W()+box.H()) {
		return
	}
	if c.clip.Contains(box.Min) && c.clip.Contains(box.Max) {
		v := c.add(3, c.z, t)
		v[0], v[1], v[2] = *a, *b, *d
		return
	}
	var front, back [12]vertex // Each of the four cuts adds at most one corner, rounding aside.
	kept := append(front[:0], *a, *b, *d)
	kept = cut(back[:0], kept, pixel.V(1, 0), c.clip.Min.X)
	kept = cut(front[:0], kept, pixel.V(-1, 0), -c.clip.Max.X)
	kept = cut(back[:0], kept, pixel.V(0, 1), c.clip.Min.Y)
	kept = cut(front[:0], kept, pixel.V(0, -1), -c.clip.Max.Y)
	for i := 2; i < len(kept); i++ {
		v := c.add(3, c.z, t)
		v[0], v[1], v[2] = kept[0], kept[i-1], kept[i]
	}
}

// quad adds the part of a convex quadrilateral that lies inside the clip.
func (c *Canvas) quad(q *[4]vertex, t texture) {
	c.triangle(&q[0], &q[1], &q[2], t)
	c.triangle(&q[0], &q[2], &q[3], t)
}

// cut appends to out the part of a convex polygon where position·normal >= limit.
func cut(out, polygon []vertex, normal pixel.Vec, limit float64) []vertex {
	for i := range polygon {
		a, b := &polygon[i], &polygon[(i+1)%len(polygon)]
		da, db := a.Position.Dot(normal)-limit, b.Position.Dot(normal)-limit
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
		out = append(out, vertex{
			Position:  pixel.Lerp(a.Position, b.Position, t),
			Color:     a.Color.Scaled(1 - t).Add(b.Color.Scaled(t)),
			Picture:   pixel.Lerp(a.Picture, b.Picture, t),
			Intensity: a.Intensity,
		})
	}
	return out
}
