package engine

// Settling calls the hooks that changes have earned. It happens when a pass ends, so they never run in the middle of another hook.
//
// The idea: a change takes effect on the tree and on the schedule at once, and only queues the hooks. Settling then takes the
// first queue that is not empty, in the order stops, disposals, restores, starts and calls after the pass, and
// goes on until all are empty, since each hook may queue more.
//
// These hold:
//   - Each OnStart is followed by exactly one OnStop before the next, and each OnInit by one OnDispose.
//   - A round of stops goes in reverse tree order, and a round of starts in tree order, with what a system requires first.
//   - A system starts at most once in a pass, and a chain of spawns is cut off at maxGeneration. So settling ends.

// settler holds the hooks that are owed.
type settler struct {
	stops, disposals, pending []*System
	pendingHooks              hookSet   // those of the pending systems
	pendingBefore             uint64    // how many have ever left pending
	round                     []*System // those that runStarts is working through
	deferred                  []*System // started once in this pass already
	resumed                   []*System // no longer paused
	invalid                   []*System // their Validate objected, and is asked again in the next tick
	restores                  []pendingRestore
	temporaries               []*node // made by the OnStarts that a restore calls
	afterPass                 []afterPassCall
	afterPassDepth            int

	active, stopping bool
	runaway          bool   // a chain of spawns has been reported in this pass
	began            uint64 // World.seq when this settling began
	generation       uint16 // for the systems born now
	depthsAt         uint64 // the count of moves when the dead nodes' depths were last right

	spareRound, spareOrder []*System
}

// halt stops s and its nested systems at once. Their OnStop follows when the pass ends.
func (s *System) halt() {
	if !s.is(running) {
		return
	}
	s.flags &^= running
	s.leave(everywhere)
	s.endSubscriptions(false)
	if w := s.chunk.world; !s.is(dead) || s.has(hookStop) {
		w.settler.stops = append(w.settler.stops, s)
		s.queue()
	}
	for n := s.next; s.encloses(n); n = n.next {
		n.halt()
	}
}

// queue has it asked, when the pass ends, whether s and its nested systems can start.
func (s *System) queue() {
	w := s.chunk.world
	for n := s; n == s || s.encloses(n); n = n.next {
		if !n.is(pending | dead) {
			n.flags |= pending
			w.settler.pending = append(w.settler.pending, n)
			w.settler.pendingHooks |= n.chunk.hooks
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
	if len(w.settler.stops)+len(w.settler.disposals)+len(w.settler.pending)+len(w.settler.resumed)+len(w.settler.afterPass)+len(w.settler.restores) > 0 {
		w.settler.active, w.settler.began, w.settler.runaway = true, w.seq, false
		w.closeLineups()
		defer func() { w.settler.active, w.settler.stopping, w.settler.generation = false, false, 0 }()
		for {
			w.binder.emptyLostTargets()
			if len(w.settler.stops)+len(w.settler.disposals) > 0 {
				w.runStops()
			} else if len(w.settler.restores) > 0 {
				w.finishRestore()
			} else if len(w.settler.pending) > 0 {
				w.runStarts()
			} else if len(w.settler.afterPass) > 0 {
				w.runAfterPass()
			} else {
				break
			}
		}
		w.settler.resumed = joinRunning(w.settler.resumed)
		for _, s := range w.settler.deferred {
			s.queue()
		}
		w.settler.deferred = w.settler.deferred[:0]
	}
	w.binder.gatherLists()
	w.closeLineups()
	w.compactLists()
}

// joinRunning enters those of the systems that run in their lists, and returns the slice emptied.
func joinRunning(systems []*System) []*System {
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
	*queue, w.settler.spareRound = w.settler.spareRound[:0], nil
	return taken
}

func (w *World) giveBack(taken []*System) { w.settler.spareRound = taken[:0] }

// EndPass calls the hooks that the changes so far have earned. It is for one of Step's passes, between two commands.
func (w *World) EndPass() { w.settle() }
