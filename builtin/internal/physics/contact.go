package physics

// Finding contacts.
//
// A collider's list of contacts is state of the game. Each tick works out what the colliders touch, adds what bodies have met
// on their way (see crossing), and compares that with the lists. The differences are the contacts that have begun and ended. So
// a restored game needs no more than those lists.
//
// Two things spare most of that work, and neither changes a result:
//   - A collider that has not changed for a while falls asleep, and is not looked at. Whatever changes near it wakes it first.
//   - Each collider and map has a random tag. If the tags of what a collider touches add up as they did in the last search,
//     its list is not read.
//
// Invariants:
//   - Each side notices a contact by itself, through its own mask. A shared collider never notices a local one.
//   - A collider has at most one contact with an entity, and none with its own.
//   - All changes are found before any is told, so no handler can disturb the search.
//   - The order of the changes follows from ranks and from the ways that bodies took, never from slots.
//   - A collider's list is what the last search for it found, unless [Space.Doubt] has been called since.
//   - The search keeps its slices and maps, so a steady tick allocates nothing.

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// contactSearch is the memory of the search.
type contactSearch struct {
	records []contactRecord // by slot
	awake   []int32         // slots
	nearby  []int32         // slots, while they are being woken
	finder  pairFinder
	touches []touch
	changes changeList
}

type contactRecord struct {
	tag, sum uint64     // its own, and the total of what it touches in this search
	found    uint64     // the total in the last search
	first    int32      // for one whose total has changed: the start of its chain of touches
	was      pixel.Rect // for one that has changed: its bounds in the last search
}

// doubted is a total that no search finds, but by a chance of one in 2^64.
const doubted = 1

// The marks in contactRecord.first and touch.next. Any other value is an index of touches.
const (
	endOfChain = -1
	unchanged  = -2
)

// touch says that a collider notices another, or a map. The same may be said twice.
type touch struct{ self, other, next int32 }

// sleepAfter is how many searches a collider stays awake for.
const sleepAfter = 30

// touchMargin is how near two solid things are when they touch, and how deep a trigger must be in what it notices.
const touchMargin = 2 * geom.Slop

// Doubt says that a collider's list of contacts may no longer be what the last search found.
func (s *Space) Doubt(slot int) {
	if s.proxies[slot].class != nil {
		s.wake(slot)
		s.contacts.records[slot].found = doubted
	}
}

func (s *Space) wake(slot int) {
	p := &s.proxies[slot]
	p.quiet = 0
	if p.asleep {
		s.unshelve(slot)
		p.asleep = false
		s.shelve(slot)
	}
}

// wakeNear wakes the members of some classes that may touch something in a box.
func (s *Space) wakeNear(box pixel.Rect, classes []*Class) {
	c := &s.contacts
	box, c.nearby = geom.Grown(box, touchMargin), c.nearby[:0]
	for _, class := range classes {
		if class.asleep.mayMeet(&box) {
			class.asleep.find(&box, func(slot int) bool {
				c.nearby = append(c.nearby, int32(slot))
				return false
			})
		}
	}
	for _, slot := range c.nearby {
		s.wake(int(slot))
	}
}

// FindContacts returns the contacts that have ended, by rank, and those that have begun, pair by pair. The pairs of which
// one went through the other come first, in the order of the way. Both slices are good until the next call.
// Every collider in the space must be running, and be where it was last placed.
func (s *Space) FindContacts() (ended, begun []ContactChange) {
	c := &s.contacts
	c.touches, c.awake = c.touches[:0], c.awake[:0]
	s.touchCrossings()
	crossed := len(c.touches)
	for _, class := range s.classes {
		c.awake = append(c.awake, class.awake.slots...)
	}
	s.touchSleepers()
	c.touches = c.touches[:crossed+len(slices.DeleteFunc(c.touches[crossed:], func(t touch) bool { return !s.proxies[t.other].asleep }))]
	s.touchMaps()
	s.touchEachOther()
	s.listChanges()
	for _, slot := range c.awake {
		p := &s.proxies[slot]
		p.changed = false
		p.quiet++
		if p.quiet > sleepAfter {
			s.unshelve(int(slot))
			p.asleep = true
			s.shelve(int(slot))
		}
	}
	return c.changes.ended, c.changes.begun
}

// touchSleepers has each awake collider look at those that are asleep. It wakes any whose own contacts it may have changed,
// which then look in their turn. Their touches with it are found again among the awake, so the caller drops those.
func (s *Space) touchSleepers() {
	c := &s.contacts
	for i := 0; i < len(c.awake); i++ { //nolint:intrange // The list grows.
		slot := c.awake[i]
		p, woken := &s.proxies[slot], len(c.awake)
		var near pixel.Rect
		known := false
		for _, class := range p.class.related {
			if len(class.asleep.slots) == 0 {
				continue
			}
			if !known {
				near, known = s.reachOf(slot), true
			}
			if class.asleep.mayMeet(&near) {
				s.touchSleepersOf(class, slot, &near)
			}
		}
		for _, other := range c.awake[woken:] {
			s.wake(int(other))
		}
	}
}

