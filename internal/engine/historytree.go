package engine

import (
	"cmp"
	"slices"
)

// This file logs the changes of an entity that lives on. Each function is called before its change.

// spot is where an entity was, and under what name.
type spot struct {
	parent       Entity
	before       Entity // the sibling right before it
	sharedBefore *node  // the nearest of those that go back
	seq          uint64

	name    *string
	suffix  serial
	spelled bool
}

func (n *node) siblingBefore() *node {
	if n == n.parent.first {
		return nil
	}
	return n.prev
}

// sharedBefore passes over the siblings that do not go back, and over one more.
func (n *node) sharedBefore(but *node) *node {
	c := n.siblingBefore()
	for c != nil && (!c.is(nodeRewinds) || c == but) {
		c = c.siblingBefore()
	}
	return c
}

func (n *node) spot() spot {
	at := spot{parent: n.parent.handle(), seq: n.order(), name: n.nameAt, suffix: n.suffix, spelled: n.is(suffixSpelled)}
	if n.is(nodeRewinds) {
		at.before, at.sharedBefore = n.siblingBefore().handle(), n.sharedBefore(nil)
	}
	return at
}

// after returns the sibling that n is to follow, or nil. Local ones may have come, gone or moved since.
func (at *spot) after(n *node) *node {
	p := at.parent.node
	if n.is(nodeRewinds) {
		if b := at.before.live(); b != nil && b.parent == p && !b.is(nodeRewinds) && b.sharedBefore(n) == at.sharedBefore {
			return b
		}
		return at.sharedBefore
	}
	if p.first == nil {
		return nil
	}
	c := p.first.prev
	for c != nil && c.order() > at.seq {
		c = c.siblingBefore()
	}
	return c
}

// takeSpot puts the detached n back.
func (n *node) takeSpot(at *spot) {
	p := at.parent.node
	n.parent = p
	n.inherit()
	n.takeOldName(at)
	p.closeLineup()
	after, next := at.after(n), p.first
	if after != nil {
		next = after.next
	}
	if (after == nil || after.seq < at.seq) && (next == nil || at.seq < next.seq) {
		n.seq = at.seq
		n.insertBefore(next)
		return
	}
	n.attach(p)
	if next != nil {
		n.moveTo(next)
	}
}

func (n *node) takeOldName(at *spot) {
	n.nameAt, n.suffix = nil, 0
	if at.suffix == 0 {
		n.takeName(*at.name, 0)
		return
	}
	n.nameAt, n.suffix = at.name, at.suffix
	n.set(suffixSpelled, at.spelled)
	if x := n.parent.extra; x != nil && x.bySuffix != nil {
		x.bySuffix[n.suffix] = n
	}
	n.announce()
}

func (h *History) noteName(n *node) {
	at := n.spot()
	h.note(func() {
		n.dropName()
		n.takeOldName(&at)
		for d := n; d != nil; d = d.following(n) {
			d.wakePaths()
		}
	})
}

func (h *History) noteFlags(n *node) {
	const own = disabled | paused | pausedLocally | childrenInactive
	flags, awake := n.flags&own, n.extra != nil && n.extra.awake
	h.note(func() {
		n.flags = n.flags&^own | flags
		if n.extra != nil {
			n.extra.awake = awake
		}
		n.refreshSubtree()
	})
}

func (h *History) noteIndex(n *node) {
	at := n.spot()
	h.note(func() {
		other := at.after(n)
		switch {
		case other == nil:
			other = n.parent.first
		case other.order() < n.order():
			other = other.next
		}
		if other != n {
			n.unsortInGroups()
			n.moveTo(other)
			n.noteMove()
		}
	})
}

func (h *History) noteParent(n, newParent *node) {
	if newParent.is(local) {
		h.strays, h.crossed = true, true
	}
	at, wasRoot := n.spot(), n.is(localRoot)
	var homes []Entity
	if n.extra != nil {
		homes = n.extra.homes
	}
	h.note(func() {
		n.dropName()
		n.unsortInGroups()
		n.count(-1)
		n.detach()
		n.set(localRoot, wasRoot)
		if n.extra != nil {
			n.extra.homes = homes
		}
		inherited := n.flags & inheritedFlags
		n.takeSpot(&at)
		n.flags = n.flags&^inheritedFlags | inherited // so that refresh sees the change
		n.arrive()
		n.count(1)
	})
}

// count adds n's subtree to the populations, or takes it from them.
func (n *node) count(each int) {
	for d := n; d != nil; d = d.following(n) {
		*n.world.population(d.is(local)) += each
	}
}

// heldAlias is an entity's place among the holders of its alias.
type heldAlias struct {
	name string
	seq  uint64
}

func (n *node) heldAlias() heldAlias {
	if n.extra == nil {
		return heldAlias{}
	}
	return heldAlias{n.extra.alias, n.extra.aliasSeq}
}

// takeOldAlias is for an n that holds none.
func (n *node) takeOldAlias(old heldAlias) {
	if old.name == "" {
		return
	}
	n.world.holdAlias(n, old.name)
	n.extra.aliasSeq = old.seq
	slices.SortFunc(n.world.index.aliases[old.name].holders, func(a, b *node) int { return cmp.Compare(a.extra.aliasSeq, b.extra.aliasSeq) })
}

func (h *History) noteAlias(n *node) {
	old := n.heldAlias()
	h.note(func() {
		n.world.dropAlias(n)
		n.takeOldAlias(old)
	})
}

func (h *History) noteGroup(n *node, name string, joins bool) {
	groups := n.handle().Groups()
	h.note(func() {
		n.extra.groups = groups
		if joins {
			n.world.leaveGroup(n, name)
		} else {
			n.world.joinGroup(n, name)
		}
	})
}
