package engine

// halt stops s and its nested systems at once. Their OnStop follows when the pass ends.
func (s *System) halt() {
	if !s.is(running) {
		return
	}
	s.flags &^= running
	s.leave(everywhere)
	s.endSubscriptions(false)
	if w := s.store.world; !s.is(dead) || s.has(hookStop) {
		w.stops = append(w.stops, s)
		s.queue()
	}
	for n := s.next; s.encloses(n); n = n.next {
		n.halt()
	}
}

// queue has it asked, when the pass ends, whether s and its nested systems can start.
func (s *System) queue() {
	w := s.store.world
	for n := s; n == s || s.encloses(n); n = n.next {
		if !n.is(pending | dead) {
			n.flags |= pending
			w.pending = append(w.pending, n)
			w.pendingHooks |= n.store.hooks
		}
	}
}

// A chain of spawns from start or stop hooks would never let the pass end. One that branches would fill the memory long
// before it reached maxGeneration, so it is cut off sooner.
const (
	maxGeneration       = 256
	branchingGeneration = 8
	maxBirthsInPass     = 1 << 20
)

// settle ends a pass: it calls the hooks that the changes made in it have earned, and then those that their changes earn.
func (w *World) settle() {
	if len(w.stops)+len(w.disposals)+len(w.pending)+len(w.resumed)+len(w.afterPass)+len(w.revivals) > 0 {
		w.settling, w.settleSeq, w.runaway = true, w.seq, false
		defer func() { w.settling, w.stopping, w.generation = false, false, 0 }()
		for {
			w.endLingering()
			if len(w.stops)+len(w.disposals) > 0 {
				w.runStops()
			} else if len(w.revivals) > 0 {
				w.runRevival()
			} else if len(w.pending) > 0 {
				w.runStarts()
			} else if len(w.afterPass) > 0 {
				w.runAfterPass()
			} else {
				break
			}
		}
		w.resumed = joinAll(w.resumed)
		for _, s := range w.deferred {
			s.queue()
		}
		w.deferred = w.deferred[:0]
	}
	w.tidy()
}

// joinAll enters those of the systems that run in their lists, and returns the slice emptied.
func joinAll(systems []*System) []*System {
	for _, s := range systems {
		if s.is(running) {
			s.join()
		}
	}
	return systems[:0]
}

// take returns a queue's systems, and leaves it empty for the hooks that are about to run. Hand the result to giveBack.
func (w *World) take(queue *[]*System) []*System {
	taken := *queue
	*queue, w.scratch.round = w.scratch.round[:0], nil
	return taken
}

func (w *World) giveBack(taken []*System) { w.scratch.round = taken[:0] }
