package physics

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// findPushes lists the pushes of a [Crowd], and takes from each member's step what would go into a jam.
func (c *Crowd) findPushes() {
	c.found, c.walled, c.square = c.found[:0], c.walled[:0], c.square[:0]
	c.fillFinder()
	if c.scatterHeaps() {
		c.fillFinder()
	}
	c.finder.each(mostNeighbours, func(classA, classB *Class, pairs []pair) {
		var yieldsA, yieldsB float64
		if classA.noticesClass(classB) {
			yieldsA = 1
		}
		if classB.noticesClass(classA) {
			yieldsB = 1
		}
		c.addPushes(pairs, yieldsA, yieldsB)
	})
	c.giveUpSteps()
	// Pushes that are found together share a body, so each would have to wait for the result of the last. Dealt out from four
	// parts of the list, the processor works on several at once.
	const parts = 4
	part := len(c.found) / parts
	c.free = resized(c.free, len(c.found))
	for i := range part {
		for j := range parts {
			c.free[parts*i+j] = c.found[j*part+i]
		}
	}
	copy(c.free[parts*part:], c.found[parts*part:])
}

func (c *Crowd) fillFinder() {
	c.finder.reset()
	for i := range c.members {
		m, b := &c.members[i], &c.bodies[i]
		if b.scattered {
			continue
		}
		p, back := &c.space.proxies[m.Slot], m.Step
		if m.placed {
			back = back.Scaled(-1)
		}
		box := geom.Stretched(p.shape.Bounds, back)
		c.finder.add(int32(i), p.class, &box, margin(b.width))
	}
}

// addPushes takes pairs of members. yieldsA and yieldsB are 1 for a side that notices the other, and else 0.
func (c *Crowd) addPushes(pairs []pair, yieldsA, yieldsB float64) {
	for _, pair := range pairs {
		a, b := &c.bodies[pair.a], &c.bodies[pair.b]
		p := push{a: pair.a, b: pair.b}
		lightA, lightB := a.inverseMass*yieldsA, b.inverseMass*yieldsB
		apart, radius := b.start.To(a.start), a.radius+b.radius
		square, farthest := apart.Dot(apart), radius+a.reach+b.reach
		if lightA+lightB == 0 {
			continue
		}
		p.share = lightA / (lightA + lightB)
		switch {
		case a.special || b.special || square < TinyMove:
			if !c.measure(&p) {
				continue
			}
		case square > farthest*farthest:
			continue
		default:
			distance := math.Sqrt(square)
			p.normal, p.need = apart.Scaled(1/distance), radius-distance-restingDepth
		}
		if p.need > 0 {
			c.press(&p, a, b)
		}
		if a.radius == 0 && b.radius == 0 && p.normal.X*p.normal.Y == 0 {
			c.square = append(c.square, p)
		}
		if a.room < 0 && b.room < 0 {
			c.found = append(c.found, p)
		} else {
			c.walled = append(c.walled, p)
		}
	}
}

// measure sets the normal and the need of a push between any two members, and reports whether they can meet in this tick.
func (c *Crowd) measure(p *push) bool {
	a, b := &c.members[p.a], &c.members[p.b]
	var shapeA, shapeB geom.Shape
	c.startOf(a, &shapeA)
	c.startOf(b, &shapeB)
	bodyA, bodyB := &c.bodies[p.a], &c.bodies[p.b]
	gap, normal := geom.Gap(&shapeA, &shapeB)
	if gap > bodyA.reach+bodyB.reach {
		return false
	}
	way, width, met := a.Step.Sub(b.Step), min(bodyA.width, bodyB.width), true
	switch apart := bodyA.start.To(bodyB.start); {
	case shapeA.IsBox() && shapeB.IsBox():
		gap, normal, met = betweenBoxes(&shapeA, &shapeB, way, cornerSlack(width))
	case apart.Dot(apart) < TinyMove && bodyA.radius > 0 && bodyB.radius > 0:
		normal = directionOf(uint64(p.a)<<32 | uint64(p.b))
	case gap > 0 && way.Dot(way) > width*width/16: // The direction between two that are fast changes on the way.
		gap, normal, met = impactOf(&shapeA, &shapeB, way, margin(width))
	}
	if !met {
		return false
	}
	p.normal, p.need = normal, -gap-restingDepth
	// One that stands on another must not sink in, or it would lose its ground; nor does it press that one down.
	if a.standsOn(normal) && p.share > 0 {
		p.need, p.share = -gap, 1
	} else if b.standsOn(normal.Scaled(-1)) && p.share < 1 {
		p.need, p.share = -gap, 0
	}
	return true
}

