package engine

import (
	"maps"
	"slices"

	"github.com/google/uuid"
)

// watch is the part of a link that reaches another entity. It stands in one list at a time: that entity's referrers,
// or a waitList. A change wakes just the list that it concerns.
type watch struct {
	link    *Link
	next    *watch
	back    **watch // what points to this one
	node    *node
	seen    *node    // as System.seen
	start   *node    // if aimed: the entity to bind
	address *Address // nil if it was Set; without a target, only the path of what was Set and has died
	list    *listed
	aimed   bool
}

// waitList holds the references that wait for one path, alias or id.
type waitList struct{ first *watch }

func (l *Link) watching() *watch {
	if l.watch == nil {
		w := l.owner.chunk.world
		if last := len(w.binder.freeWatches) - 1; last >= 0 {
			l.watch, w.binder.freeWatches = w.binder.freeWatches[last], w.binder.freeWatches[:last]
		} else {
			l.watch = &watch{}
		}
		l.watch.link = l
	}
	return l.watch
}

func (w *watch) listed() *listed {
	if w.list == nil {
		w.list = &listed{}
	}
	return w.list
}

func (w *watch) leave() {
	if w.back == nil {
		return
	}
	*w.back = w.next
	if w.next != nil {
		w.next.back = w.back
	}
	w.next, w.back = nil, nil
}

func (w *watch) enter(first **watch) {
	w.leave()
	w.next = *first
	if w.next != nil {
		w.next.back = &w.next
	}
	*first, w.back = w, first
}

// release takes a link and its members out of the lists that they stand in.
func (l *Link) release() {
	if l.watch == nil {
		return
	}
	l.watch.leave()
	members := l.members()
	for i := range members {
		members[i].release()
	}
}

// wake empties the list and has its references looked up again.
func (l *waitList) wake() {
	for l != nil && l.first != nil {
		l.first.link.touch()
		l.first.leave()
	}
}

// wakePaths wakes the references whose paths end early at n.
func (n *node) wakePaths() {
	if n.extra == nil || len(n.extra.waiting) == 0 {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(n.extra.waiting)) {
		n.extra.waiting[name].wake()
	}
	n.extra.waiting = nil
}

// await puts w in the list that is woken when its address may lead somewhere.
func (w *watch) await(at gap) {
	world := w.link.owner.chunk.world
	switch w.address.Kind() {
	case AliasAddress:
		w.enter(&world.aliasNamed(w.address.target[1:]).waiting.first)
	case IDAddress:
		w.enter(&waitListAt(&world.index.awaitedIDs, uuid.MustParse(w.address.target)).first)
	default:
		if at.parent != nil {
			w.enter(&waitListAt(&at.parent.more().waiting, at.name).first)
		}
	}
}

func waitListAt[K comparable](lists *map[K]*waitList, key K) *waitList {
	if *lists == nil {
		*lists = map[K]*waitList{}
	}
	l := (*lists)[key]
	if l == nil {
		l = &waitList{}
		(*lists)[key] = l
	}
	return l
}
