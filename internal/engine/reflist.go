package engine

import "slices"

// A list of references hands out a slice that never changes, so each change of a member needs a new one. The first change
// stops the list's owner. Further ones only mark the list, so that many changes in a pass cost one slice and not one each.

// listed is the state of a list of references.
type listed struct {
	members     []Link
	shown, seen []*System
}

// relist gathers the members that pass the test, and reports whether they differ from those shown.
func (l *Link) relist(test func(*Link) bool) bool {
	list := l.watch.list
	var targets []*System
	for i := range list.members {
		if m := &list.members[i]; test(m) {
			targets = append(targets, m.target)
		}
	}
	if slices.Equal(targets, list.shown) {
		return false
	}
	list.shown = targets
	return true
}

// outdate marks the list of a system that does not run, and makes its slot nil so that the next read calls [Link.Gather].
func (l *Link) outdate() {
	if !l.is(outdated) {
		l.flags |= outdated
		l.owner.flags |= listsOutdated
		b := &l.owner.chunk.world.binder
		b.outdatedLists = append(b.outdatedLists, l)
	}
	if !l.owner.is(ending) {
		l.Field().ops.unsetList(l.slot())
	}
}

// Gather fills the slot of a list that has changed since it was last read. It does nothing for any other link, or for nil.
func (l *Link) Gather() {
	if l != nil && l.is(outdated) {
		l.show()
	}
}

func (l *Link) showList() {
	if l.is(outdated) {
		l.flags &^= outdated
		l.relist(func(m *Link) bool { return m.is(met) }) // A dead owner keeps what it had when it died.
	}
	l.Field().ops.setList(l.slot(), l.watch.list.shown)
}

// gatherLists leaves no list outdated, so that reading one changes nothing while systems run side by side.
func (b *binder) gatherLists() {
	for _, l := range b.outdatedLists {
		l.Gather()
	}
	b.outdatedLists = b.outdatedLists[:0]
}
