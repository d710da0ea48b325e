package engine

import "reflect"

// Each yields the running systems that are a T in top's subtree, in tree order. One that stops meanwhile is skipped.
func Each[T any](top Entity, yield func(T) bool) {
	n := top.live()
	if n == nil {
		return
	}
	w, t := n.world, reflect.TypeFor[T]()
	if len(w.schedule.moved) > 0 {
		// The lists learn of a move when the pass ends. Until then only the tree knows the order.
		for _, s := range n.collect(w.kindsOf(t)) {
			if s.is(running) && !yield(s.Self().(T)) { //nolint:forcetypeassert // These are Ts.
				return
			}
		}
		return
	}
	l := w.listOf(t)
	at, i, endBlock, end := 0, 0, len(l.blocks), 0
	if n != w.root {
		at, i = l.search(func(s *System) bool { return compareNodes(s.node, n) >= 0 })
		endBlock, end = l.search(func(s *System) bool { return compareNodes(s.node, n) > 0 && !s.node.within(n) })
	}
	for ; at <= endBlock && at < len(l.blocks); at, i = at+1, 0 {
		b := l.blocks[at]
		for typed := typedSystems[T](w, b); i < b.known && (at < endBlock || i < end); i++ {
			if b.removed&(1<<i) == 0 && !yield(typed[i]) {
				return
			}
			if b.known < b.n { // a test has run a tick from inside the loop
				typedSystems[T](w, b)
			}
		}
	}
}

// typedSystems returns a block's systems as Ts. The block keeps them, so that a loop over it visits none of their records.
func typedSystems[T any](w *World, b *block) *[blockSize]T {
	defer w.unlockCaches(w.lockCaches())
	typed, ok := b.typed.(*[blockSize]T)
	if !ok {
		typed = new([blockSize]T)
		b.typed = typed
	}
	for ; b.known < b.n; b.known++ {
		if b.removed&(1<<b.known) == 0 {
			typed[b.known] = b.systems[b.known].Self().(T) //nolint:forcetypeassert // The list is of Ts.
		}
	}
	return typed
}

// EachStarting yields, in no promised order, the systems that are a T and are due to start when the pass ends. It may leave out
// those that were due already when it set mark, which is 0 at first.
func EachStarting[T any](w *World, mark *uint64, yield func(T) bool) {
	visit := func(s *System) bool {
		t, ok := s.Self().(T)
		return !ok || s.flags&(bound|running|dead|failed|systemDisabled|invalid) != bound || s.node.is(inactive) || s.enclosingCannotStart() || yield(t)
	}
	round, fresh := w.settler.round, w.settler.pending
	if *mark >= w.settler.pendingBefore {
		round, fresh = nil, fresh[min(*mark-w.settler.pendingBefore, uint64(len(fresh))):]
	}
	*mark = w.settler.pendingBefore + uint64(len(w.settler.pending))
	for _, s := range round {
		if !s.is(pending) && !visit(s) {
			return
		}
	}
	for _, s := range fresh {
		if !visit(s) {
			return
		}
	}
}

// enclosingCannotStart reports whether a system that encloses s is kept from starting.
func (s *System) enclosingCannotStart() bool {
	for outer := s.enclosing(); outer != nil; outer = outer.enclosing() {
		if outer.flags&(bound|failed|systemDisabled|invalid) != bound {
			return true
		}
	}
	return false
}

func (w *World) kindsOf(t reflect.Type) []bool {
	kinds := make([]bool, len(w.storage.stores))
	for i, k := range w.catalog.kinds {
		kinds[i] = reflect.PointerTo(k.System).AssignableTo(t)
	}
	return kinds
}

// collect returns the running systems of those kinds in n's subtree.
func (n *node) collect(kinds []bool) []*System {
	var found []*System
	for d := n; d != nil; d = d.following(n) {
		for s := d.systems; s != nil; s = s.next {
			if s.is(running) && kinds[s.kind().index] {
				found = append(found, s)
			}
		}
	}
	return found
}

// listOf returns the list of the running systems of a type. It is made on first use and kept up to date from then on.
func (w *World) listOf(t reflect.Type) *list {
	defer w.unlockCaches(w.lockCaches())
	if l := w.schedule.typed[t]; l != nil {
		return l
	}
	l, kinds := &list{world: w}, w.kindsOf(t)
	for i, is := range kinds {
		if is {
			w.storage.stores[i].register(l)
		}
	}
	for _, s := range w.root.collect(kinds) {
		l.insert(s)
	}
	w.schedule.typed[t] = l
	return l
}
