package engine

// Binding keeps each validation's slot pointing at its target, so that a tick never looks anything up.
//
// The idea: a link finds a candidate from the shape of the tree alone (see resolve). A system is bound if each of its required
// links has a candidate that is bound too. Every change to the tree touches just the links that it may concern, and then
// calls rebind, which resolves those again and spreads the result to the systems that depend on them.
//
// Between two changes these hold:
//   - Each system's bound flag is exact, and a system that is not bound does not run.
//   - Each slot holds its candidate if that is bound, and is otherwise empty. The one exception is a required target that is
//     lost while a hook runs: it stays in its slot until the pass ends, so that the hook needs no check.
//   - A list whose owner does not run is gathered only when it is read, when the owner starts or when the pass ends.
//   - A link that reaches another entity stands in exactly one list, which the change that could affect it wakes.
//   - The binder's queues are empty, but for lostTargets and outdatedLists.

// binder holds the work of the next rebind.
type binder struct {
	dirty         []*Link   // their slots may be out of date
	reviewing     []*System // they may have become bound or unbound
	lostTargets   []*Link   // their slots are emptied when the pass ends
	outdatedLists []*Link   // they are gathered when the pass ends
	work          []*System // spare room for retractUnsupported
	freeWatches   []*watch
}

// touch has l's candidate looked for again.
func (l *Link) touch() {
	l.flags |= stale
	l.reconsider()
}

// reconsider has l's slot brought up to date.
func (l *Link) reconsider() {
	if l.is(dirty) {
		return
	}
	l.flags |= dirty
	if w := l.owner.chunk.world; l.owner.isHeld() {
		l.flags |= stale
		w.history.absence.links = append(w.history.absence.links, l)
	} else {
		w.binder.dirty = append(w.binder.dirty, l)
	}
}

// review has it worked out again whether s is bound.
func (s *System) review() {
	if s.is(reviewed) {
		return
	}
	if s.isHeld() {
		s.queue()
		return
	}
	s.flags |= reviewed
	if s.is(bound) {
		s.flags |= wasBound
	}
	w := s.chunk.world
	w.binder.reviewing = append(w.binder.reviewing, s)
}

// touchAll has the next rebind look at everything about the new s.
func (s *System) touchAll() {
	s.eachLink((*Link).touch)
	s.review()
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

// touchLinksThatWant touches the links of those kinds that could choose a system just added to n.
func (n *node) touchLinksThatWant(kinds linkKinds) {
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
	if len(w.binder.dirty)+len(w.binder.reviewing) > 0 {
		w.binder.rebindChanged()
	}
}

func (b *binder) rebindChanged() {
	for _, l := range b.dirty {
		if l.is(stale) && !l.owner.is(dead) {
			l.resolve()
			l.owner.review()
		}
	}
	b.assumeBound()
	b.retractUnsupported()
	for i := 0; i < len(b.dirty); i++ { //nolint:intrange // A member adds its list.
		b.dirty[i].publish()
	}
	b.dirty = b.dirty[:0]
	for _, s := range b.reviewing {
		if !s.is(bound) {
			s.halt()
		}
		if !s.is(running) {
			s.queue()
		}
		s.flags &^= reviewed | wasBound | newborn
	}
	b.reviewing = b.reviewing[:0]
}

const lookAhead = 4

func (b *binder) assumeBound() {
	spread := 0
	for i := 0; i < len(b.reviewing); i++ { //nolint:intrange // The queue grows.
		s := b.reviewing[i]
		if s.is(bound|dead) || s.lacks(func(l *Link) bool { return l.is(found) }) {
			continue
		}
		if s.is(newborn) {
			s.flags |= bound
			continue // whatever has just chosen it is under review already
		}
		// Looking ahead saves assuming, and then taking back, a long line that waits on s. It looks further each time
		// that the line has doubled, so it never costs much more than the assuming does.
		spread++
		steps := lookAhead
		if spread&(spread-1) == 0 {
			steps *= spread
		}
		if s.waitsForMissing(steps) {
			continue
		}
		s.flags |= bound
		for l := range s.dependants {
			l.reconsider()
			l.owner.review()
		}
	}
}

// waitsForMissing reports whether, within so many steps, one chain of required links leads from s to a system that lacks a
// candidate. Then s cannot be bound. False proves nothing.
func (s *System) waitsForMissing(steps int) bool {
	for ; s != nil && steps > 0; steps-- {
		var next *System
		links := s.links()
		for i := range links {
			switch l := &links[i]; {
			case !l.kind.IsRequired():
			case !l.is(found):
				return true
			case next == nil && l.target != nil && !l.target.boundBeforeReview():
				next = l.target
			}
		}
		s = next
	}
	return false
}

func (s *System) boundBeforeReview() bool { return s.is(wasBound) || s.flags&(bound|reviewed) == bound }

func (b *binder) retractUnsupported() {
	work := b.work[:0]
	for _, next := range b.reviewing {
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
				if l.kind.IsRequired() && !l.owner.isHeld() {
					work = append(work, l.owner)
				}
			}
		}
	}
	b.work = work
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
	case l.isHead() && !l.owner.is(running):
		l.outdate()
	case (l.isHead() && l.relist((*Link).holds) || changed) && !l.owner.is(ending):
		if w := l.owner.chunk.world; !holds && l.kind.IsRequired() && w.Current() != nil {
			w.binder.lostTargets = append(w.binder.lostTargets, l) // A hook of the owner may be under way, and checks nothing.
		} else {
			l.show()
		}
		l.owner.halt()
	}
}

// emptyLostTargets empties the slots that have kept a lost target to the end of the pass.
func (b *binder) emptyLostTargets() {
	for _, l := range b.lostTargets {
		if !l.owner.is(dead) {
			l.show()
		}
	}
	b.lostTargets = b.lostTargets[:0]
}
