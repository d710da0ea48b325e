package render

import (
	"slices"

	"github.com/trellis/trellis/internal/gfx"
)

// A frame is a list of quads in the target's pixels, in the order of drawing; a triangle is a quad whose last corner is repeated.
// Sorting moves only runs, which point at stretches of that list, and the indices that are made from them at the end.

// quad is four corners in order around a convex figure.
type quad = [4]gfx.Vertex

// style is what the quads of a draw call share. With no texture, it fits in a call with any.
type style struct {
	texture  *gfx.Texture
	material int32 // one more than its index in the canvas's materials; 0 for none
	blend    gfx.Blend
	smooth   bool
}

// run is a stretch of quads with one z, one depth and one style.
type run struct {
	style
	z          float64
	depth      float32
	start, end int32
}

// mesh holds quads and their runs.
type mesh struct {
	vertices []gfx.Vertex
	runs     []run
	closed   int // runs before this index take no more quads
}

// add returns room for a quad.
func (m *mesh) add(s style, z float64, depth float32) *quad {
	n := len(m.vertices)
	if n+4 > cap(m.vertices) {
		m.vertices = slices.Grow(m.vertices, n+4)
	}
	m.vertices = m.vertices[:n+4]
	index := int32(n / 4)
	if last := len(m.runs) - 1; last >= m.closed && m.runs[last].depth == depth && m.runs[last].z == z && m.runs[last].style == s &&
		m.runs[last].end == index {
		m.runs[last].end++
	} else {
		m.runs = append(m.runs, run{s, z, depth, index, index + 1})
	}
	return (*quad)(m.vertices[n:])
}

// close returns the index that the next run will have.
func (m *mesh) close() int {
	m.closed = len(m.runs)
	return m.closed
}

func (m *mesh) reset() {
	clear(m.runs)
	*m = mesh{vertices: m.vertices[:0], runs: m.runs[:0]}
}

// appendIndices appends the two triangles of each quad of a run.
func appendIndices(indices []uint32, r *run) []uint32 {
	for v := 4 * uint32(r.start); v < 4*uint32(r.end); v += 4 {
		indices = append(indices, v, v+1, v+2, v, v+2, v+3)
	}
	return indices
}
