package physics

import (
	"math"

	"github.com/faiface/pixel"
)

// stiffenRows keeps a row of crates against a wall from being crushed by something heavy, which a few rounds of pushes would
// hardly slow. It hands the room that the wall leaves the first crate on along the row, and holds each crate to its own.
func (c *Crowd) stiffenRows() {
	const longestRow = 32
	if len(c.square) == 0 || len(c.rooms) == 0 {
		return
	}
	c.limits = resized(c.limits, len(c.bodies))
	for i := range c.bodies {
		c.limits[i] = pixel.R(math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1))
		if room := c.bodies[i].room; room >= 0 {
			c.limits[i] = c.rooms[room]
		}
	}
	for pass, changed := 0, true; pass < longestRow && changed; pass++ {
		changed = false
		for i := range c.square {
			p := &c.square[i]
			changed = p.share > 0 && handOn(&c.limits[p.a], &c.limits[p.b], p.normal, p.need) || changed
			changed = p.share < 1 && handOn(&c.limits[p.b], &c.limits[p.a], p.normal.Scaled(-1), p.need) || changed
		}
	}
	for i := range c.shifts {
		shift, limit := &c.shifts[i], &c.limits[i]
		shift.X, shift.Y = pixel.Clamp(shift.X, limit.Min.X, limit.Max.X), pixel.Clamp(shift.Y, limit.Min.Y, limit.Max.Y)
	}
}

// handOn narrows the shifts that one body may make, so that it stays on the side of another that normal points to, and reports
// whether it has. An overlap that is there already may stay: to undo that is left to the pushes.
func handOn(own, other *pixel.Rect, normal pixel.Vec, need float64) bool {
	before := *own
	need = min(need, 0)
	switch {
	case normal.X > 0:
		own.Min.X = max(own.Min.X, min(other.Min.X+need, 0, own.Max.X))
	case normal.X < 0:
		own.Max.X = min(own.Max.X, max(other.Max.X-need, 0, own.Min.X))
	case normal.Y > 0:
		own.Min.Y = max(own.Min.Y, min(other.Min.Y+need, 0, own.Max.Y))
	default:
		own.Max.Y = min(own.Max.Y, max(other.Max.Y-need, 0, own.Min.Y))
	}
	return *own != before
}
