package engine

import (
	"cmp"
	"reflect"
	"slices"
	"sort"
)

// pendingRestore is what remains to be done for a restored image when the pass ends: calling OnStart again, for its subscriptions
// and caches, without letting it change anything that the image has settled.
type pendingRestore struct {
	systems []*System
	steps   []restoreStep
}

// restoreStep is a start or a connection. Taken in order, the steps give each action its handlers in their old order.
type restoreStep struct {
	order      uint64
	system     *System
	connection *Connection
}

func (r *pendingRestore) add(s *System, started uint64) {
	r.systems = append(r.systems, s)
	if started != 0 {
		r.steps = append(r.steps, restoreStep{order: started, system: s})
	}
}

func (w *World) finishRestore() {
	r := w.settler.restores[0]
	w.settler.restores = w.settler.restores[1:]
	if w.closed {
		return
	}
	kept := make(map[*System][]reflect.Value, len(r.systems))
	for _, s := range r.systems {
		kept[s] = s.cloneState()
	}
	random, localRandom, serials := w.random.shared.pcg, w.random.local.pcg, w.ids.shared
	w.restoring = true
	sort.SliceStable(r.steps, func(i, j int) bool { return r.steps[i].order < r.steps[j].order })
	for _, step := range r.steps {
		switch s := step.system; {
		case s == nil:
			step.connection.seq = w.nextSeq()
		case s.flags&(bound|initialized|running|failed|systemDisabled) == bound|initialized &&
			!s.node.is(inactive) && (s.enclosing() == nil || s.enclosing().is(running)):
			s.startWith(kept[s])
		}
	}
	for _, n := range w.settler.temporaries {
		if !n.is(dying) {
			n.destroy()
		}
	}
	w.rebind()
	w.restoring, w.settler.temporaries = false, nil
	w.random.shared.pcg, w.random.local.pcg, w.ids.shared = random, localRandom, serials
	for _, s := range r.systems {
		s.putBack(kept[s])
		s.sortHandlers()
	}
	// What objected is asked again when the next tick starts, as it would have been.
	w.settler.pendingBefore += uint64(len(w.settler.pending))
	w.settler.pending = slices.DeleteFunc(w.settler.pending, func(s *System) bool {
		if _, revived := kept[s]; revived && s.is(invalid) {
			s.flags &^= pending
		}
		return !s.is(pending)
	})
}

// startWith starts s so that its OnStart reads the saved state, whatever those before did to it, and leaves that for the next.
func (s *System) startWith(state []reflect.Value) {
	if s.has(hookStart) {
		s.putBack(state)
		defer s.putBack(state)
	}
	s.start()
}

// putBack writes only the fields that have changed, so that what OnStart built on the others stays joined to them.
func (s *System) putBack(state []reflect.Value) {
	for i, value := range state {
		if t, field := s.kind().State[i].Shape, s.State(i); !t.SameState(field, value) {
			t.CopyState(field, value)
		}
	}
}

func (s *System) sortHandlers() {
	order := func(sub *subscription) uint64 {
		switch {
		case sub.connection != nil:
			return sub.connection.seq
		case sub.owner != nil:
			return sub.owner.startSeq()
		default:
			return 0
		}
	}
	for i := range s.kind().Actions {
		if h := s.source(i).handlers; h != nil {
			slices.SortStableFunc(h.subscriptions, func(a, b *subscription) int { return cmp.Compare(order(a), order(b)) })
		}
	}
}
