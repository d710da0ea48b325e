package physics

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// collision is an impact with an obstacle. The zero collision is none.
type collision struct {
	geom.Impact
	obstacle
	found bool
}

// keepEarlier makes c the impact with o, if that comes before it or c is none. Rank breaks a tie, so that the order of a
// search does not.
func (c *collision) keepEarlier(impact geom.Impact, o *obstacle) {
	if !c.found || impact.Before(c.Impact) || !c.Before(impact) && o.rank < c.rank {
		c.Impact, c.member, c.class, c.oneWay, c.found = impact, o.member, o.class, o.oneWay, true
		c.shape.Set(&o.shape)
	}
}

// touchedBy returns where a shape that has reached the collision touches the obstacle. Going to and fro between the two
// outlines brings its leading point there.
func (c *collision) touchedBy(shape *geom.Shape) pixel.Vec {
	return c.shape.Nearest(shape.Nearest(c.shape.Nearest(shape.Farthest(c.Normal.Scaled(-1)))))
}

// A way is searched piece by piece, so that a long one costs no more than the part before the impact.
const shortestPiece = 64

// nextPiece returns where the piece of a way that begins at done ends, and the box that something sweeps along it.
func nextPiece(box *pixel.Rect, direction pixel.Vec, done, distance float64) (end float64, swept pixel.Rect) {
	if done == 0 && distance <= shortestPiece {
		return distance, geom.Stretched(*box, direction.Scaled(distance))
	}
	end = min(done+max(shortestPiece, done/8), distance)
	return end, geom.Union(box.Moved(direction.Scaled(done)), box.Moved(direction.Scaled(end)))
}

// cast returns the first impact that meet finds within a distance, for something in a box that moves along a direction.
func (s *Space) cast(box pixel.Rect, direction pixel.Vec, distance float64, f *Filter, meet func(obstacle) (geom.Impact, bool)) (first collision, ok bool) {
	for done := 0.0; done < distance && (!first.found || first.Distance > done); {
		var swept pixel.Rect
		done, swept = nextPiece(&box, direction, done, distance)
		s.find(swept, f, func(o obstacle) bool {
			if impact, met := meet(o); met && impact.Distance <= distance {
				first.keepEarlier(impact, &o)
			}
			return false
		})
	}
	return first, first.found
}
