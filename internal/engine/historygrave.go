package engine

import "slices"

// What a tick ends is pinned: it dies as ever, but keeps its memory until the tick is confirmed. A local system among it gets its
// OnStop at once and its OnDispose only then, since it may yet live on.

// grave is what it takes to bring back a subtree, or a system with its nested ones.
type grave struct {
	top     *node // nil for a system
	spot    spot
	nodes   []buriedNode // in tree order
	systems []buriedSystem
}

type buriedNode struct {
	*node
	alias heldAlias
}

type buriedSystem struct {
	*System
	wasBound bool
	aims     []aim
}

// dig pins a subtree that is about to be destroyed.
func dig(top *node) *grave {
	g := &grave{top: top, spot: top.spot()}
	for n := top; n != nil; n = n.following(top) {
		n.flags |= nodePinned
		g.nodes = append(g.nodes, buriedNode{n, n.heldAlias()})
		for s := n.systems; s != nil; s = s.next {
			g.add(s)
		}
	}
	return g
}

func (g *grave) add(s *System) {
	s.flags |= pinned
	buried := buriedSystem{System: s, wasBound: s.is(bound)}
	s.eachLink(func(l *Link) {
		if l.kind.IsReference() {
			buried.aims = append(buried.aims, l.aimNow())
		}
	})
	g.systems = append(g.systems, buried)
}

// noteEnd logs a death. One of something local is logged if the tick has caused it.
func (h *History) noteEnd(n *node, dig func() (undo func())) {
	switch {
	case h.quiet:
	case n.is(nodeRewinds):
		h.note(dig())
	case h.simulated() || h.strays:
		h.log = append(h.log, change{undo: dig()})
	}
}

func (h *History) noteDestroy(n *node) {
	h.noteEnd(n, func() func() {
		g := dig(n)
		return func() { h.exhume(g) }
	})
}

func (h *History) noteRemove(s *System) {
	h.noteEnd(s.node, func() func() {
		g, entity := &grave{}, s.node.handle()
		for gone := s; gone == s || s.encloses(gone); gone = gone.next {
			g.add(gone)
		}
		enclosing := s.enclosing()
		return func() {
			if entity.Alive() && (enclosing == nil || enclosing.Alive() && enclosing.node == entity.node) {
				h.putBackSystems(g)
			}
		}
	})
}

func (h *History) putBackSystems(g *grave) {
	first := g.systems[0].System
	at := &first.node.systems
	for *at != nil && compareSystems(*at, first) < 0 {
		at = &(*at).next
	}
	for _, s := range g.systems {
		s.next, *at = *at, s.System
		at = &s.next
	}
	h.reviveSystems(g)
	for _, s := range g.systems {
		s.node.touchLinksThatWant(s.kind().wantedBy)
	}
}

// exhume brings a subtree back, unless it is local and its parent has gone for good. The caller rebinds.
func (h *History) exhume(g *grave) bool {
	if !g.spot.parent.Alive() {
		return false
	}
	w := h.world
	for _, n := range g.nodes {
		n.flags &^= dying | nodePinned | nodeUnborn
	}
	g.top.takeSpot(&g.spot)
	for _, n := range g.nodes {
		n.inherit()
		*w.population(n.is(local))++
		w.registerID(n.node)
		n.takeOldAlias(n.alias)
		for _, group := range n.handle().Groups() {
			w.joinGroup(n.node, group)
		}
	}
	h.reviveSystems(g)
	return true
}

func (h *History) reviveSystems(g *grave) {
	for _, s := range g.systems {
		s.flags &^= dead | pinned | unborn
		if s.wasBound {
			s.flags |= bound
		}
		for i := range s.aims {
			s.aims[i].restore()
		}
		s.touchAll()
		h.absence.revived = append(h.absence.revived, s.System)
	}
}

// dropRevived follows the undoing. It takes what lives again, and what is not yet born, off the lists of the dead.
func (h *History) dropRevived() {
	st := &h.world.storage
	st.deadNodes = slices.DeleteFunc(st.deadNodes, func(n *node) bool { return n.flags&(dying|nodeUnborn) != dying })
	st.deadSystems = slices.DeleteFunc(st.deadSystems, func(s *System) bool { return s.flags&(dead|unborn) != dead })
	st.disposed.nodes, st.disposed.systems = len(st.deadNodes), len(st.deadSystems)
	for _, s := range h.absence.revived {
		if s.goesBack() {
			s.eachLink((*Link).show) // Its OnStop has had other targets in the slots.
		}
	}
}

// retire takes the pinned off the lists of the dead, when a world without a history would reuse them. Their handles end as if it had.
func (h *History) retire() {
	st := &h.world.storage
	nodes, systems := takeIf(&st.deadNodes, func(n *node) bool { return n.is(nodePinned) }), takeIf(&st.deadSystems, func(s *System) bool { return s.is(pinned) })
	st.disposed.nodes, st.disposed.systems = len(st.deadNodes), len(st.deadSystems)
	if len(nodes)+len(systems) == 0 {
		return
	}
	for _, n := range nodes {
		n.gen++
	}
	h.log = append(h.log, change{confirm: func() { h.letGo(nodes, systems) }, undo: func() {
		for _, n := range nodes {
			n.gen--
		}
		st.deadNodes, st.deadSystems = append(st.deadNodes, nodes...), append(st.deadSystems, systems...)
	}})
}

func takeIf[T any](list *[]T, test func(T) bool) (taken []T) {
	*list = slices.DeleteFunc(*list, func(item T) bool {
		if test(item) {
			taken = append(taken, item)
		}
		return test(item)
	})
	return taken
}

// letGo makes deaths final.
func (h *History) letGo(nodes []*node, systems []*System) {
	st := &h.world.storage
	for _, n := range nodes {
		n.flags &^= nodePinned | nodeUnborn
	}
	for _, s := range systems {
		s.unpin()
	}
	st.deadNodes, st.deadSystems = append(st.deadNodes, nodes...), append(st.deadSystems, systems...)
}

func (s *System) unpin() {
	if s.disposesLate() && s.is(initialized) && s.has(hookDispose) {
		w := s.chunk.world
		w.settler.disposals = append(w.settler.disposals, s)
	}
	s.flags &^= pinned | unborn
}

// disposesLate reports whether s is a local system whose death may yet be undone.
func (s *System) disposesLate() bool { return HasRollback && s.flags&(pinned|rewinds) == pinned }

// mendDepth works out the depth of a destroyed entity, which the moves above it do not reach.
func (n *node) mendDepth() {
	if n.is(dying) {
		n.parent.mendDepth()
		n.depth = n.parent.depth + 1
	}
}
