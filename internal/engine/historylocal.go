package engine

import (
	"reflect"
	"slices"
)

// While the world is away its local systems are suspended: they count as not running, with no OnStop. Their links are left as they
// are, and none starts. So they meet only the difference between the tick that they last saw and the one that the world has come to.

// absence is what waits while the world is away.
type absence struct {
	suspended []*System
	links     []*Link   // touched
	starts    []*System // queued
	newborn   []*System // local, and so bound like any other, but not started
	revived   []*System
	atTickEnd []tickEndCall

	unborn     []*grave
	candidates map[birthKey][]candidate // the latest first, as are the next two
	places     map[systemKey][]*System
	effects    map[effectKey][]*effect
	undone     []*effect
	kept       []keptEntity
	repeats    []*node // effects that had come and gone

	values []watchedValue
	calls  []heldCall
}

// watchedValue is a shared Value or List as its local observers last knew it.
type watchedValue struct {
	system *System
	observed
	content reflect.Value // invalid if they came while the world was away
}

// isHeld reports whether s is to be left alone for now.
func (s *System) isHeld() bool { return s.chunk.world.Away() && !s.is(rewinds|bornAway) }

func (h *History) leave() {
	if h.absence != nil {
		return
	}
	w := h.world
	a := &absence{candidates: map[birthKey][]candidate{}, places: map[systemKey][]*System{}, effects: map[effectKey][]*effect{}}
	h.absence = a
	a.atTickEnd = takeIf(&w.atTickEnd, func(c tickEndCall) bool { return c.byLocal })
	for i := range w.storage.stores {
		for _, c := range w.storage.stores[i].chunks {
			for j := range c.systems {
				switch s := &c.systems[j]; {
				case s.goesBack():
					a.watchValues(s, h.kinds[i].values)
				case s.is(running):
					s.flags = s.flags&^running | suspended
					s.leave(everywhere)
					a.suspended = append(a.suspended, s)
				}
			}
		}
	}
}

func (a *absence) watchValues(s *System, values []observed) {
	for _, v := range values {
		h := s.source(v.action).handlers
		if h != nil && slices.ContainsFunc(h.subscriptions, func(sub *subscription) bool { return sub.call != nil && !sub.goesBack() }) {
			a.values = append(a.values, watchedValue{s, v, s.kind().State[v.state].Shape.CloneState(s.State(v.state))})
		}
	}
}

// watchLate is for a value that changes while the world is away, and had no local observer when it left.
func (a *absence) watchLate(s *System, v observed) {
	if !slices.ContainsFunc(a.values, func(w watchedValue) bool { return w.system == s && w.action == v.action }) {
		a.values = append(a.values, watchedValue{system: s, observed: v})
	}
}

// holdStarts takes the local systems out of the queue of those that may start.
func (h *History) holdStarts() {
	st := &h.world.settler
	for _, s := range takeIf(&st.pending, func(s *System) bool { return !s.is(rewinds) }) {
		s.flags &^= pending
		h.absence.starts = append(h.absence.starts, s)
		st.pendingBefore++
	}
}

// CatchUp ends the world's absence, at whatever tick it has come to. It does nothing if the world is not away.
func (h *History) CatchUp() {
	w, a := h.world, h.absence
	if a == nil {
		return
	}
	h.endBirths(a)
	h.absence = nil
	for _, s := range a.newborn {
		s.flags &^= bornAway
	}
	h.resume(a)
	w.binder.dirty = append(w.binder.dirty, a.links...)
	w.rebind()
	for _, s := range a.revived {
		if s.flags&(rewinds|dead|started) == 0 {
			s.eachLink((*Link).show)
		}
	}
	for _, s := range a.starts {
		if !s.is(dead) {
			s.queue()
		}
	}
	w.atTickEnd = append(w.atTickEnd, a.atTickEnd...)
	w.noteRollback()
	h.settle()
	h.endEffects(a)
	h.settle()
	h.release()
}

func (h *History) resume(a *absence) {
	for _, s := range a.suspended {
		s.flags = s.flags&^suspended | running
	}
	for _, s := range a.suspended {
		if s.is(dead|failed|systemDisabled) || s.node.is(inactive) {
			s.halt()
		}
	}
	joinRunning(a.suspended)
}
