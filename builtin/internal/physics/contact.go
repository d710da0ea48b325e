package physics

// Finding contacts.
//
// Nothing here lasts from one tick to the next. Each tick works out afresh what every collider touches, adds what bodies
// have met on their way (see crossing), and compares that with the collider's own list of contacts, which is state of the
// game. The differences are the contacts that have begun and ended. So a restored game needs no more than those lists.
//
// Invariants:
//   - Each side notices a contact by itself, through its own mask. A shared collider never notices a local one.
//   - A collider has at most one contact with an entity, and none with its own.
//   - All changes are found before any is told, so no handler can disturb the search.
//   - The order of the changes follows from ranks and from the ways that bodies took, never from slots.
//   - The search keeps its slices and maps, so a steady tick allocates nothing.

import (
	"cmp"
	"slices"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// ContactChange is a contact that has begun or ended for one collider.
type ContactChange struct {
	Self  ect.AnySystem
	Other ect.Entity

	// Set only for a contact that has begun.
	OtherCollider ect.AnySystem // nil for a map
	Pair          Pair
	selfRank      int32
}

// Pair is the same for the two sides of a contact, and is never zero.
type Pair [2]int32

func pairOf(a, b member) Pair { return Pair{min(a.rank, b.rank), max(a.rank, b.rank)} }

// contactSearch is the memory of the search.
type contactSearch struct {
	summaries []summary           // by slot
	sole      []ect.Entity        // by slot: the contact of a collider that has exactly one
	touched   []member            // by one collider
	known     map[ect.Entity]bool // the contacts of one collider, and whether each still holds
	crossed   []crossedContact    // by the rank of self
	passed    map[Pair]int        // for each pair of which one went through the other, a number below 0 that rises along the way
	ended     []ContactChange
	begun     []ContactChange
}

// summary is what the search needs to know of a collider. Neighbours lie anywhere in memory, and reading their systems
// would make a large world slow for each collider in it. It is zero for a free slot, and for a collider that does not run.
type summary struct {
	member
	running, trigger, local, box    bool
	hasLayers, hasMask, hasContacts bool
}

// Summarize notes a slot for [Space.FindContacts], before which it must be called for every slot in turn, from 0.
// It is apart so that the caller can do it while the collider's memory is in the cache.
func (s *Space) Summarize(slot int, running bool) {
	c := &s.contacts
	var sum summary
	var sole ect.Entity
	if running {
		p := &s.proxies[slot]
		contacts := *p.Contacts
		sum = summary{
			member: s.memberAt(slot), running: true, trigger: *p.Trigger, local: p.entity.Local(), box: p.box,
			hasLayers: len(*p.Layers) > 0, hasMask: len(*p.Mask) > 0, hasContacts: len(contacts) > 0,
		}
		if len(contacts) == 1 {
			sole = contacts[0]
		}
	}
	c.summaries, c.sole = append(c.summaries[:slot], sum), append(c.sole[:slot], sole)
}

// FindContacts returns the contacts that have ended, by rank, and those that have begun, pair by pair. The pairs of which
// one went through the other come first, in the order of the way. Both slices are good until the next call.
func (s *Space) FindContacts() (ended, begun []ContactChange) {
	c := &s.contacts
	c.ended, c.begun = c.ended[:0], c.begun[:0]
	s.resolveCrossings()
	crossed := c.crossed
	for _, slot := range s.order {
		self := &c.summaries[slot]
		if !self.running {
			continue
		}
		s.findTouched(slot)
		for ; len(crossed) > 0 && crossed[0].self.rank == self.rank; crossed = crossed[1:] {
			c.touched = append(c.touched, crossed[0].other)
		}
		unchanged := len(c.touched) == 1 && c.touched[0].entity == c.sole[slot] || len(c.touched) == 0 && !self.hasContacts
		if !unchanged {
			s.compareContacts(self.member, onceByRank(c.touched))
		}
	}
	slices.SortFunc(c.begun, func(a, b ContactChange) int {
		p, q := a.Pair, b.Pair
		return cmp.Or(c.passed[p]-c.passed[q], int(p[0]-q[0]), int(p[1]-q[1]), int(a.selfRank-b.selfRank))
	})
	return c.ended, c.begun
}

// findTouched lists in touched what a collider touches now. Two solid things need only meet; a trigger must overlap.
func (s *Space) findTouched(slot int) {
	c := &s.contacts
	self, bounds := &c.summaries[slot], s.index.Box(slot)
	shape := &geom.Shape{Bounds: *bounds}
	if !self.box {
		shape = &s.shapes[slot]
	}
	near := geom.Grown(*bounds, 2*geom.Slop)
	var mask []string
	if self.hasMask {
		mask = *s.proxies[slot].Mask
	}
	reach := func(trigger bool) float64 {
		if trigger || self.trigger {
			return -2 * geom.Slop
		}
		return 2 * geom.Slop
	}
	c.touched = c.touched[:0]
	s.index.Search(near, func(at int) {
		if at == slot {
			return
		}
		other := &c.summaries[at]
		var layers []string
		if other.hasLayers && len(mask) > 0 {
			layers = *s.proxies[at].Layers
		}
		if !other.running || other.entity == self.entity || other.local && !self.local || !maskSelects(mask, layers) {
			return
		}
		gap := geom.BoxGap(bounds, s.index.Box(at))
		if !self.box || !other.box {
			otherShape := s.shapeAt(at)
			gap, _ = geom.Gap(shape, &otherShape)
		}
		if gap < reach(other.trigger) {
			c.touched = append(c.touched, other.member)
		}
	})
	s.searchMaps(near, &Filter{Mask: mask, Local: self.local}, func(o obstacle) {
		if n := len(c.touched); o.entity == self.entity || n > 0 && c.touched[n-1] == o.member {
			return
		}
		if gap, _ := geom.Gap(shape, &o.shape); gap < reach(false) {
			c.touched = append(c.touched, o.member)
		}
	})
}

// compareContacts adds to begun and ended the differences between what a collider touches now and its list of contacts.
func (s *Space) compareContacts(self member, now []member) {
	const few = 16 // up to which a scan beats a map
	c, p := &s.contacts, &s.proxies[self.slot]
	old := *p.Contacts
	begin := func(other member) {
		c.begun = append(c.begun, ContactChange{p.System, other.entity, s.systemOf(other), pairOf(self, other), self.rank})
	}
	end := func(e ect.Entity) { c.ended = append(c.ended, ContactChange{Self: p.System, Other: e}) }
	if len(old) <= few {
		for _, other := range now {
			if !slices.Contains(old, other.entity) {
				begin(other)
			}
		}
		for _, e := range old {
			if !slices.ContainsFunc(now, func(m member) bool { return m.entity == e }) {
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
			begin(other)
		}
	}
	for _, e := range old {
		if !c.known[e] {
			end(e)
		}
		delete(c.known, e)
	}
}
