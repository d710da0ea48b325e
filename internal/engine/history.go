package engine

import "slices"

// A history takes the shared side of a world back by some ticks, in place, so that those can run again.
//
// The idea: the systems' memory is copied after each tick (historyframe.go), and each change to the tree, a reference or a subscription is
// logged with what undoes it (historytree.go, historylinks.go). Going back undoes those, lets the binder follow, and then writes the
// memory and the systems' flags back. No hook is called. From then until it has caught up, the world is away: local systems are out of
// the schedule and keep what they are bound to (historylocal.go).
//
// These hold:
//   - What dies keeps its memory until its tick is confirmed (historygrave.go). So a handle, a pointer or a closure that was good
//     at a tick is good again when the world is back there.
//   - What is born again when its tick runs again gets its old node and its old places (historybirth.go).
//   - An effect is not repeated when its tick runs again, and one that is new then comes when the world has caught up (historyeffects.go).
//   - Whether an entity goes back is settled at its birth: it does unless it is local.
//   - A world without a history pays one test at each change of its tree.

// History is the latest ticks of a world.
type History struct {
	world    *World
	predicts bool
	kinds    []kindCopier // by Kind.index
	services []tickSaver

	frames []*frame // one for each tick, from the confirmed one
	spare  []*frame
	log    []change
	logged int      // how many changes have left the front of log
	due    []func() // what confirming has called for, until the world is not away
	saves  []func() // see AtConfirmedTick

	stepping  bool // in Step
	byLocal   bool // a local system has called what is being run
	quiet     bool // nothing is logged
	undoing   bool
	crossed   bool
	unguessed bool // see Unguessed
	strays    bool // something that goes back has been moved under a local entity
	absence   *absence
}

// change is one entry of the log. Either function may be nil.
type change struct{ undo, confirm func() }

// tickSaver is a service that has state.
type tickSaver interface{ SaveTick() (restore func()) }

// past returns the history or nil. A build without rollback drops whatever depends on it.
func (w *World) past() *History {
	if !HasRollback {
		return nil
	}
	return w.history
}

// History returns what [World.Remember] has begun, or nil if that has ended, as it does with a restore.
func (w *World) History() *History { return w.past() }

// Remember begins a history at the present tick. If it predicts, a tick is a guess until it is confirmed.
// Otherwise each counts the first time that it runs.
func (w *World) Remember(predicts bool) *History {
	w.past().End()
	w.Settle()
	h := &History{world: w, predicts: predicts, kinds: w.catalog.copiers()}
	for _, service := range w.services.all {
		if saver, ok := service.(tickSaver); ok {
			h.services = append(h.services, saver)
		}
	}
	w.history = h
	w.markRewinding(true)
	h.save()
	return h
}

func (w *World) markRewinding(on bool) {
	for n := w.root; n != nil; n = n.following(w.root) {
		n.set(nodeRewinds, on && !n.is(local))
		for s := n.systems; s != nil; s = s.next {
			s.flags &^= rewinds
			if n.is(nodeRewinds) {
				s.flags |= rewinds
				s.chunk.rewinding = true
			}
		}
	}
}

// End confirms every tick, and ends the history. It does nothing for nil, or a second time.
func (h *History) End() {
	if h == nil || h.world.history != h {
		return
	}
	w := h.world
	h.CatchUp()
	h.confirmChanges(len(h.log))
	h.RunSaves()
	for _, n := range w.storage.deadNodes {
		n.flags &^= nodeRewinds | nodePinned
	}
	for _, s := range w.storage.deadSystems {
		s.unpin()
		s.flags &^= rewinds
	}
	w.markRewinding(false)
	w.history = nil
}

// Confirmed returns the earliest tick that the world can go back to.
func (h *History) Confirmed() uint64 { return h.frames[0].tick }

// Confirm makes the ticks up to one that has run final.
func (h *History) Confirm(tick uint64) {
	if tick > h.Confirmed() {
		count := tick - h.Confirmed()
		h.spare = append(h.spare, h.frames[:count]...)
		h.frames = slices.Delete(h.frames, 0, int(count))
		h.confirmChanges(h.frames[0].logged - h.logged)
	}
	h.release()
}

