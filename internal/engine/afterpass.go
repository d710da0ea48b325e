package engine

import "fmt"

// afterPassCall is a call that waits for the end of a pass.
type afterPassCall struct {
	system *System
	call   func()
	depth  int // how many calls led to it

	byLocal bool // only in a world with a history
}

// maxAfterPassCalls cuts off a chain that branches, which would fill the memory long before it reached maxGeneration.
const maxAfterPassCalls = 1 << 16

// AfterPass has f called as a hook of s when the pass has ended and its stops and starts are done.
func (s *System) AfterPass(f func()) {
	if w := s.World(); w != nil && !w.restoring && !w.closed {
		w.checkNotFrozen("AfterPass")
		w.settler.afterPass = append(w.settler.afterPass, afterPassCall{s, f, w.settler.afterPassDepth, w.past() != nil && !w.Simulating()})
	}
}

func (w *World) runAfterPass() {
	e := w.settler.afterPass[0]
	w.settler.afterPass[0], w.settler.afterPass = afterPassCall{}, w.settler.afterPass[1:]
	branching := e.depth >= branchingGeneration && len(w.settler.afterPass) > maxAfterPassCalls
	if (e.depth >= maxGeneration || branching) && !e.system.is(failed) {
		e.system.fail(fmt.Errorf("it ends a chain of calls after one pass that is %d deep; do two handlers undo each other?", e.depth), "")
	}
	if h := w.past(); h != nil && e.byLocal {
		h.crossed = h.crossed || e.system.is(rewinds)
		defer h.onBehalfOfLocal()()
	}
	w.settler.afterPassDepth = e.depth + 1
	e.system.Call(e.call)
	w.settler.afterPassDepth = 0
}
