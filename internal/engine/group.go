package engine

import (
	"slices"
	"sort"
	"unicode/utf8"
)

// group keeps its members in tree order, but only from the first read after they join: a group that nobody reads costs no sorting.
//
// These hold:
//   - Each member is in sorted, or else at least once in joined.
//   - sorted holds only members. One that leaves, dies or is about to move is taken out at once.
//   - What a reader was given never changes: while there is one, a change copies the block that it touches.
type group struct {
	sorted  blocks[Entity]
	joined  []Entity // some may have left since
	live    int
	readers int
	lent    bool // the slice of blocks itself is a reader's
}

func compareEntities(a, b Entity) int { return compareNodes(a.node, b.node) }

func (w *World) joinGroup(n *node, name string) {
	g := w.index.groups[name]
	if g == nil {
		g = &group{}
		w.index.groups[name] = g
	}
	g.live++
	g.enqueue(n, name)
}

func (g *group) enqueue(n *node, name string) {
	g.joined = append(g.joined, n.handle())
	if len(g.joined) > 2*g.live+16 {
		g.tidyJoined(name)
	}
}

func (w *World) leaveGroup(n *node, name string) {
	g := w.index.groups[name]
	g.live--
	if g.live == 0 {
		delete(w.index.groups, name)
		return
	}
	g.takeOut(n)
}

// unsortInGroups has the members in n's subtree, which is about to move, find their new places at the next read.
func (n *node) unsortInGroups() {
	groups := n.world.index.groups
	for d := n; d != nil && len(groups) > 0; d = d.following(n) {
		for _, name := range d.handle().Groups() {
			if g := groups[name]; g.takeOut(d) {
				g.enqueue(d, name)
			}
		}
	}
}

// search returns where n is in sorted, or would be.
func (g *group) search(n *node) (block, at int, found bool) {
	if len(g.sorted) == 0 {
		return 0, 0, false
	}
	block = sort.Search(len(g.sorted)-1, func(i int) bool { return compareNodes(g.sorted[i+1][0].node, n) > 0 })
	at, found = slices.BinarySearchFunc(g.sorted[block], n.handle(), compareEntities)
	return block, at, found
}

// own makes a block safe to change.
func (g *group) own(block int) {
	if g.readers == 0 || len(g.sorted) == 0 {
		return
	}
	if g.lent {
		g.sorted, g.lent = slices.Clone(g.sorted), false
	}
	g.sorted[block] = slices.Clone(g.sorted[block])
}

// takeOut reports whether n was in sorted.
func (g *group) takeOut(n *node) bool {
	block, at, found := g.search(n)
	if found {
		g.own(block)
		g.sorted.delete(block, at)
	}
	return found
}

// tidyJoined leaves each member in joined once, in tree order.
func (g *group) tidyJoined(name string) {
	g.joined = slices.DeleteFunc(g.joined, func(e Entity) bool { return !e.Alive() || !e.InGroup(name) })
	slices.SortFunc(g.joined, compareEntities)
	g.joined = slices.Compact(g.joined)
}

// sortJoined empties joined into sorted.
func (g *group) sortJoined(name string) {
	g.tidyJoined(name)
	if len(g.sorted) == 0 {
		g.sorted, g.joined = inBlocks(g.joined), nil
		return
	}
	for _, e := range g.joined {
		block, at, _ := g.search(e.node)
		g.own(block)
		g.sorted.insert(block, at, e)
	}
	g.joined = g.joined[:0]
}

// EachInGroup yields the living members of a group in tree order. Those that join meanwhile are not visited.
func (w *World) EachInGroup(name string, yield func(Entity) bool) {
	name = validText(name)
	g := w.index.groups[name]
	if g == nil {
		return
	}
	members := w.openGroup(g, name)
	defer w.closeGroup(g)
	for _, block := range members {
		for _, e := range block {
			if e.Alive() && e.InGroup(name) && !yield(e) {
				return
			}
		}
	}
}

func (w *World) openGroup(g *group, name string) blocks[Entity] {
	defer w.unlockCaches(w.lockCaches())
	if len(g.joined) > 0 {
		g.sortJoined(name)
	}
	g.readers++
	g.lent = true
	return g.sorted
}

func (w *World) closeGroup(g *group) {
	defer w.unlockCaches(w.lockCaches())
	g.readers--
}

// Groups returns the names of e's groups. The slice is read-only.
func (e Entity) Groups() []string {
	if n := e.readable(); n != nil && n.extra != nil {
		return n.extra.groups
	}
	return nil
}

// InGroup reports whether e is in a group.
func (e Entity) InGroup(name string) bool {
	groups := e.Groups()
	return slices.Contains(groups, name) || len(groups) > 0 && !utf8.ValidString(name) && slices.Contains(groups, validText(name))
}

// SetInGroup puts e into a group or takes it out.
func (e Entity) SetInGroup(name string, member bool) {
	n := e.changeable("a change of group")
	name = validText(name)
	if n == nil || member == e.InGroup(name) {
		return
	}
	if h := n.world.past(); h.logs(n) {
		h.noteGroup(n, name, member)
	}
	x := n.more()
	if member {
		x.groups = append(slices.Clip(x.groups), name)
		n.world.joinGroup(n, name)
		return
	}
	x.groups = slices.DeleteFunc(slices.Clone(x.groups), func(g string) bool { return g == name })
	n.world.leaveGroup(n, name)
}
