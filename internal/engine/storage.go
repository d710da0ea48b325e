package engine

import "slices"

// storage holds a world's memory: a store for each kind of system, the nodes, and what has died and waits to be reused.
//
// What dies in one tick is reused from the next on, and only once its last hooks have run. Until then, pointers to it are good.
type storage struct {
	stores        []store // by Kind.index
	dataObservers []func(*System)

	nodeSlab  []node
	freeNodes []*node
	recipes   recipes
	lastName  *string    // see node.keep
	building  []*node    // spare room for Instantiate
	newChild  PlanEntity // spare room for NewChild

	sharedEntities, localEntities int  // see population
	overflowed                    bool // see Overflow

	deadNodes   []*node
	deadSystems []*System
	disposed    struct{ nodes, systems int } // how many of those have had their last hooks
}

// nodesPerSlab fills the allocator's largest class, of 32 KiB.
const nodesPerSlab = 256

func (w *World) allocateNode() *node {
	if last := len(w.storage.freeNodes) - 1; last >= 0 {
		n := w.storage.freeNodes[last]
		w.storage.freeNodes = w.storage.freeNodes[:last]
		return n
	}
	if len(w.storage.nodeSlab) == 0 {
		w.storage.nodeSlab = make([]node, nodesPerSlab)
	}
	n := &w.storage.nodeSlab[0]
	w.storage.nodeSlab, n.world = w.storage.nodeSlab[1:], w
	return n
}

// recycle frees what was disposed before this tick. Until now, pointers to it were good.
func (w *World) recycle() {
	if w.storage.disposed.nodes+w.storage.disposed.systems == 0 {
		return
	}
	if w.storage.disposed.nodes < len(w.storage.deadNodes) || w.storage.disposed.systems < len(w.storage.deadSystems) {
		w.Settle() // those that died since may point to these, and are owed their hooks
	}
	w.settler.invalid = slices.DeleteFunc(w.settler.invalid, func(s *System) bool { return s.is(dead) })
	if h := w.past(); h != nil {
		h.retire()
		if h.absence != nil { // Local systems may still point to these.
			return
		}
		h.quiet = true
		defer func() { h.quiet = false }()
	}
	for _, s := range w.storage.deadSystems {
		s.recycle()
	}
	for _, n := range w.storage.deadNodes {
		n.recycle()
	}
	w.storage.deadNodes, w.storage.deadSystems = w.storage.deadNodes[:0], w.storage.deadSystems[:0]
	w.storage.disposed.nodes, w.storage.disposed.systems = 0, 0
}
