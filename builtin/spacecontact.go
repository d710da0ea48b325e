package builtin

import (
	"cmp"
	"slices"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/ect"
)

// contactSearch finds the contacts that have begun or ended in a tick, and then tells of them. It keeps its memory, so that
// a steady tick allocates nothing.
type contactSearch struct {
	briefs  []contactBrief // by slot
	sole    []ect.Entity   // by slot: the contact of a collider that has exactly one
	touched []ranked
	known   map[ect.Entity]bool // the contacts of one collider, and whether each still holds
	crossed []contactChange
	passed  map[[2]int]int // for each pair of which one went through the other, a number below 0 that rises along the way
	ended   []contactChange
	begun   []contactChange
}

type contactChange struct{ self, other ranked }

// pair is the same for the two sides of a contact.
func (c *contactChange) pair() [2]int {
	return [2]int{min(c.self.rank, c.other.rank), max(c.self.rank, c.other.rank)}
}

// contactBrief is what the search needs to know of a neighbour. Neighbours lie anywhere in memory, and reading their
// systems would make a large world slow for each collider in it.
type contactBrief struct {
	ranked
	running, trigger, local, box bool
	layered, masking, inContact  bool // it has layers, a mask, contacts
}

func (c *contactSearch) find(space *Space) {
	c.ended, c.begun, c.briefs, c.sole = c.ended[:0], c.begun[:0], c.briefs[:0], c.sole[:0]
	space.refreshAnd(func(p *proxy) {
		var brief contactBrief
		var sole ect.Entity
		if p.collider != nil && ect.IsRunning(p.collider) {
			s := p.collider
			brief = contactBrief{
				ranked: p.ranked(), running: true, trigger: s.Trigger, local: p.entity.Local(), box: p.box,
				layered: len(s.Layers) > 0, masking: len(s.Mask) > 0, inContact: len(s.contacts) > 0,
			}
			if len(s.contacts) == 1 {
				sole = s.contacts[0]
			}
		}
		c.briefs, c.sole = append(c.briefs, brief), append(c.sole, sole)
	})
	c.takeCrossings(space)
	crossed := c.crossed
	for _, slot := range space.order {
		if self := &c.briefs[slot]; self.running {
			c.touch(space, slot)
			for ; len(crossed) > 0 && crossed[0].self.rank == self.rank; crossed = crossed[1:] {
				c.touched = append(c.touched, crossed[0].other)
			}
			if len(c.touched) == 1 && c.touched[0].entity == c.sole[slot] {
				continue
			}
			if len(c.touched) > 0 || self.inContact {
				c.compare(self.ranked, onceInOrder(c.touched))
			}
		}
	}
}

// touch lists what a collider touches now.
func (c *contactSearch) touch(space *Space, slot int) {
	self, bounds := &c.briefs[slot], space.index.Box(slot)
	shape := &geom.Shape{Bounds: *bounds}
	if !self.box {
		shape = &space.details[slot].shape
	}
	near := geom.Grown(*bounds, 2*geom.Slop)
	var mask []string
	if self.masking {
		mask = self.collider.Mask
	}
	reach := func(trigger bool) float64 {
		if trigger || self.trigger {
			return -2 * geom.Slop
		}
		return 2 * geom.Slop
	}
	c.touched = c.touched[:0]
	space.index.Search(near, func(at int) {
		if at == slot {
			return
		}
		other := &c.briefs[at]
		var layers []string
		if other.layered && len(mask) > 0 {
			layers = other.collider.Layers
		}
		if !other.running || other.entity == self.entity || other.local && !self.local || !masked(mask, layers) {
			return
		}
		gap := geom.BoxGap(bounds, space.index.Box(at))
		if !self.box || !other.box {
			otherShape := space.shapeAt(at)
			gap, _ = geom.Gap(shape, &otherShape)
		}
		if gap < reach(other.trigger) {
			c.touched = append(c.touched, other.ranked)
		}
	})
	space.searchMaps(near, &Filter{Mask: mask, Local: self.local}, func(o obstacle) {
		if n := len(c.touched); o.owner.entity == self.entity || n > 0 && c.touched[n-1] == o.owner {
			return
		}
		if gap, _ := geom.Gap(shape, &o.shape); gap < reach(false) {
			c.touched = append(c.touched, o.owner)
		}
	})
}

// compare holds what a collider touches against what it did.
func (c *contactSearch) compare(self ranked, now []ranked) {
	const few = 16 // up to which a scan beats a map
	old := self.collider.contacts
	if len(old) <= few {
		for _, other := range now {
			if !slices.Contains(old, other.entity) {
				c.begun = append(c.begun, contactChange{self, other})
			}
		}
		for _, e := range old {
			if !slices.ContainsFunc(now, func(r ranked) bool { return r.entity == e }) {
				c.ended = append(c.ended, contactChange{self, ranked{entity: e}})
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
			c.begun = append(c.begun, contactChange{self, other})
		}
	}
	for _, e := range old {
		if !c.known[e] {
			c.ended = append(c.ended, contactChange{self, ranked{entity: e}})
		}
		delete(c.known, e)
	}
}

// tell executes every Exited in tree order, and then every Entered, pair by pair, beginning with what fast bodies have
// gone through. A pair is dropped if a handler has stopped either side before its turn, so that one bullet hits one enemy;
// once one side has heard, the other does too.
func (c *contactSearch) tell() {
	for _, change := range c.ended {
		if self := change.self.collider; ect.IsRunning(self) {
			i := slices.Index(self.contacts, change.other.entity)
			self.contacts = slices.Delete(self.contacts, i, i+1)
			self.Exited.Execute(change.other.entity)
		}
	}
	slices.SortFunc(c.begun, func(a, b contactChange) int {
		p, q := a.pair(), b.pair()
		return cmp.Or(c.passed[p]-c.passed[q], p[0]-q[0], p[1]-q[1], a.self.rank-b.self.rank)
	})
	var told [2]int
	for _, change := range c.begun {
		self, other := change.self.collider, change.other
		present := other.entity.Active() && (other.collider == nil || ect.IsRunning(other.collider))
		if ect.IsRunning(self) && (present || change.pair() == told) {
			told = change.pair()
			if len(self.contacts) == 0 && cap(self.contacts) <= len(self.room) {
				self.contacts = self.room[:0]
			}
			self.contacts = append(self.contacts, other.entity)
			self.Entered.Execute(other.entity)
		}
	}
}
