package engine

import "slices"

// Every change to the tree touches the links that it may concern, and then calls rebind. So between two changes,
// each system's bound flag and slots are exact.

// touch has l's candidate looked for again.
func (l *Link) touch() {
	l.flags |= stale
	l.reconsider()
}

// reconsider has l's slot brought up to date.
func (l *Link) reconsider() {
	if !l.is(dirty) {
		l.flags |= dirty
		w := l.owner.store.world
		w.dirty = append(w.dirty, l)
	}
}

// review has it worked out again whether s is bound.
func (s *System) review() {
	if s.is(reviewed) {
		return
	}
	s.flags |= reviewed
	if s.is(bound) {
		s.flags |= wasBound
	}
	w := s.store.world
	w.reviewing = append(w.reviewing, s)
}

// touchAll has the next rebind look at everything about the new s.
func (s *System) touchAll() {
	s.eachLink((*Link).touch)
	s.review()
}

// bindAlone is rebind for the usual spawn, at a fraction of its cost: a new entity whose systems have no references, and find
// all that they need on it or on bound systems above it. For any other it reports false, and has changed only candidates.
func (n *node) bindAlone() bool {
	for s := n.systems; s != nil; s = s.next {
		links := s.links()
		for i := range links {
			l := &links[i]
			switch l.kind {
			case Sibling:
				l.target = s.nearestSibling(l.Field())
				if l.target == nil {
					return false
				}
				l.flags = found
			case OptionalAncestor:
				l.target = l.resolveAncestor(l.Field())
				if l.target != nil {
					l.flags = found
					if !l.target.is(bound) {
						return false
					}
				}
			default:
				if l.kind.IsReference() {
					return false
				}
				l.resolve()
				if t := l.target; l.kind.IsRequired() && !l.is(found) || t != nil && t.node != n && !t.is(bound) {
					return false
				}
			}
		}
	}
	w := n.world
	for s := n.systems; s != nil; s = s.next {
		links := s.links()
		for i := range links {
			if l := &links[i]; l.target != nil {
				l.flags = found | met
				l.write(l.target)
			} else if l.is(found) {
				l.flags = found | met
				l.show()
			}
		}
		if !s.is(pending) {
			w.pending = append(w.pending, s)
			w.pendingHooks |= s.store.hooks
		}
		s.flags = s.flags&^newborn | bound | pending
	}
	return true
}

// touchLinks touches the links of n's systems that are of those kinds, and if asked the references that wait for an entity.
func (n *node) touchLinks(kinds linkKinds, waiting bool) {
	for s := n.systems; s != nil; s = s.next {
		links := s.links()
		for i := range links {
			l := &links[i]
			if l.kind.in(kinds) {
				l.touch()
			} else if waiting && l.kind.IsReference() {
				l.touchIfWaiting()
			}
		}
	}
}

func (l *Link) touchIfWaiting() {
	if l.watch != nil && l.watch.node == nil && l.watch.address != nil {
		l.touch()
	}
	members := l.members()
	for i := range members {
		members[i].touchIfWaiting()
	}
}

// touchSeekers touches the links of those kinds that could choose a system just added to n.
func (n *node) touchSeekers(kinds linkKinds) {
	n.touchLinks(kinds&localLinks, false)
	if kinds&referenceLinks != 0 {
		for r := n.referrers; r != nil; r = r.next {
			if r.link.kind.in(kinds) {
				r.link.touch()
			}
		}
	}
	if kinds&ancestorLinks != 0 {
		for d := n.following(n); d != nil; d = d.following(n) {
			d.touchLinks(kinds&ancestorLinks, false)
		}
	}
}

// dependants yields the links whose candidate is s.
func (s *System) dependants(yield func(*Link) bool) {
	wantedBy := s.kind().wantedBy
	if wantedBy&localLinks != 0 {
		for other := s.node.systems; other != nil; other = other.next {
			links := other.links()
			for i := range links {
				if l := &links[i]; l.target == s && l.kind.in(localLinks) && !yield(l) {
					return
				}
			}
		}
	}
	if wantedBy&^localLinks != 0 {
		for r := s.node.referrers; r != nil; r = r.next {
			if r.link.target == s && !yield(r.link) {
				return
			}
		}
	}
}