func (h *History) confirmChanges(count int) {
	for _, c := range h.log[:count] {
		if c.confirm != nil {
			h.due = append(h.due, c.confirm)
		}
	}
	h.log, h.logged = slices.Delete(h.log, 0, count), h.logged+count
}

func (h *History) release() {
	if h.absence != nil || len(h.due) == 0 {
		return
	}
	due := h.due
	h.due = nil
	for _, f := range due {
		f()
	}
	h.settle()
}

// settle is [World.Settle], except that what the last tick has left for the next stays so.
func (h *History) settle() {
	w := h.world
	starts := takeIf(&w.settler.pending, func(s *System) bool { return s.is(rewinds) })
	calls := takeIf(&w.atTickEnd, func(c tickEndCall) bool { return !c.byLocal })
	w.settler.pendingBefore += uint64(len(starts))
	w.Settle()
	w.atTickEnd = append(calls, w.atTickEnd...)
	for _, s := range starts {
		s.flags &^= pending
		s.queue()
	}
}

// Back takes the world to the end of a tick, from the confirmed one on. The world is then away until [History.CatchUp].
func (h *History) Back(tick uint64) {
	w := h.world
	h.settle()
	h.leave()
	kept := int(tick-h.Confirmed()) + 1
	h.spare, h.frames = append(h.spare, h.frames[kept:]...), h.frames[:kept]
	f := h.frames[kept-1]

	h.quiet, h.undoing = true, true
	undone := h.log[f.logged-h.logged:]
	for _, c := range slices.Backward(undone) {
		if c.undo != nil {
			c.undo()
		}
	}
	clear(undone)
	h.log = h.log[:f.logged-h.logged]
	w.rebind()
	w.binder.gatherLists()
	w.closeLineups()
	h.dropRevived()
	h.load(f)
	h.quiet, h.undoing = false, false
	w.noteRollback()
}

func (w *World) noteRollback() {
	w.schedule.moves++
	w.rollbacks++
}

// Rollbacks counts how often the world has gone back or caught up. What is worked out once in a tick must be worked out again after that.
func (w *World) Rollbacks() uint64 { return w.rollbacks }

// Crossed reports whether, since the last call, the shared side has had a change that would not come again with its tick,
// as one by a local system.
func (h *History) Crossed() bool {
	crossed := h.crossed
	h.crossed = false
	return crossed
}

// Cross notes such a change, if the world has a history.
func (w *World) Cross() {
	if h := w.past(); h != nil {
		h.crossed = true
	}
}

// Simulating reports whether the code that is being run may run again, in a world that has a history.
func (w *World) Simulating() bool { return w.past() != nil && w.history.simulated() }

// Predicts reports whether the world's ticks are guesses until they are confirmed.
func (w *World) Predicts() bool { return w.past() != nil && w.history.predicts }

// Away reports whether the world has gone back, and has yet to catch up.
func (w *World) Away() bool { return w.past() != nil && w.history.absence != nil }

// ConfirmedTick returns the latest tick that cannot turn out otherwise.
func (w *World) ConfirmedTick() uint64 {
	if w.Predicts() {
		return w.history.Confirmed()
	}
	return w.tick
}

func (h *History) simulated() bool { return h.stepping && !h.byLocal && h.world.Caller() != ByLocal }

// logs reports whether a change of n is to be logged. h may be nil.
func (h *History) logs(n *node) bool { return h != nil && n.is(nodeRewinds) && !h.quiet }

// note logs a change of the shared side.
func (h *History) note(undo func()) {
	h.crossed = h.crossed || !h.simulated()
	h.log = append(h.log, change{undo: undo})
}

// entering is called before s gets a call. If that comes from a local system, so does all that s does until the result is called.
func (h *History) entering(s *System) (left func()) {
	if !s.is(rewinds) || !h.stepping || h.world.Caller() != ByLocal {
		return func() {}
	}
	h.crossed = true
	return h.onBehalfOfLocal()
}

func (h *History) onBehalfOfLocal() (done func()) {
	before := h.byLocal
	h.byLocal = true
	return func() { h.byLocal = before }
}

// step is deferred around a tick.
func (h *History) step() (stepped func()) {
	h.stepping = true
	return func() {
		h.stepping = false
		if h.world.history == h {
			h.save()
		}
	}
}
