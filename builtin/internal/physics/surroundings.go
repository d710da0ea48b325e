package physics

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// moveScratch is the memory of the one body that is moving.
type moveScratch struct {
	// A move asks about much the same place half a dozen times, so it searches the index once, for a box that holds them all.
	searched pixel.Rect
	near     []obstacle // what is in searched, and then the pieces of maps that were last asked for
	kept     int        // how many of near are of the first sort
	maps     []int      // the maps that may have a piece in searched

	hit         collision
	overlapping []overlap
	bumps       []Hit

	slope, groundY float64 // the last MaxSlope, and the least y of a normal that is ground for it
}

// Look searches for what the body may meet within a step of where it is. It only saves time: a move looks further if it has to.
func (m *Move) Look(step pixel.Vec) {
	if m.Solid() && step.Dot(step) <= shortestPiece*shortestPiece {
		margin := 2*touchReach + (math.Abs(step.X)+math.Abs(step.Y))/2
		if m.class.Role == Massive { // Its crowd will ask how much room it has.
			margin = 3*margin + openMargin(m.shape.Bounds.Size())
		}
		m.search(geom.Grown(geom.Stretched(m.shape.Bounds, step), margin), true)
	}
}

// around returns what can stop the body in a box, and some more. A collider counts only if [obstacle.isIn] says so.
// The slice is good until the next call.
func (m *Move) around(box *pixel.Rect) []obstacle {
	s, scratch := m.space, &m.space.moving
	*box = geom.Grown(*box, 2*geom.Slop)
	if !geom.Holds(&scratch.searched, box) {
		m.search(geom.Grown(*box, 2*touchReach), false)
	}
	scratch.near = scratch.near[:scratch.kept]
	for _, i := range scratch.maps {
		s.terrains[i].find(*box, s.mapAt(i), func(o obstacle) bool {
			o.asked = true
			scratch.near = append(scratch.near, o)
			return false
		})
	}
	return scratch.near
}

func (o *obstacle) isIn(box *pixel.Rect) bool { return geom.Meet(&o.shape.Bounds, box) || o.asked }

// LookAmong is Look for a caller that has just searched a box itself, with [Space.SlotsNear] and the body's mask.
func (m *Move) LookAmong(box pixel.Rect, slots []int) {
	if !m.Solid() {
		return
	}
	m.beginSearch(&box)
	for _, slot := range slots {
		if c := m.space.proxies[slot].class; m.isStoppedByClass(c) && slices.Contains(m.class.notices, c) && m.isStoppedBy(slot, c) {
			m.addNear(slot, c)
		}
	}
}

// search fills the scratch for a box. If it may give up, it does so once the body is plainly in a heap.
func (m *Move) search(box pixel.Rect, mayGiveUp bool) {
	const many = 32
	scratch, heaped := &m.space.moving, 0
	m.beginSearch(&box)
	m.findColliders(&box, func(slot int, c *Class) bool {
		m.addNear(slot, c)
		if mayGiveUp && scratch.kept > many && m.blocksEachOther(c) && m.isIn(&m.space.proxies[slot].shape) {
			heaped++
		}
		return heaped > fewOverlaps
	})
	if heaped > fewOverlaps {
		m.inHeap, scratch.searched = true, geom.Nowhere()
	}
}

func (m *Move) beginSearch(box *pixel.Rect) {
	scratch := &m.space.moving
	scratch.searched, scratch.near, scratch.kept, scratch.maps = *box, scratch.near[:0], 0, scratch.maps[:0]
	for i, t := range m.space.terrains {
		switch {
		case !m.mayMeetMap(t, box):
		case m.class.Role == Massive:
			t.find(*box, m.space.mapAt(i), func(o obstacle) bool {
				scratch.near = append(scratch.near, o)
				return false
			})
		default: // A map gives its objects in another order for another box, and stored replays hold which comes first.
			scratch.maps = append(scratch.maps, i)
		}
	}
	scratch.kept = len(scratch.near)
}

func (m *Move) addNear(slot int, c *Class) {
	s, scratch := m.space, &m.space.moving
	if len(scratch.near) == cap(scratch.near) {
		scratch.near = slices.Grow(scratch.near, 1)
	}
	scratch.kept++
	scratch.near = scratch.near[:scratch.kept]
	o, p := &scratch.near[scratch.kept-1], &s.proxies[slot]
	o.member, o.class, o.oneWay, o.asked = member{p.entity, s.ranks[slot], int32(slot)}, c, c.OneWay || m.pushes(c), false
	o.shape.Set(&p.shape)
}

// findColliders calls wanted for the colliders in a box that can stop the body, until it returns true.
func (m *Move) findColliders(box *pixel.Rect, wanted func(slot int, c *Class) bool) bool {
	for _, c := range m.class.notices {
		if m.isStoppedByClass(c) && c.find(box, func(slot int) bool { return m.isStoppedBy(slot, c) && wanted(slot, c) }) {
			return true
		}
	}
	return false
}

// isStoppedByClass takes a class that the body notices.
func (m *Move) isStoppedByClass(c *Class) bool {
	return !c.Trigger && (m.body.Falls || m.body.MidPass || !m.pushes(c)) && (!m.passesWalkers || !m.blocksEachOther(c))
}

// isStoppedBy takes a member of such a class.
func (m *Move) isStoppedBy(slot int, c *Class) bool {
	if slot == m.body.Solid {
		return false
	}
	e, self := m.space.proxies[slot].entity, m.space.proxies[m.body.Solid].entity
	if m.body.MidPass {
		return e != self && m.space.Present(slot) && (!c.Carried && m.class.Role != Fixed || !isWithin(e, self))
	}
	return e != self && (!c.Carried || !isWithin(e, self))
}

func (m *Move) mayMeetMap(t *terrain, box *pixel.Rect) bool {
	return m.class.noticesLayers(t.layers, t.local) && !t.isOpen(box) &&
		!isWithin(t.entity, m.space.proxies[m.body.Solid].entity) && present(t.System, t.early)
}

// pushes reports whether the body is in one crowd with a class. Those do not stop it, though a body with gravity can stand on them.
func (m *Move) pushes(c *Class) bool {
	return c.Role == Massive && m.class.Role == Massive && c.Local == m.class.Local && !c.OneWay && !m.class.OneWay
}

// blocksEachOther reports whether the body and the members of a class that it notices are bodies without mass that stop each other.
func (m *Move) blocksEachOther(c *Class) bool {
	return c != nil && c.Role == Walker && m.class.Role == Walker && !c.OneWay && (c == m.class || c.noticesClass(m.class))
}
