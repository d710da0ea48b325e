package engine

import "fmt"

// runStarts calls one round of OnInit, and then one of OnStart.
func (w *World) runStarts() {
	if w.Away() {
		w.history.holdStarts()
	}
	if w.settler.pendingHooks&startHooks == 0 {
		w.startWithoutHooks()
		return
	}
	w.settler.pendingBefore += uint64(len(w.settler.pending))
	round := w.take(&w.settler.pending)
	candidates := round[:0]
	w.settler.pendingHooks = 0
	for _, s := range round {
		s.flags &^= pending
		if !s.is(dead|running|failed) && !w.closed {
			candidates = append(candidates, s)
		}
	}
	w.inStartOrder(w.inTreeOrder(candidates))
	w.settler.round = candidates
	for _, s := range candidates {
		if s.flags&(bound|initialized|failed) == bound {
			s.initialize()
		}
	}
	for _, s := range candidates {
		s.tryStart()
	}
	w.settler.round = nil
	w.giveBack(round)
}

// startWithoutHooks is runStarts for a round that calls none of the game's code, and so needs no order and only one sweep.
func (w *World) startWithoutHooks() {
	for i := 0; i < len(w.settler.pending); i++ { //nolint:intrange // The queue grows.
		s := w.settler.pending[i]
		s.flags &^= pending
		if s.is(dead|running|failed) || w.closed {
			continue
		}
		if s.flags&(bound|initialized|started|systemDisabled|hasExtra) == bound && !s.node.is(inactive) && !s.awaitsInit() {
			s.flags |= initialized // the usual spawn, with nothing more to ask
			s.start()
			continue
		}
		if s.enclosing() != nil && s.enclosing().is(pending) {
			s.queue()
			continue
		}
		if s.flags&(bound|initialized) == bound {
			s.initialize()
		}
		s.tryStart()
	}
	w.settler.pendingBefore += uint64(len(w.settler.pending))
	w.settler.pending = w.settler.pending[:0]
}

// inStartOrder rearranges systems that are in tree order, so that what encloses one, and then what it requires, comes first.
func (w *World) inStartOrder(systems []*System) {
	for _, s := range systems {
		s.flags |= unplaced
	}
	order := w.settler.spareOrder[:0]
	for _, s := range systems {
		order = s.place(order)
	}
	copy(systems, order)
	w.settler.spareOrder = order
}

func (s *System) place(order []*System) []*System {
	if !s.is(unplaced) || s.is(placing) {
		return order
	}
	if s.enclosing() != nil {
		// If the enclosing system is still being placed, it is what asked for s, and s must wait its turn in tree order.
		order = s.enclosing().place(order)
		if s.enclosing().is(unplaced) || !s.is(unplaced) {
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

// spawnDepth returns how many hooks of this pass led to s.
func (s *System) spawnDepth() uint16 {
	if !s.is(hasExtra) || s.more().bornAt <= s.chunk.world.settler.began {
		return 0
	}
	return s.more().generation
}

func (s *System) initialize() {
	w := s.chunk.world
	if depth := s.spawnDepth(); depth >= maxGeneration || depth >= branchingGeneration && w.seq-w.settler.began > maxBirthsInPass {
		err := fmt.Errorf("it ends a chain of spawns from start or stop hooks that is %d deep; does a prefab spawn itself?", depth)
		s.markFailed(err)
		if !w.settler.runaway {
			w.settler.runaway = true
			w.report(s, err, "")
		}
		return
	}
	s.flags |= initialized
	if s.has(hookInit) {
		s.runHook(hookInit)
	}
}

func (s *System) tryStart() {
	w := s.chunk.world
	switch {
	case s.is(dead|running|started|failed|systemDisabled) || s.node.is(inactive):
	case !s.is(bound):
		if s.enclosing() == nil || s.enclosing().is(running) {
			s.logUnmet()
		}
	case !s.is(initialized) || s.enclosing() != nil && !s.enclosing().is(running):
	case s.startSeq() > w.settler.began:
		w.settler.deferred = append(w.settler.deferred, s)
	case s.awaitsInit():
		s.queue()
	case !s.has(hookValidate) || s.validate() && !s.node.is(inactive) && (s.enclosing() == nil || s.enclosing().is(running)):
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
	if s.is(listsOutdated) {
		s.eachLink((*Link).Gather)
	}
	s.flags = s.flags&^listsOutdated | running | started
	seq := s.chunk.world.nextSeq()
	s.startLow, s.startHigh = uint32(seq), uint16(seq>>32)
	if s.has(hookStop) {
		s.eachLink((*Link).remember)
	}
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
		s.markInvalid(err)
	}
	return err == nil && s.flags&(bound|failed|systemDisabled) == bound
}

func (s *System) markInvalid(objection error) {
	w := s.chunk.world
	w.failures.reasons[s] = objection
	if !s.is(invalid) {
		s.flags |= invalid
		w.settler.invalid = append(w.settler.invalid, s)
	}
}
