package engine

// This file logs the changes of references and subscriptions. The other links follow from the tree.

// aim is where a reference points.
type aim struct {
	link    *Link
	entity  Entity
	address *Address
	lost    bool

	members []Link // of a list
	aims    []aim  // of those
}

func (l *Link) aimNow() aim {
	a := aim{link: l, lost: l.is(lost), members: l.members()}
	if w := l.watch; w != nil {
		a.entity, a.address = w.node.handle(), w.address
	}
	for i := range a.members {
		a.aims = append(a.aims, a.members[i].aimNow())
	}
	return a
}

// restore points the reference there again. The caller rebinds.
func (a *aim) restore() {
	l, n := a.link, a.entity.node
	switch w := l.watch; {
	case w == nil:
	case l.isHead():
		l.release()
		for i := range w.list.members {
			w.list.members[i].flags &^= stale
		}
		w.list.members = a.members
		for i := range a.aims {
			a.aims[i].restore()
			a.members[i].flags |= stale
		}
	default:
		reused := n != nil && n.gen != a.entity.gen
		if reused {
			n = nil
		}
		if l.kind == EntityRef && n != w.node {
			l.flags |= retargeted
		}
		w.node, w.address, w.start, w.aimed = n, a.address, nil, false
		l.set(lost, a.lost || reused)
	}
	l.touch()
}

// noteAim is called before a reference is given other targets.
func (h *History) noteAim(l *Link) {
	if h.logs(l.owner.node) && !l.owner.is(newborn) {
		old := l.aimNow()
		h.note(old.restore)
	}
}

// resolving is deferred around the search for a reference's entity.
func (h *History) resolving(l *Link) (resolved func()) {
	w, old := l.watch, l.aimNow()
	if h.quiet || w.aimed || l.owner.is(newborn) {
		return func() {}
	}
	return func() {
		switch n, address := old.entity.node, w.address; {
		case w.node == n && address == old.address && l.is(lost) == old.lost:
		case l.owner.is(rewinds):
			h.note(old.restore)
		case w.node == nil && n != nil && n.flags&(nodePinned|nodeUnborn) == nodePinned && !l.is(member):
			// A local reference has lost an entity whose death may be undone. It then binds again, unless it has been set since.
			h.log = append(h.log, change{undo: func() {
				if l.watch == w && w.address == address && l.is(lost) && l.owner.Alive() {
					old.restore()
				}
			}})
		}
	}
}

// goesBack reports whether sub belongs to the shared side.
func (sub *subscription) goesBack() bool {
	if sub.owner != nil {
		return sub.owner.is(rewinds)
	}
	return sub.byShared
}

// past returns the history of the world that sub is in, or nil.
func (sub *subscription) past() *History {
	if !HasRollback {
		return nil
	}
	if w := sub.in.source.world(sub.owner); w != nil {
		return w.history
	}
	return nil
}

func (h *History) noteSubscription(sub *subscription) {
	if sub.goesBack() {
		h.note(func() {
			if sub.call != nil { // Its action may have been a local one that is gone.
				sub.cancel()
			}
		})
		return
	}
	sub.since = uint32(h.world.tick)
}

// noteCancel keeps the subscription's place among its action's handlers.
func (h *History) noteCancel(sub *subscription) {
	if h.quiet || !sub.goesBack() {
		return
	}
	call, owner := sub.call, sub.owner
	sub.pinned = true
	sub.in.pinned++
	unpin := func() {
		sub.pinned = false
		sub.in.pinned--
	}
	h.note(func() {
		unpin()
		sub.call, sub.owner = call, owner
		sub.in.cancelled--
		sub.enlist()
	})
	h.log[len(h.log)-1].confirm = unpin
}
