package render

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// Canvas collects what is drawn in a frame. Higher z is drawn above lower z, and within one z later calls are
// above earlier ones. What lies outside the clip is dropped, as is anything with a coordinate that is not finite.
//
// Each OnDraw receives the canvas in its layer's coordinates, at z 0, with no tint: what one hook sets never
// reaches the next. A Canvas is good only until the hook returns.
type Canvas struct {
	state
	base  state // what each hook starts from
	dirty bool  // state differs from base in more than z and depth
	saved []state

	viewport Viewport
	fraction float64

	mesh, lights mesh
	materials    materials
	sorting      bool // a y-sort is open
	needsDevice  bool // the frame has more than a plain pixel.Target can draw

	glyphs    atlas
	printed   map[printKey]*printed
	frame     uint64
	onMissing func(*Text)

	// Scratch space for shapes, kept so that drawing does not allocate.
	path, normals []pixel.Vec
	pathBox       pixel.Rect
	corners       []int
}

type state struct {
	matrix   pixel.Matrix // to the target's pixels
	clip     pixel.Rect   // in the target's pixels, whole numbers
	tint     pixel.RGBA
	z        float64
	up       pixel.Vec  // A point's depth is its dot product with up, plus height. The camera's place is left out,
	height   float64    // so that its moving can never change the order.
	depth    float32    // within a y-sort
	vertex   gfx.Vertex // the modes that each vertex carries
	material int32
	blend    gfx.Blend
	smooth   bool
}

// Save remembers the transform, clip, tint, z and modes until the matching [Canvas.Restore].
func (c *Canvas) Save() {
	c.saved = append(c.saved, c.state)
	c.dirty = true
}

// Restore goes back to the last [Canvas.Save]. It panics if there is none.
func (c *Canvas) Restore() {
	last := len(c.saved) - 1
	if last < 0 {
		panic("render: Canvas.Restore without a matching Save")
	}
	c.state, c.saved = c.saved[last], c.saved[:last]
}

// Transform applies m to everything drawn after it, inside the current transform.
func (c *Canvas) Transform(m pixel.Matrix) {
	c.matrix = m.Chained(c.matrix)
	if c.sorting {
		c.height += c.up.Dot(pixel.V(m[4], m[5]))
		c.up = pixel.V(c.up.Dot(pixel.V(m[0], m[1])), c.up.Dot(pixel.V(m[2], m[3])))
	}
	c.dirty = true
}

// ScreenSpace drops the camera and every transform: coordinates become those of [Canvas.Screen].
func (c *Canvas) ScreenSpace() {
	c.matrix = c.viewport.Matrix()
	c.up, c.height = pixel.V(c.matrix[1], c.matrix[3]), c.matrix[5]-c.base.matrix[5]
	c.dirty = true
}

// Clip hides what is drawn outside r, on top of the current clip. An empty r hides everything.
// Under a rotation the clip is the upright box around r.
func (c *Canvas) Clip(r pixel.Rect) {
	box := snapRect(project(c.matrix, r))
	if !overlaps(box, c.clip) {
		box = pixel.Rect{}
	}
	c.clip = c.clip.Intersect(box)
	c.dirty = true
}

// Tint multiplies the colour of everything drawn after it, on top of the current tint.
func (c *Canvas) Tint(tint Color) {
	c.tint = c.tint.Mul(tint.premultiplied())
	c.dirty = true
}

// SetZ sets the z of what is drawn after it. Z orders drawing within a layer, never across layers.
func (c *Canvas) SetZ(z float64) { c.z = z }

// Z returns the current z.
func (c *Canvas) Z() float64 { return c.z }

// SetFeet says where what is drawn after it stands, in the current coordinates. That is its place in a y-sort, such as a
// YSort makes, where each hook starts at its Transform. Elsewhere it changes nothing.
// A y of +Inf is behind everything, and one of -Inf is in front.
func (c *Canvas) SetFeet(at pixel.Vec) {
	switch {
	case !c.sorting:
	case !finite(at.Y):
		c.depth = float32(at.Y)
	default:
		c.depth = float32(c.up.Dot(at) + c.height)
	}
}

// SetSmooth chooses how scaled and rotated images are sampled: blended, or by default as sharp pixels.
// Below twice its size, a blended frame may show a trace of its neighbour, so give the frames of a sheet some spacing.
func (c *Canvas) SetSmooth(smooth bool) {
	c.smooth = smooth
	c.dirty = true
}

// Screen returns the logical screen, whose bottom left corner is (0, 0).
func (c *Canvas) Screen() pixel.Rect { return c.viewport.Screen() }

// Fraction returns how far the frame lies between the previous tick, 0, and the latest, 1.
func (c *Canvas) Fraction() float64 { return c.fraction }

// Bounds returns a box, in the current coordinates, around all that can be seen. A map draws the tiles in it.
func (c *Canvas) Bounds() pixel.Rect {
	m := c.matrix
	det := m[0]*m[3] - m[2]*m[1]
	if det == 0 || c.clip.Area() == 0 {
		return pixel.Rect{}
	}
	origin := m.Unproject(pixel.ZV)
	return project(pixel.Matrix{m[3] / det, -m[1] / det, -m[2] / det, m[0] / det, origin.X, origin.Y}, c.clip)
}

// Visible reports whether any of r, in the current coordinates, may be seen.
func (c *Canvas) Visible(r pixel.Rect) bool { return overlaps(project(c.matrix, r), c.clip) }

// paint returns col under the current tint.
func (c *Canvas) paint(col Color) pixel.RGBA {
	if col == White {
		return c.tint
	}
	return c.tint.Mul(col.premultiplied())
}

// Scale returns how many of the window's pixels a unit of the current coordinates covers, on average. What is far away can so be
// drawn with less detail.
func (c *Canvas) Scale() float64 { return c.scale() }

// scale returns how many of the target's pixels a unit of length covers, on average.
func (c *Canvas) scale() float64 {
	return math.Sqrt(math.Abs(c.matrix[0]*c.matrix[3] - c.matrix[1]*c.matrix[2]))
}

func upright(m *pixel.Matrix) bool { return m[1] == 0 && m[2] == 0 }

// project returns the upright box around r under m.
func project(m pixel.Matrix, r pixel.Rect) pixel.Rect {
	a, b := m.Project(r.Min), m.Project(r.Max)
	d, e := m.Project(pixel.V(r.Min.X, r.Max.Y)), m.Project(pixel.V(r.Max.X, r.Min.Y))
	return pixel.R(min(a.X, b.X, d.X, e.X), min(a.Y, b.Y, d.Y, e.Y), max(a.X, b.X, d.X, e.X), max(a.Y, b.Y, d.Y, e.Y))
}

// overlaps is false when a coordinate is NaN or the clip is empty.
func overlaps(box, clip pixel.Rect) bool {
	return box.Min.X < clip.Max.X && box.Max.X > clip.Min.X && box.Min.Y < clip.Max.Y && box.Max.Y > clip.Min.Y &&
		clip.Min.X < clip.Max.X
}

// snap rounds to a pixel's edge. The bias sends both sides of a seam that lies on a half the same way,
// whatever rounding error each carries.
func snap(x float64) float64 { return math.Floor(x + (0.5 + 1.0/1024)) }

func snapRect(r pixel.Rect) pixel.Rect {
	return pixel.R(snap(r.Min.X), snap(r.Min.Y), snap(r.Max.X), snap(r.Max.Y))
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
