package engine

// resolve finds the link's candidate from the shape of the tree alone. Whether the candidate is bound is rebind's question.
func (l *Link) resolve() {
	f := l.Field()
	var target *System
	switch l.kind {
	case Sibling, OptionalSibling, Parent, Child:
		target = l.findWithinEntity()
	case Ancestor, OptionalAncestor:
		target = l.resolveAncestor(f)
	case Service:
		l.set(found, l.service() != nil)
		return
	case EntityRef:
		l.set(found, l.resolveEntity() != nil)
		return
	case Ref, OptionalRef, ListRef:
		if n := l.resolveEntity(); n != nil {
			target = leastNested(f, n.systems, 0)
		}
	}
	if target != l.target {
		l.target = target
		l.flags |= retargeted
	}
	l.set(found, target != nil)
}

func (l *Link) findWithinEntity() *System {
	switch s, f := l.owner, l.Field(); l.kind {
	case Parent:
		if outer := s.enclosing(); outer != nil && f.Accepts(outer.kind()) {
			return outer
		}
		return nil
	case Child:
		return leastNested(f, s.next, s.depth()+1)
	default:
		return s.nearestSibling(f)
	}
}

func (s *System) nearestSibling(f *LinkField) *System {
	var best *System
	for other := s.node.systems; other != nil; other = other.next {
		if other != s && f.Accepts(other.kind()) && (best == nil || distance(s, other) < distance(s, best)) {
			best = other
		}
	}
	return best
}

// leastNested returns the least nested, and then first, system that f accepts, from s on while they are at least that deep.
func leastNested(f *LinkField, s *System, depth uint16) *System {
	var best *System
	for ; s != nil && s.depth() >= depth; s = s.next {
		if f.Accepts(s.kind()) && (best == nil || s.depth() < best.depth()) {
			best = s
			if s.depth() == depth {
				break
			}
		}
	}
	return best
}

func (l *Link) resolveAncestor(f *LinkField) *System {
	for n := l.owner.node.parent; n != nil; n = n.parent {
		if target := leastNested(f, n.systems, 0); target != nil {
			l.watching().enter(&n.referrers)
			return target
		}
	}
	if l.watch != nil {
		l.release()
	}
	return nil
}

// resolveEntity keeps a reference on its entity for as long as that lives. An alias is always looked up again.
func (l *Link) resolveEntity() *node {
	w := l.watch
	if w == nil || l.isHead() {
		return nil
	}
	if h := l.owner.chunk.world.past(); h != nil {
		defer h.resolving(l)()
	}
	n := w.node
	if w.aimed {
		n, w.start, w.aimed = w.start, nil, false
	}
	if n != nil && n.is(dying) {
		if w.address == nil {
			w.address = &Address{text: n.path()}
		}
		n = nil
		l.flags |= lost
	}
	var at gap
	if w.address != nil && (n == nil || w.address.Kind() == AliasAddress) {
		n, at = w.address.locate(l.owner.node)
	}
	if n != nil && n.is(local) && l.refusesLocal() {
		n, at = l.sharedInsteadOf(n)
	}
	if n != w.node && l.kind == EntityRef {
		l.flags |= retargeted
	}
	w.node = n
	w.leave()
	switch {
	case n != nil:
		l.flags &^= lost
		w.enter(&n.referrers)
	case w.address != nil:
		w.await(at)
	}
	return n
}