func (s *System) touchDependants() {
	for l := range s.dependants {
		l.touch()
	}
}

// lacks reports whether a required link of s fails the test.
func (s *System) lacks(test func(*Link) bool) bool {
	links := s.links()
	for i := range links {
		if l := &links[i]; l.kind.IsRequired() && !test(l) {
			return true
		}
	}
	return false
}

// rebind works out which systems are bound after a change. A ring counts, so it first assumes that every system with all
// its candidates is bound, and then takes back what does not hold.
func (w *World) rebind() {
	if len(w.dirty)+len(w.reviewing) > 0 {
		w.rebindChanged()
	}
}

func (w *World) rebindChanged() {
	for _, l := range w.dirty {
		if l.is(stale) && !l.owner.is(dead) {
			l.resolve()
			l.owner.review()
		}
	}
	w.assumeBound()
	w.retractUnsupported()
	for i := 0; i < len(w.dirty); i++ { //nolint:intrange // A member adds its list.
		w.dirty[i].publish()
	}
	w.dirty = w.dirty[:0]
	for _, s := range w.reviewing {
		if !s.is(bound) {
			s.halt()
		}
		if !s.is(running) {
			s.queue()
		}
		s.flags &^= reviewed | wasBound | newborn
	}
	w.reviewing = w.reviewing[:0]
}

func (w *World) assumeBound() {
	for i := 0; i < len(w.reviewing); i++ { //nolint:intrange // The queue grows.
		s := w.reviewing[i]
		if s.is(bound|dead) || s.lacks(func(l *Link) bool { return l.is(found) }) {
			continue
		}
		s.flags |= bound
		if s.is(newborn) {
			continue // whatever has just chosen it is under review already
		}
		for l := range s.dependants {
			l.reconsider()
			l.owner.review()
		}
	}
}

func (w *World) retractUnsupported() {
	work := w.scratch.systems[:0]
	for _, next := range w.reviewing {
		for work = append(work, next); len(work) > 0; {
			s := work[len(work)-1]
			work = work[:len(work)-1]
			if !s.is(bound) || !s.lacks((*Link).holds) {
				continue
			}
			s.review()
			s.flags &^= bound
			for l := range s.dependants {
				l.reconsider()
				if l.kind.IsRequired() {
					work = append(work, l.owner)
				}
			}
		}
	}
	w.scratch.systems = work
}

// publish writes a changed target into the slot, and stops the owner so that it starts again with the new one.
func (l *Link) publish() {
	holds := l.holds()
	changed := holds != l.is(met) || holds && l.is(retargeted)
	l.flags &^= dirty | stale | retargeted
	if l.owner.is(dead) {
		return
	}
	l.set(met, holds)
	switch {
	case l.is(member):
		l.owner.links()[l.index].reconsider()
	case (l.isHead() && l.relist() || changed) && !l.owner.is(ending):
		if w := l.owner.store.world; !holds && l.kind.IsRequired() && w.Current() != nil {
			w.lingering = append(w.lingering, l) // A hook of the owner may be under way, and checks nothing.
		} else {
			l.show()
		}
		l.owner.halt()
	}
}

// endLingering empties the slots that have kept a lost target to the end of the pass.
func (w *World) endLingering() {
	for _, l := range w.lingering {
		if !l.owner.is(dead) {
			l.show()
		}
	}
	w.lingering = w.lingering[:0]
}

// relist gathers the members that hold, and reports whether they differ from those shown.
func (l *Link) relist() bool {
	list := l.watch.list
	var targets []*System
	for i := range list.members {
		if m := &list.members[i]; m.holds() {
			targets = append(targets, m.target)
		}
	}
	if slices.Equal(targets, list.shown) {
		return false
	}
	list.shown = targets
	return true
}