// reachOf returns the box in which a collider may have gained or lost a contact. For one that has jumped, that would hold
// all between, so it wakes what is at the old place instead.
func (s *Space) reachOf(slot int32) pixel.Rect {
	p, was := &s.proxies[slot], &s.contacts.records[slot].was
	near := geom.Grown(p.shape.Bounds, touchMargin)
	switch {
	case !p.changed:
	case geom.Meet(was, &near):
		near = geom.Union(near, geom.Grown(*was, touchMargin))
	default:
		s.wakeNear(*was, p.class.related)
		s.contacts.awake = append(s.contacts.awake, s.contacts.nearby...)
	}
	return near
}

func (s *Space) touchSleepersOf(class *Class, slot int32, near *pixel.Rect) {
	c, p := &s.contacts, &s.proxies[slot]
	class.asleep.find(near, func(at int) bool {
		switch other := &s.proxies[at]; {
		case p.changed && class.noticesClass(p.class):
			c.awake = append(c.awake, int32(at))
		case other.entity != p.entity && p.class.noticesClass(class) && geom.Within(&p.shape, &other.shape, reachBetween(p.class, class)):
			c.touches = append(c.touches, touch{self: slot, other: int32(at)})
		}
		return false
	})
}

// reachBetween returns the gap below which there is a contact. Two solid things need only meet; a trigger must overlap.
func reachBetween(a, b *Class) float64 {
	if a.Trigger || b.Trigger {
		return -touchMargin
	}
	return touchMargin
}

func (s *Space) touchMaps() {
	c := &s.contacts
	for i, t := range s.terrains {
		owner := s.mapAt(i)
		for _, class := range s.classes {
			if t.content == nil || len(class.awake.slots) == 0 || !class.noticesLayers(t.layers, t.local) || !ect.IsRunning(t.System) {
				continue
			}
			reach := reachBetween(class, class)
			for _, slot := range class.awake.slots {
				p := &s.proxies[slot]
				near := geom.Grown(p.shape.Bounds, touchMargin)
				if p.entity != t.entity && !t.isOpen(&near) && t.find(near, owner, func(o obstacle) bool { return geom.Within(&p.shape, &o.shape, reach) }) {
					c.touches = append(c.touches, touch{self: slot, other: owner.slot})
				}
			}
		}
	}
}

func (s *Space) touchEachOther() {
	c := &s.contacts
	c.finder.reset()
	for _, class := range s.classes {
		if !slices.ContainsFunc(class.related, func(other *Class) bool { return len(other.awake.slots) > 0 }) {
			continue
		}
		for _, slot := range class.awake.slots {
			r := &s.proxies[slot].shape.Bounds
			rounding := 1e-15 * (math.Abs(r.Min.X) + math.Abs(r.Min.Y))
			c.finder.add(slot, class, r, touchMargin+rounding)
		}
	}
	c.finder.each(0, func(a, b *Class, pairs []pair) {
		forth, back, reach := a.noticesClass(b), b.noticesClass(a), reachBetween(a, b)
		touches := c.touches
		for _, pair := range pairs {
			p, q := &s.proxies[pair.a], &s.proxies[pair.b]
			if p.entity == q.entity || !geom.Within(&p.shape, &q.shape, reach) {
				continue
			}
			if forth {
				touches = append(touches, touch{self: pair.a, other: pair.b})
			}
			if back {
				touches = append(touches, touch{self: pair.b, other: pair.a})
			}
		}
		c.touches = touches
	})
}

// tagOf returns the tag of a collider or a map, by its slot. It is zero for a free slot.
func (s *Space) tagOf(slot int32) uint64 {
	if slot >= 0 {
		return s.contacts.records[slot].tag
	}
	return s.terrains[-1-slot].tag
}

// listChanges compares the touches with the list of each collider whose total has changed.
func (s *Space) listChanges() {
	c := &s.contacts
	for _, t := range c.touches {
		c.records[t.self].sum += s.tagOf(t.other)
	}
	c.changes.reset()
	for _, slot := range c.awake {
		r := &c.records[slot]
		r.first = unchanged
		if r.sum != r.found {
			r.first = endOfChain
			c.changes.colliders = append(c.changes.colliders, uint64(s.ranks[slot])<<32|uint64(slot))
		}
		r.found, r.sum = r.sum, 0
	}
	if len(c.changes.colliders) == 0 {
		return
	}
	for i := range c.touches {
		t := &c.touches[i]
		if r := &c.records[t.self]; r.first != unchanged {
			t.next, r.first = r.first, int32(i)
		}
	}
	slices.Sort(c.changes.colliders)
	for _, key := range c.changes.colliders {
		slot, now := int(uint32(key)), c.changes.touched[:0]
		for at := c.records[slot].first; at != endOfChain; at = c.touches[at].next {
			now = append(now, s.memberAt(int(c.touches[at].other)))
		}
		c.changes.touched = now
		s.compareContacts(s.memberAt(slot), onceByRank(now))
	}
	s.listBegun()
}
