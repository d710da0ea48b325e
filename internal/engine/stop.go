package engine

import "slices"

// runStops calls one round of OnStop, or if none is owed one round of OnDispose, in reverse tree order.
func (w *World) runStops() {
	w.settler.stopping = true
	if len(w.settler.stops) > 0 {
		round := w.take(&w.settler.stops)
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
		round := w.take(&w.settler.disposals)
		for _, s := range slices.Backward(w.inTreeOrder(round)) {
			s.runHook(hookDispose)
		}
		w.giveBack(round)
	}
	w.settler.stopping = false
}

// inTreeOrder sorts systems, the dead among them.
func (w *World) inTreeOrder(systems []*System) []*System {
	if len(systems) > 1 && w.settler.depthsAt != w.schedule.moves {
		// A move does not reach the destroyed entities that hang below it.
		w.settler.depthsAt = w.schedule.moves
		for _, n := range w.storage.deadNodes {
			n.depth = 0
			for p := n.parent; p != nil; p = p.parent {
				n.depth++
			}
		}
	}
	for i := 0; w.past() != nil && i < len(systems); i++ { // Some have been dead for longer.
		systems[i].node.mendDepth()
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
		l.recall()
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
	if !s.is(dead) && s.has(hookStop) {
		s.eachLink((*Link).forget)
	}
}

func (s *System) eachLink(f func(*Link)) {
	links := s.links()
	for i := range links {
		f(&links[i])
	}
}
