package engine

import (
	"slices"

	"github.com/trellis/trellis/internal/shape"
)

// Undoing a birth destroys the entity, and keeps it as a candidate. When the same system then spawns the same thing under the same
// parent, at that tick or later, it gets the candidate. A shared one is built anew in its old memory, so that whatever is local and
// points at it need not notice. A local one comes back as it was, so an effect goes on and does not begin again.

// birthKey is what two births have in common if they are the same.
type birthKey struct {
	origin  *PlanEntity
	name    string
	parent  Entity
	spawner *System
}

// candidate is an entity whose birth has been undone.
type candidate struct {
	tick     uint64
	grave    *grave   // nil if it was local, and has come and gone
	children []*grave // local ones that it had been given since
}

// systemKey is what two births of systems have in common if they are the same.
type systemKey struct {
	node *node
	kind *Kind
}

// takeLast removes the last element of a list in a map.
func takeLast[K comparable, T any](lists map[K][]T, key K) T {
	list := lists[key]
	lists[key] = list[:len(list)-1]
	return list[len(list)-1]
}

// nodeFor returns the node for a new entity. Call born when that is in the tree, unless it is one that is kept as it was.
func (h *History) nodeFor(parent *node, pe *PlanEntity) (n *node, born func()) {
	w := h.world
	key := birthKey{pe, pe.Name, parent.handle(), w.Current()}
	var old candidate
	found := false
	if a := h.absence; a != nil && h.simulated() {
		list := a.candidates[key] // the latest first
		found = len(list) > 0 && list[len(list)-1].tick <= w.tick
		if found {
			old = takeLast(a.candidates, key)
		}
	}
	switch {
	case old.grave == nil:
	case old.grave.top.is(nodeRewinds):
		n = old.grave.top
		n.flags &= hashNames
		if x := n.extra; x != nil {
			x.groups, x.homes, x.awake = nil, nil, false
		}
		return n, func() {
			n.returnTo(old.grave.spot.seq)
			for _, child := range old.children {
				h.exhume(child)
			}
			h.noteBirth(n, key)
		}
	case h.exhume(old.grave):
		h.absence.keep(old.grave.top)
		h.noteBirth(old.grave.top, key)
		return old.grave.top, nil
	}
	n = w.allocateNode()
	if found {
		h.absence.repeats = append(h.absence.repeats, n)
	}
	return n, func() { h.noteBirth(n, key) }
}

// returnTo moves the last child n before the local siblings that were born after it, if that passes no shared one.
func (n *node) returnTo(seq uint64) {
	var next *node
	c := n.siblingBefore()
	for ; c != nil && c.is(local) && c.seq > seq; c = c.siblingBefore() {
		next = c
	}
	if next != nil && (c == nil || c.seq < seq) && !n.parent.is(linedUp) {
		n.unlink()
		n.seq = seq
		n.insertBefore(next)
	}
}

// noteBirth logs that of a shared entity, or of a local one that the tick has caused.
func (h *History) noteBirth(n *node, key birthKey) {
	entity, tick := n.handle(), h.world.tick
	undo := func() {
		old := candidate{tick: tick}
		if entity.Alive() {
			for n.is(nodeRewinds) && n.first != nil {
				old.children = append(old.children, h.unbear(n.first))
			}
			old.grave = h.unbear(n)
		}
		h.absence.candidates[key] = append(h.absence.candidates[key], old)
	}
	if !n.is(local) {
		n.flags |= nodeRewinds
		h.note(undo)
	} else if h.simulated() {
		h.log = append(h.log, change{undo: undo})
	}
}

func (h *History) unbear(top *node) *grave {
	g := dig(top)
	top.destroy()
	for _, n := range g.nodes {
		n.flags |= nodeUnborn
	}
	for _, s := range g.systems {
		s.flags |= unborn
	}
	h.absence.unborn = append(h.absence.unborn, g)
	return g
}

// placeFor returns the record for a new system of n, and the flags that it starts with. Call born when the system is built.
func (h *History) placeFor(n *node, kind *Kind) (s *System, flags systemFlags, born func()) {
	a, key, st := h.absence, systemKey{n, kind}, &h.world.storage.stores[kind.index]
	if !n.is(nodeRewinds) {
		s = st.allocate()
		if a != nil {
			flags, a.newborn = bornAway, append(a.newborn, s)
		}
		return s, flags, nil
	}
	if a != nil && len(a.places[key]) > 0 {
		s = takeLast(a.places, key)
		born = h.reuse(s)
	} else {
		s = st.allocate()
	}
	s.chunk.rewinding = true
	h.note(func() {
		g := &grave{}
		g.add(s)
		s.remove()
		s.flags |= unborn
		n.births--
		h.absence.unborn, h.absence.places[key] = append(h.absence.unborn, g), append(h.absence.places[key], s)
	})
	return s, rewinds, born
}

// reuse empties the place of an unborn system. The result gives its successor its local fields, and the local handlers of its actions.
func (h *History) reuse(s *System) (born func()) {
	kind, local := s.kind(), h.kinds[s.kind().index].local
	var old place
	if !local.IsEmpty() {
		old = kind.ops.newSlab(1).element(0)
		local.Copy(old.p, s.at().p)
	}
	listeners := make([]*handlers, len(kind.Actions))
	for i := range listeners {
		listeners[i] = s.source(i).handlers
	}
	s.wipe()
	return func() {
		local.Copy(s.at().p, old.p)
		for i := range listeners {
			s.source(i).handlers = listeners[i]
		}
	}
}

// keep notes a local entity that has been born again. What the tick writes to its systems the second time is taken back.
func (a *absence) keep(n *node) {
	n.flags |= nodeKept
	k := keptEntity{node: n}
	for s := n.systems; s != nil; s = s.next {
		k.systems = append(k.systems, s)
		n.world.history.kinds[s.kind().index].memory.Save(s.at().p, 1, &k.tape)
	}
	a.kept = append(a.kept, k)
}

type keptEntity struct {
	*node
	systems []*System
	tape    shape.Tape
}

// isKept reports whether n is a local entity that has been born again, and so has its systems and their connections already.
func (n *node) isKept() bool { return HasRollback && n.is(nodeKept) }

// firstOf returns n's first system of a kind, or nil.
func (n *node) firstOf(kind *Kind) *System {
	s := n.systems
	for s != nil && s.kind() != kind {
		s = s.next
	}
	return s
}

// endBirths comes when the world has caught up. What has not been born again ends for good, and so does an effect that was over already.
func (h *History) endBirths(a *absence) {
	for _, k := range a.kept {
		k.flags &^= nodeKept
		for _, s := range k.systems {
			h.kinds[s.kind().index].memory.Load(s.at().p, 1, &k.tape)
		}
	}
	for _, n := range a.repeats {
		if !n.is(dying) {
			n.destroy()
		}
	}
	for _, g := range slices.Backward(a.unborn) {
		for _, n := range g.nodes {
			if n.is(nodeUnborn) {
				h.letGo([]*node{n.node}, nil)
			}
		}
		for _, s := range g.systems {
			if s.is(unborn) {
				h.letGo(nil, []*System{s.System})
			}
		}
	}
}
