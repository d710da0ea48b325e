package render

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// FillRect fills a rectangle. An upright one covers whole pixels, so that neighbours meet without a seam;
// the edges of every other shape are antialiased.
func (c *Canvas) FillRect(r pixel.Rect, col Color) {
	if upright(&c.matrix) && c.material == 0 {
		c.FillGradient(r, col, col)
	} else if !c.box(gfx.Box, c.aligned(r), 0, 0, col) {
		c.traceRoundRect(c.aligned(r), 0)
		c.fill(col)
	}
}

// FillGradient fills a rectangle with a colour that changes from its bottom to its top.
func (c *Canvas) FillGradient(r pixel.Rect, bottom, top Color) {
	if uint8(bottom|top) == 0 {
		return
	}
	low, high := c.paint(bottom), c.paint(top)
	q := [4]corner{{at: r.Min, color: low}, {at: pixel.V(r.Max.X, r.Min.Y), color: low}, {at: r.Max, color: high}, {at: pixel.V(r.Min.X, r.Max.Y), color: high}}
	box := project(c.matrix, r)
	for i := range q {
		q[i].at = c.matrix.Project(q[i].at)
		if upright(&c.matrix) {
			q[i].at = q[i].at.Map(snap)
		}
		q[i].uv = box.Center().To(q[i].at)
	}
	b := c.plainBrush(box)
	c.quad(&q, &b)
}

// FillRoundRect fills a rectangle whose corners are rounded to a radius.
func (c *Canvas) FillRoundRect(r pixel.Rect, radius float64, col Color) {
	if radius <= 0 {
		c.FillRect(r, col)
	} else if r := c.aligned(r); !c.box(gfx.Box, r, radius, 0, col) {
		c.traceRoundRect(r, radius)
		c.fill(col)
	}
}

// StrokeRect draws a border of a given width just inside a rectangle.
func (c *Canvas) StrokeRect(r pixel.Rect, width float64, col Color) {
	c.StrokeRoundRect(r, 0, width, col)
}

// StrokeRoundRect draws a border of a given width just inside a rectangle with rounded corners.
func (c *Canvas) StrokeRoundRect(r pixel.Rect, radius, width float64, col Color) {
	if 2*width >= min(math.Abs(r.W()), math.Abs(r.H())) {
		c.FillRoundRect(r, radius, col)
	} else if r := c.aligned(r); width > 0 && !c.box(gfx.Box, r, max(radius, 0), width, col) {
		c.traceRoundRect(grown(r, -width/2), radius-width/2)
		c.stroke(width, col, true)
	}
}

// FillCircle fills a circle.
func (c *Canvas) FillCircle(centre pixel.Vec, radius float64, col Color) {
	if !c.box(gfx.Box, around(centre, radius), radius, 0, col) && c.traceCircle(centre, radius, 0) {
		c.fill(col)
	}
}

// StrokeCircle draws a border of a given width just inside a circle.
func (c *Canvas) StrokeCircle(centre pixel.Vec, radius, width float64, col Color) {
	if width >= radius {
		c.FillCircle(centre, radius, col)
	} else if width > 0 && !c.box(gfx.Box, around(centre, radius), radius, width, col) && c.traceCircle(centre, radius-width/2, width/2) {
		c.stroke(width, col, true)
	}
}

// FillRadial fills a circle with a colour that changes from its centre to its rim: a glow, or a soft shadow.
func (c *Canvas) FillRadial(centre pixel.Vec, radius float64, inner, outer Color) {
	if uint8(outer) == 0 && c.box(gfx.Glow, around(centre, radius), 0, 0, inner) || !c.traceCircle(centre, radius, 0) {
		return
	}
	hub, b := corner{at: c.matrix.Project(centre), color: c.paint(inner)}, c.plainBrush(project(c.matrix, around(centre, radius)))
	rim := func(i int) corner {
		at := c.path[i%len(c.path)]
		return corner{at, hub.at.To(at), c.paint(outer)}
	}
	for i := 0; i < len(c.path); i += 2 {
		c.quad(&[4]corner{hub, rim(i), rim(i + 1), rim(min(i+2, len(c.path)))}, &b)
	}
}

