package physics

import (
	"cmp"
	"slices"

	"github.com/trellis/trellis/ect"
)

// ContactChange is a contact that has begun or ended for one collider.
type ContactChange struct {
	Self  ect.AnySystem
	Other ect.Entity

	// Set only for a contact that has begun.
	Slot          int           // of Self
	OtherCollider ect.AnySystem // nil for a map
	Pair          Pair
}

// Pair is the same for the two sides of a contact, and is never zero. Pairs sort by the ranks of their sides.
type Pair uint64

func pairOf(a, b member) Pair { return Pair(min(a.rank, b.rank))<<32 | Pair(max(a.rank, b.rank)) }

// changeList is what one search has found to differ from the colliders' lists.
type changeList struct {
	ended, begun []ContactChange

	colliders []uint64            // rank and slot of those whose lists have to be read
	touched   []member            // by one of them
	known     map[ect.Entity]bool // its contacts, and whether each still holds
	found     []beginning
	passed    map[Pair]int32 // for each pair of which one went through the other, a number below 0 that rises along the way
}

// beginning is a contact that has begun, in the few bytes that sorting needs.
type beginning struct {
	pair        Pair
	passed      int32
	second      int32 // 1 for the side with the higher rank
	self, other int32 // slots
}

func (c *changeList) reset() {
	c.ended, c.begun, c.colliders, c.found = c.ended[:0], c.begun[:0], c.colliders[:0], c.found[:0]
}

// compareContacts notes the differences between what a collider touches now and its list of contacts.
func (s *Space) compareContacts(self member, now []member) {
	const few = 16 // up to which a scan beats a map
	c, collider := &s.contacts.changes, &s.colliders[self.slot]
	old := *collider.Contacts
	end := func(e ect.Entity) {
		c.ended = append(c.ended, ContactChange{Self: collider.System, Other: e})
	}
	if len(old) <= few {
		var holds uint32
		for _, other := range now {
			if i := slices.Index(old, other.entity); i >= 0 {
				holds |= 1 << i
			} else {
				c.begin(self, other)
			}
		}
		for i, e := range old {
			if holds&(1<<i) == 0 {
				end(e)
			}
		}
		return
	}
	if c.known == nil {
		c.known = map[ect.Entity]bool{}
	}
	for _, e := range old {
		c.known[e] = false
	}
	for _, other := range now {
		if _, ok := c.known[other.entity]; ok {
			c.known[other.entity] = true
		} else {
			c.begin(self, other)
		}
	}
	for _, e := range old {
		if !c.known[e] {
			end(e)
		}
		delete(c.known, e)
	}
}

func (c *changeList) begin(self, other member) {
	b := beginning{pair: pairOf(self, other), self: self.slot, other: other.slot}
	if self.rank > other.rank {
		b.second = 1
	}
	if len(c.passed) > 0 {
		b.passed = c.passed[b.pair]
	}
	c.found = append(c.found, b)
}

// listBegun puts the contacts that have begun in the order in which they are told.
func (s *Space) listBegun() {
	c := &s.contacts.changes
	slices.SortFunc(c.found, func(a, b beginning) int {
		if a.passed != b.passed {
			return int(a.passed - b.passed)
		}
		if a.pair != b.pair {
			return cmp.Compare(a.pair, b.pair)
		}
		return int(a.second - b.second)
	})
	for _, b := range c.found {
		change := ContactChange{Self: s.colliders[b.self].System, Slot: int(b.self), Other: s.memberAt(int(b.other)).entity, Pair: b.pair}
		if b.other >= 0 {
			change.OtherCollider = s.colliders[b.other].System
		}
		c.begun = append(c.begun, change)
	}
}
