package engine

import "slices"

// group lists its members lazily: leaving costs nothing, and the list is cleaned and sorted when it is read or half stale.
type group struct {
	members []Entity
	live    int
	sorted  bool
	moves   uint64 // schedule.moves when it was sorted
	readers int
}

func (w *World) joinGroup(n *node, name string) {
	g := w.index.groups[name]
	if g == nil {
		g = &group{}
		w.index.groups[name] = g
	}
	g.members, g.sorted = append(g.members, n.handle()), false
	g.live++
	if len(g.members) > 2*g.live+16 {
		w.refreshGroup(g, name)
	}
}

func (w *World) leaveGroup(name string) {
	g := w.index.groups[name]
	g.live--
	if g.live == 0 {
		delete(w.index.groups, name)
	}
}

func (w *World) refreshGroup(g *group, name string) {
	if g.readers > 0 {
		g.members = slices.Clone(g.members)
	}
	g.members = slices.DeleteFunc(g.members, func(e Entity) bool { return !e.Alive() || !e.InGroup(name) })
	slices.SortFunc(g.members, func(a, b Entity) int { return compareNodes(a.node, b.node) })
	g.members, g.sorted, g.moves = slices.Compact(g.members), true, w.schedule.moves
}

// EachInGroup yields the living members of a group in tree order. Those that join meanwhile are not visited.
func (w *World) EachInGroup(name string, yield func(Entity) bool) {
	g := w.index.groups[name]
	if g == nil {
		return
	}
	members := w.openGroup(g, name)
	defer w.closeGroup(g)
	for _, e := range members {
		if e.Alive() && e.InGroup(name) && !yield(e) {
			return
		}
	}
}

func (w *World) openGroup(g *group, name string) []Entity {
	defer w.unlockCaches(w.lockCaches())
	if !g.sorted || g.moves != w.schedule.moves || len(g.members) > 2*g.live {
		w.refreshGroup(g, name)
	}
	g.readers++
	return g.members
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
func (e Entity) InGroup(name string) bool { return slices.Contains(e.Groups(), name) }

// SetInGroup puts e into a group or takes it out.
func (e Entity) SetInGroup(name string, member bool) {
	n := e.changeable("a change of group")
	if n == nil || member == e.InGroup(name) {
		return
	}
	x := n.more()
	if member {
		x.groups = append(slices.Clip(x.groups), name)
		n.world.joinGroup(n, name)
		return
	}
	x.groups = slices.DeleteFunc(slices.Clone(x.groups), func(g string) bool { return g == name })
	n.world.leaveGroup(name)
}