// FillPolygon fills a polygon, convex or not, whose edges do not cross.
func (c *Canvas) FillPolygon(points []pixel.Vec, col Color) {
	c.trace(points)
	c.fill(col)
}

// StrokePolygon draws a closed line of a given width through points.
func (c *Canvas) StrokePolygon(points []pixel.Vec, width float64, col Color) {
	c.trace(points)
	c.stroke(width, col, true)
}

// Line draws a line of a given width from one point to another.
func (c *Canvas) Line(from, to pixel.Vec, width float64, col Color) {
	c.Polyline([]pixel.Vec{from, to}, width, col)
}

// Polyline draws an open line of a given width through points.
func (c *Canvas) Polyline(points []pixel.Vec, width float64, col Color) {
	c.trace(points)
	c.stroke(width, col, false)
}

// aligned moves the sides of an upright rectangle onto the edges of pixels.
func (c *Canvas) aligned(r pixel.Rect) pixel.Rect {
	if upright(&c.matrix) {
		box := snapRect(project(c.matrix, r))
		r = pixel.Rect{Min: c.matrix.Unproject(box.Min), Max: c.matrix.Unproject(box.Max)}
	}
	return r.Norm()
}

func (c *Canvas) trace(points []pixel.Vec) {
	c.path = c.path[:0]
	for _, p := range points {
		c.lineTo(p)
	}
}

// lineTo extends the path, skipping a point that has no direction from the last.
func (c *Canvas) lineTo(p pixel.Vec) {
	p = c.matrix.Project(p)
	if n := len(c.path); n == 0 || !coincide(c.path[n-1], p) {
		c.path = append(c.path, p)
	}
}

// traceCircle makes a circle the path, unless it is out of sight even when grown by margin.
func (c *Canvas) traceCircle(centre pixel.Vec, radius, margin float64) bool {
	if !(radius > 0) || !c.Visible(around(centre, radius+margin)) {
		return false
	}
	c.path = c.path[:0]
	c.arc(centre, pixel.V(radius, 0), 4)
	return true
}

func (c *Canvas) traceRoundRect(r pixel.Rect, radius float64) {
	radius = max(0, min(radius, r.W()/2, r.H()/2))
	r = grown(r, -radius)
	c.path = c.path[:0]
	c.arc(r.Max, pixel.V(radius, 0), 1)
	c.arc(pixel.V(r.Min.X, r.Max.Y), pixel.V(0, radius), 1)
	c.arc(r.Min, pixel.V(-radius, 0), 1)
	c.arc(pixel.V(r.Max.X, r.Min.Y), pixel.V(0, -radius), 1)
}

// arc extends the path anticlockwise from centre+arm by quarter turns, straying at most a sixth of a pixel.
func (c *Canvas) arc(centre, arm pixel.Vec, quarters int) {
	c.lineTo(centre.Add(arm))
	radius := arm.Len() * c.scale()
	if !(radius > 0) {
		return
	}
	steps := int(min(math.Ceil(1.4*math.Sqrt(radius)), 128))
	sin, cos := math.Sincos(math.Pi / 2 / float64(steps))
	for range steps * quarters {
		arm = pixel.V(arm.X*cos-arm.Y*sin, arm.X*sin+arm.Y*cos)
		c.lineTo(centre.Add(arm))
	}
}

func grown(r pixel.Rect, by float64) pixel.Rect {
	return pixel.R(r.Min.X-by, r.Min.Y-by, r.Max.X+by, r.Max.Y+by)
}

func coincide(a, b pixel.Vec) bool { return math.Abs(a.X-b.X)+math.Abs(a.Y-b.Y) < 1e-4 }
