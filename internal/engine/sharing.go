package engine

import (
	"fmt"
	"slices"
)

// sharing keeps what happens on one machine alone, in local systems and in drawing, from changing what all machines share.
// It sees the tree and the random generator; a write to a system's field it cannot see.
type sharing struct {
	online, drawing bool
	warned          map[warning]bool
}

// warning is a kind of attempt to cross the line. Each is logged once.
type warning struct {
	kind *Kind
	what string
}

// GoOnline makes w one copy among several. From then on, what a local system or drawing spawns is local, their other
// changes to shared entities are ignored, and no shared system's required reference binds a local entity.
func (w *World) GoOnline() { w.online = true }

// GoAlone undoes GoOnline. The caller then replaces all that is in the world.
func (w *World) GoAlone() { w.online = false }

// Online reports whether w is one copy among several, or replays one. Nothing else keeps that fact.
func (w *World) Online() bool { return w.online }

// Drawing runs f, which draws a frame. Machines draw different numbers of those, so all code in f counts as local, and
// gets random numbers that no tick depends on.
func (w *World) Drawing(f func()) {
	defer func(before bool) { w.drawing = before }(w.drawing)
	w.drawing = true
	f()
}

// IsDrawing reports whether the code that is being run was called by [World.Drawing].
func (w *World) IsDrawing() bool { return w.drawing }

// runsOnOneMachine reports whether there are other machines, which do not run the code that is being run.
func (w *World) runsOnOneMachine() bool { return w.online && w.Caller() == ByLocal }

// refusesLocalChange reports whether the code that is being run may not change n, and if so logs why.
func (n *node) refusesLocalChange(change string) bool {
	w := n.world
	if n.is(local|temporary) || !w.runsOnOneMachine() {
		return false
	}
	if s := w.Current(); w.firstWarning(s, change) {
		w.Log(fmt.Sprintf("%s: %s on %s is ignored: online, a local system or drawing cannot change what is shared; submit a command",
			s, change, n.path()))
	}
	return true
}

func (w *World) firstWarning(s *System, what string) bool {
	c := warning{s.kind(), what}
	if w.warned[c] {
		return false
	}
	if w.warned == nil {
		w.warned = map[warning]bool{}
	}
	w.warned[c] = true
	return true
}

// passesShared reports whether moving n to the position of a sibling would take it past a shared one.
func (n *node) passesShared(other *node) bool {
	if n.parent.is(local) {
		return false
	}
	forward := n.order() < other.order()
	for c := n; c != other; {
		if forward {
			c = c.next
		} else {
			c = c.prev
		}
		if !c.is(local) {
			return true
		}
	}
	return false
}

// refusesLocal reports whether l must not bind a local entity, on which it would then depend whether a shared system runs.
func (l *Link) refusesLocal() bool {
	return l.owner.chunk.world.online && l.kind.IsRequired() && !l.owner.node.is(local)
}

// sharedInsteadOf returns what l finds where the local entity n is not, and where it waits if that is nothing.
func (l *Link) sharedInsteadOf(n *node) (*node, gap) {
	w, address := n.world, l.watch.address
	if address != nil && address.Kind() == AliasAddress {
		if holder := w.index.aliases[address.target[1:]].sharedHolder(); holder != nil {
			return holder, gap{}
		}
	}
	if key := l.Field().Key; w.firstWarning(l.owner, key) {
		w.Log(fmt.Sprintf("%s.%s does not find %s: online, a shared system cannot require what is local; make both local or both shared",
			l.owner, key, n.path()))
	}
	for n.parent.is(local) {
		n = n.parent
	}
	return nil, gap{n.parent, n.fullName()}
}

// sharedHolder returns the newest holder that is not local, or nil.
func (a *alias) sharedHolder() *node {
	for _, n := range slices.Backward(a.holders) {
		if !n.is(local) {
			return n
		}
	}
	return nil
}

// Caller says whose code is being run.
type Caller uint8

// The callers.
const (
	ByHost    Caller = iota // no system
	ByShared                // a shared system
	ByLocal                 // a system in a local subtree, or one that is drawing
	ByRestore               // a shared system's OnStart during a restore, whose effects are discarded
)

// Caller returns whose code is being run. It holds for a system that has just destroyed its own entity, too.
func (w *World) Caller() Caller {
	switch s := w.Current(); {
	case s == nil:
		return ByHost
	case s.node.is(local) || w.drawing:
		return ByLocal
	case w.restoring:
		return ByRestore
	default:
		return ByShared
	}
}
