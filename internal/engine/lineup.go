package engine

import (
	"slices"
	"sort"
)

// Siblings are a linked list, in which node.seq rises. A seq belongs to a place: when a child moves among its siblings, the
// same numbers are dealt out again in the new order. So finding a place, and moving to it, take a walk along the list.
//
// The idea: that is cheap enough for a short list or a few times in a pass. After that the parent gets a lineup, in which
// each costs about the logarithm of the list's length, and the numbers are dealt out once, when the pass ends.
//
// These hold:
//   - Nothing that a game can see depends on whether a parent has a lineup.
//   - While it has one, the seq of each child only names that child's block. [node.order] gives the true number.

const (
	shortWalk = 32 // a walk along so many siblings is free
	longWalks = 4  // so many longer ones are made in a pass before lineups are
)

// lineups are those of this pass.
type lineups struct {
	parents []*node
	walks   int
}

// lineup holds the children of one parent by position.
type lineup struct {
	children numbered[*node]
	blockOf  []int            // by a block's name: its index
	seqs     numbered[uint64] // rising
}

// noteLongWalk is called when a walk along n's children turns out long. It may give n a lineup.
func (n *node) noteLongWalk() {
	w := n.world
	if w.isFrozen() || n.is(dying) {
		return
	}
	w.lineups.walks++
	if w.lineups.walks <= longWalks {
		return
	}
	var children []*node
	var seqs []uint64
	for c := n.first; c != nil; c = c.next {
		children, seqs = append(children, c), append(seqs, c.seq)
	}
	l := &lineup{}
	l.children.blocks, l.seqs.blocks = inBlocks(children), inBlocks(seqs)
	l.children.recount()
	l.seqs.recount()
	for block := range l.children.blocks {
		l.name(block)
	}
	n.more().lineup = l
	n.flags |= linedUp
	w.lineups.parents = append(w.lineups.parents, n)
}

// closeLineups gives each child its true seq again.
func (w *World) closeLineups() {
	for _, p := range w.lineups.parents {
		p.closeLineup()
	}
	w.lineups.parents, w.lineups.walks = w.lineups.parents[:0], 0
}

func (n *node) closeLineup() {
	if !n.is(linedUp) {
		return
	}
	c := n.first
	for _, seqs := range n.extra.lineup.seqs.blocks {
		for _, seq := range seqs {
			c.seq, c = seq, c.next
		}
	}
	n.extra.lineup = nil
	n.flags &^= linedUp
}

// name gives a new block a name.
func (l *lineup) name(block int) {
	for _, c := range l.children.blocks[block] {
		c.seq = uint64(len(l.blockOf))
	}
	l.blockOf = append(l.blockOf, block)
}

// shift notes that the blocks from an index on have moved.
func (l *lineup) shift(from, by int) {
	for name, block := range l.blockOf {
		if block >= from {
			l.blockOf[name] += by
		}
	}
}

func (l *lineup) position(n *node) int {
	block := l.blockOf[n.seq]
	return l.children.before(block) + slices.Index(l.children.blocks[block], n)
}

func (l *lineup) insert(position int, n *node) {
	if len(l.children.blocks) == 0 {
		l.children.insert(0, n)
		l.name(0)
		return
	}
	n.seq = l.children.at(min(position, l.children.len()-1)).seq
	block, split := l.children.insert(position, n)
	if split {
		l.shift(block+1, 1)
		l.name(block + 1)
	}
}

// takeOut returns the position that n had.
func (l *lineup) takeOut(n *node) int {
	position := l.position(n)
	if l.children.delete(position) {
		l.shift(l.blockOf[n.seq]+1, -1)
	}
	return position
}

// add appends the new last child, which has its true seq.
func (l *lineup) add(n *node) {
	l.seqs.insert(l.seqs.len(), n.seq)
	l.insert(l.children.len(), n)
}

// remove takes out a child that leaves its parent, and gives it its true seq.
func (l *lineup) remove(n *node) {
	position := l.takeOut(n)
	n.seq = l.seqs.at(position)
	l.seqs.delete(position)
}

// order returns the number that rises among n's siblings, the destroyed ones included.
func (n *node) order() uint64 {
	if n.parent.is(linedUp) {
		return n.orderInLineup()
	}
	return n.seq
}

func (n *node) orderInLineup() uint64 {
	if n.prev == nil {
		return n.seq // It has been destroyed.
	}
	l := n.parent.extra.lineup
	return l.seqs.at(l.position(n))
}

// childAfter returns the first child whose order is above seq, or nil.
func (n *node) childAfter(seq uint64) *node {
	c := n.first
	for steps := 0; !n.is(linedUp); steps++ {
		if c == nil || c.seq > seq {
			return c
		}
		if steps == shortWalk {
			n.noteLongWalk()
		}
		c = c.next
	}
	l := n.extra.lineup
	position := sort.Search(l.seqs.len(), func(i int) bool { return l.seqs.at(i) > seq })
	if position == l.seqs.len() {
		return nil
	}
	return l.children.at(position)
}

// index returns n's position among its siblings.
func (n *node) index() int {
	p := n.parent
	for c, index := p.first, 0; !p.is(linedUp); c, index = c.next, index+1 {
		if c == n {
			return index
		}
		if index == shortWalk {
			p.noteLongWalk()
		}
	}
	return p.extra.lineup.position(n)
}

// childAt returns the child at a position, or the nearer end if there is none. n has children.
func (n *node) childAt(index int) *node {
	for c, at := n.first, 0; !n.is(linedUp); c, at = c.next, at+1 {
		if at >= index || c.next == nil {
			return c
		}
		if at == shortWalk {
			n.noteLongWalk()
		}
	}
	l := n.extra.lineup
	return l.children.at(min(max(index, 0), l.children.len()-1))
}

// moveTo moves n to the position of its sibling. Those in between shift by one.
func (n *node) moveTo(other *node) {
	forward, next := n.index() < other.index(), other
	if forward {
		next = other.next
	}
	switch {
	case n.parent.is(linedUp):
		l := n.parent.extra.lineup
		index := l.position(other)
		l.takeOut(n)
		l.insert(index, n)
	case forward:
		for c := n.next; c != next; c = c.next {
			n.seq, c.seq = c.seq, n.seq
		}
	default:
		for c := n; c != other; {
			c = c.prev
			n.seq, c.seq = c.seq, n.seq
		}
	}
	n.unlink()
	n.insertBefore(next)
}
