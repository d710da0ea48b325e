package engine

import (
	"fmt"
	"slices"
)

// halt stops s and its nested systems at once. Their OnStop follows when the pass ends.
func (s *System) halt() {
	if !s.is(running) {
		return
	}
	s.flags &^= running
	s.leave(everywhere)
	s.endSubscriptions(false)
	w := s.store.world
	w.stops = append(w.stops, s)
	s.queue()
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
			if w.endLingering(); len(w.stops)+len(w.disposals) > 0 {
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

// runStops calls one round of OnStop, or if none is owed one round of OnDispose, in reverse tree order.
func (w *World) runStops() {
	w.stopping = true
	if len(w.stops) > 0 {
		round := w.take(&w.stops)
		hooked := round[:0]
		for _, s := range round {
			if s.has(hookStop) {
				hooked = append(hooked, s)
			} else {
				s.finishStop()
			}
		}
		for _, s := range slices.Backward(w.inTreeOrder(hooked)) {
			s.stop()
		}
		w.giveBack(round)
	} else {
		round := w.take(&w.disposals)
		for _, s := range slices.Backward(w.inTreeOrder(round)) {
			s.runHook(hookDispose)
		}
		w.giveBack(round)
	}
	w.stopping = false
}

// inTreeOrder sorts systems, the dead among them.
func (w *World) inTreeOrder(systems []*System) []*System {
	if len(systems) > 1 && w.measured != w.moves {
		// A move does not reach the destroyed entities that hang below it.
		w.measured = w.moves
		for _, n := range w.graves {
			n.depth = 0
			for p := n.parent; p != nil; p = p.parent {
				n.depth++
			}
		}
	}
	if !slices.IsSortedFunc(systems, compareSystems) {
		slices.SortFunc(systems, compareSystems)
	}
	return systems
}

// stop calls OnStop with the targets that s started with.
func (s *System) stop() {
	links := s.links()
	for i := range links {
		l := &links[i]
		l.markSlot(l.recall())
	}
	s.flags |= ending
	s.runHook(hookStop)
	s.flags &^= ending
	for i := 0; i < len(links) && !s.is(dead); i++ {
		links[i].show()
	}
	s.finishStop()
}

func (s *System) finishStop() {
	s.flags &^= started
	s.endSubscriptions(false)
	if !s.is(dead) {
		s.eachLink((*Link).forget)
	}
}

func (s *System) eachLink(f func(*Link)) {
	links := s.links()
	for i := range links {
		f(&links[i])
	}
}

// runStarts calls one round of OnInit, and then one of OnStart.
func (w *World) runStarts() {
	round := w.take(&w.pending)
	candidates, hooked := round[:0], false
	for _, s := range round {
		if s.flags &^= pending; !s.is(dead|running|failed) && !w.closed {
			candidates = append(candidates, s)
			hooked = hooked || s.has(hookInit|hookStart|hookValidate)
		}
	}
	if w.inTreeOrder(candidates); hooked {
		w.inStartOrder(candidates)
	}
	w.round = candidates
	for _, s := range candidates {
		if s.flags&(bound|initialized|failed) == bound {
			s.initialize()
		}
	}
	for _, s := range candidates {
		s.tryStart()
	}
	w.round = nil
	w.giveBack(round)
}

// inStartOrder rearranges systems that are in tree order, so that what encloses one, and then what it requires, comes first.
func (w *World) inStartOrder(systems []*System) {
	for _, s := range systems {
		s.flags |= unplaced
	}
	order := w.scratch.systems[:0]
	for _, s := range systems {
		order = s.place(order)
	}
	copy(systems, order)
	w.scratch.systems = order
}

func (s *System) place(order []*System) []*System {
	if !s.is(unplaced) || s.is(placing) {
		return order
	}
	if s.parent != nil {
		// If the enclosing system is still being placed, it is what asked for s, and s must wait its turn in tree order.
		if order = s.parent.place(order); s.parent.is(unplaced) || !s.is(unplaced) {
			return order
		}
	}
	s.flags |= placing
	links := s.links()
	for i := range links {
		if l := &links[i]; l.kind.IsRequired() && l.target != nil {
			order = l.target.place(order)
		}
	}
	s.flags &^= placing | unplaced
	return append(order, s)
}

// lineage returns how many hooks of this pass led to s.
func (s *System) lineage() uint16 {
	if s.seq <= s.store.world.settleSeq {
		return 0
	}
	return s.generation
}

func (s *System) initialize() {
	w := s.store.world
	if depth := s.lineage(); depth >= maxGeneration || depth >= branchingGeneration && w.seq-w.settleSeq > maxBirthsInPass {
		err := fmt.Errorf("it ends a chain of spawns from start or stop hooks that is %d deep; does a prefab spawn itself?", depth)
		if s.markFailed(err); !w.runaway {
			w.runaway = true
			w.report(s, err, "")
		}
		return
	}
	if s.flags |= initialized; s.has(hookInit) {
		s.runHook(hookInit)
	}
}

func (s *System) tryStart() {
	w := s.store.world
	switch {
	case s.is(dead|running|started|failed|switchedOff) || s.node.is(inactive):
	case !s.is(bound):
		if s.parent == nil || s.parent.is(running) {
			s.logUnmet()
		}
	case !s.is(initialized) || s.parent != nil && !s.parent.is(running):
	case s.startSeq > w.settleSeq:
		w.deferred = append(w.deferred, s)
	case s.awaitsInit():
		s.queue()
	case !s.has(hookValidate) || s.validate():
		s.start()
	}
}

// awaitsInit reports whether a hook of this round has given s a target whose OnInit is due in the next.
func (s *System) awaitsInit() bool {
	links := s.links()
	for i := range links {
		if t := links[i].current(); t != nil && !t.is(initialized|failed) {
			return true
		}
	}
	return false
}

func (s *System) start() {
	s.flags |= running | started
	s.startSeq = s.store.world.nextSeq()
	s.eachLink((*Link).remember)
	s.join()
	if s.has(hookStart) {
		s.flags |= starting
		s.runHook(hookStart)
		s.flags &^= starting
	}
}

// validate asks the system's Validate. One that objects is asked again at the start of each tick.
func (s *System) validate() bool {
	err := s.ask()
	if err != nil && !s.is(failed) {
		s.doubt(err)
	}
	return err == nil && s.flags&(bound|failed|switchedOff) == bound
}

func (s *System) doubt(objection error) {
	w := s.store.world
	if w.objections[s] = objection; !s.is(doubted) {
		s.flags |= doubted
		w.doubted = append(w.doubted, s)
	}
}
