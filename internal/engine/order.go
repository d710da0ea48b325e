package engine

import "cmp"

// compareNodes orders two nodes of one world as the tree does: a parent before its children.
func compareNodes(a, b *node) int {
	deeper := cmp.Compare(a.depth, b.depth)
	for a.depth > b.depth {
		a = a.parent
	}
	for b.depth > a.depth {
		b = b.parent
	}
	if a == b {
		return deeper
	}
	for a.parent != b.parent {
		a, b = a.parent, b.parent
	}
	return cmp.Compare(a.order(), b.order())
}

// compareSystems orders two systems as a tick does.
func compareSystems(a, b *System) int {
	if a.node != b.node {
		if p := a.node.parent; p == b.node.parent && !p.is(linedUp) {
			return cmp.Compare(a.node.seq, b.node.seq)
		}
		return compareNodes(a.node, b.node)
	}
	if !a.is(nested) && !b.is(nested) {
		return cmp.Compare(a.birth, b.birth)
	}
	deeper := cmp.Compare(a.depth(), b.depth())
	a, b = a.enclosingAt(b.depth()), b.enclosingAt(a.depth())
	if a == b {
		return deeper
	}
	for a.enclosing() != b.enclosing() {
		a, b = a.enclosing(), b.enclosing()
	}
	return cmp.Compare(a.birth, b.birth)
}

// enclosingAt returns s, or the system that encloses it at a lesser depth.
func (s *System) enclosingAt(depth uint16) *System {
	for s.depth() > depth {
		s = s.enclosing()
	}
	return s
}

// distance counts the steps between two systems of one entity, through the entity if need be.
func distance(a, b *System) int {
	steps := 0
	for ; a != b; steps++ {
		if b == nil || a != nil && a.depth() >= b.depth() {
			a = a.enclosing()
		} else {
			b = b.enclosing()
		}
	}
	return steps
}