// impactOf returns the gap and the normal where a meets b along a way, or a little beyond its end.
func impactOf(a, b *geom.Shape, way pixel.Vec, beyond float64) (gap float64, normal pixel.Vec, met bool) {
	length := math.Sqrt(way.Dot(way))
	if length < TinyMove {
		return 0, normal, false
	}
	direction := way.Scaled(1 / length)
	impact, met := geom.SweepWithin(a, direction, b, length+beyond)
	return -impact.Normal.Dot(direction) * impact.Distance, impact.Normal, met
}

// cornerSlack is how far the corners of two bodies of some width may lap and still slip past each other. Bodies that push
// overlap a little, and would otherwise catch on every seam of a stack.
func cornerSlack(width float64) float64 { return width / 8 }

// betweenBoxes returns the gap and the normal between the sides on which two upright boxes face each other.
func betweenBoxes(a, b *geom.Shape, way pixel.Vec, slack float64) (gap float64, normal pixel.Vec, met bool) {
	apart, reach := b.Centre().To(a.Centre()), a.Bounds.Size().Add(b.Bounds.Size()).Scaled(0.5)
	gapX, gapY := math.Abs(apart.X)-reach.X, math.Abs(apart.Y)-reach.Y
	sideBySide := gapX > gapY
	if gapX >= -slack && gapY >= -slack { // They are corner to corner, so it depends on their way.
		core := geom.Box(geom.Grown(a.Bounds, -slack))
		_, normal, met = impactOf(&core, b, way, 0)
		if !met {
			return 0, normal, false
		}
		sideBySide = normal.X != 0
	}
	if sideBySide {
		return gapX, pixel.V(math.Copysign(1, apart.X), 0), true
	}
	return gapY, pixel.V(0, math.Copysign(1, apart.Y)), true
}

// startOf sets shape to a member's shape before its step.
func (c *Crowd) startOf(m *Member, shape *geom.Shape) {
	shape.Set(&c.space.proxies[m.Slot].shape)
	if m.placed {
		shape.Move(m.Step.Scaled(-1))
	}
}

// press deals with a push between two that overlap. It notes what each gives up of its step towards the other, a share that
// grows with the overlap, and more slowly for the heavier one.
func (c *Crowd) press(p *push, a, b *crowdBody) {
	if p.share > 0 {
		a.giveUp(c.shifts[p.a], p.normal.Scaled(-1), p.need*(0.25+1.5*p.share))
	}
	if p.share < 1 {
		b.giveUp(c.shifts[p.b], p.normal, p.need*(1.75-1.5*p.share))
	}
	a.pressed, b.pressed = true, true
	if a.room >= 0 && b.room >= 0 && a.radius > 0 && b.radius > 0 && 4*p.need > a.radius+b.radius { // A row along a wall would otherwise stay a row.
		p.normal = p.normal.Add(directionOf(uint64(p.a)<<32 | uint64(p.b)).Scaled(0.25)).Unit()
	}
}

func (b *crowdBody) giveUp(step, towards pixel.Vec, depth float64) {
	share := depth * b.perJam
	if share > 1 {
		share = 1
	}
	into := step.Dot(towards)
	b.givenUp = b.givenUp.Add(towards.Scaled((into + math.Abs(into)) * 0.5 * share))
}

// giveUpSteps takes from each step what press has added up, but never turns it round.
func (c *Crowd) giveUpSteps() {
	for i := range c.bodies {
		step, givenUp := c.shifts[i], c.bodies[i].givenUp
		if lost, whole := givenUp.Dot(step), step.Dot(step); lost > whole {
			c.shifts[i] = step.Sub(givenUp.Scaled(whole / lost)).Scaled(max(2-lost/whole, 0))
		} else {
			c.shifts[i] = step.Sub(givenUp)
		}
	}
}
