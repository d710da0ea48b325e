package engine

import "fmt"

// A frozen world refuses changes. It is frozen in OnCompute, in OnBatch and in a command's Validate.

func (w *World) isFrozen() bool { return w.frozen != "" }

// checkNotFrozen refuses, in OnCompute and OnBatch, whatever would make the result depend on the order of the systems.
func (w *World) checkNotFrozen(what string) {
	if w.isFrozen() {
		w.refuse(what)
	}
}

func (w *World) refuse(what string) {
	if w.frozen == frozenForCheck {
		panic(fmt.Sprintf("trellis: %s is not allowed in %s, which must change nothing; do it in Execute", what, w.frozen))
	}
	panic(fmt.Sprintf("trellis: %s is not allowed in %s, which runs systems in no fixed order; do it in OnUpdate", what, w.frozen))
}

// lockCaches lets a getter build a cache while other cores read the world. Pass its result to unlockCaches.
func (w *World) lockCaches() bool {
	if w.isFrozen() {
		w.index.caches.Lock()
	}
	return w.isFrozen()
}

func (w *World) unlockCaches(locked bool) {
	if locked {
		w.index.caches.Unlock()
	}
}

// frozenForCheck is World.frozen during [World.ReadOnly].
const frozenForCheck = "a command's Validate"

// ReadOnly runs f, in which a change to the tree, executing an action and Rand all panic.
func (w *World) ReadOnly(f func()) {
	defer func(before string) { w.frozen = before }(w.frozen)
	w.frozen = frozenForCheck
	f()
}

// CheckThawed panics, naming the change, if the world may not be changed now.
func (w *World) CheckThawed(change string) { w.checkNotFrozen(change) }
