package physics

import (
	"math"

	"github.com/faiface/pixel"
)

// scatterHeaps spreads the members that lie many deep, as when thousands are spawned on one spot, over a spiral that has room
// for them all. Pushing would take seconds to do that, with a push for every two. It reports whether there were any. They get
// no pushes in this tick.
func (c *Crowd) scatterHeaps() (found bool) {
	// A heap is more than fewest bodies in one cell of the finder, whose boxes would cover it more than deepest times over.
	const fewest, deepest = 12, 4
	direction, covered := pixel.V(0, 1), 0.0 // covered is the area of those that are on the spiral so far
	for i := range c.finder.groups {
		g := &c.finder.groups[i]
		if len(g.boxes) <= fewest || !g.class.noticesClass(g.class) {
			continue
		}
		g.sort()
		for at := 0; at+fewest < len(g.sorted); at++ {
			if g.sorted[at].cell != g.sorted[at+fewest].cell {
				continue
			}
			cell := g.sorted[at:g.starts[g.sorted[at].cell+1]]
			at += len(cell) - 1
			middle, area := cell[len(cell)/2], 0.0
			isNear := func(b *centredBox) bool { return math.Abs(b.x-middle.x)+math.Abs(b.y-middle.y) <= 4*g.largest } // Far cells share numbers.
			for j := range cell {
				if isNear(&cell[j]) {
					area += c.space.proxies[c.members[cell[j].id].Slot].shape.Bounds.Area()
				}
			}
			for j := 0; j < len(cell) && area > deepest*4*g.largest*g.largest; j++ {
				if b := &c.bodies[cell[j].id]; isNear(&cell[j]) && b.inverseMass > 0 {
					direction, b.scattered, found = turnedGolden(direction), true, true
					c.shifts[cell[j].id] = c.shifts[cell[j].id].Add(direction.Scaled(0.6 * math.Sqrt(covered)))
					covered += c.space.proxies[c.members[cell[j].id].Slot].shape.Bounds.Area()
				}
			}
		}
	}
	return found
}
