package engine

import "fmt"

// errand is a call that waits for the end of a pass.
type errand struct {
	system *System
	call   func()
	depth  int // how many errands led to it
}

// maxErrands cuts off a chain that branches, which would fill the memory long before it reached maxGeneration.
const maxErrands = 1 << 16

// AfterPass has f called as a hook of s when the pass has ended and its stops and starts are done.
func (s *System) AfterPass(f func()) {
	if w := s.World(); w != nil && !w.restoring && !w.closed {
		w.checkThawed("AfterPass")
		w.afterPass = append(w.afterPass, errand{s, f, w.errandDepth})
	}
}

func (w *World) runAfterPass() {
	e := w.afterPass[0]
	w.afterPass[0], w.afterPass = errand{}, w.afterPass[1:]
	branching := e.depth >= branchingGeneration && len(w.afterPass) > maxErrands
	if (e.depth >= maxGeneration || branching) && !e.system.is(failed) {
		e.system.fail(fmt.Errorf("it ends a chain of calls after one pass that is %d deep; do two handlers undo each other?", e.depth), "")
	}
	w.errandDepth = e.depth + 1
	e.system.Call(e.call)
	w.errandDepth = 0
}
