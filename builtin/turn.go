package builtin

import "github.com/trellis/trellis/ect"

// Step is a system that takes some time and is then done. Nested in a [Sequence], a [StateMachine] or a [Together],
// it has OnStep called in each tick of its turn, before its own OnUpdate, until that returns true.
type Step interface {
	ect.AnySystem
	OnStep(dt float64) (done bool)
}

// Enterer is a system that hears when its turn in a [Sequence] or a [StateMachine] begins, or the turn of a component
// that it is nested in. OnEnter follows OnStart, and comes before the turn's first OnStep and OnUpdate. It is the place
// to start afresh: OnStart is also called when a saved game is restored, or an entity is enabled again, in mid-turn.
type Enterer interface {
	ect.AnySystem
	OnEnter()
}

// Exiter is a system that hears when its turn ends, just before it is disabled. Nested systems hear first.
// A turn does not end because the entity is disabled or destroyed: OnStop tells of that.
type Exiter interface {
	ect.AnySystem
	OnExit()
}

// turnOwner is a system whose nested ones take turns, and which therefore calls their OnEnter and OnExit itself.
type turnOwner interface {
	// children returns the nested systems, in a slice that is good until the next call. Unlike a loop over Nested
	// through an interface, it allocates nothing.
	children() []ect.AnySystem
}

// noTurn is the index of a turn that no nested system has.
const noTurn = -1

// turn is which of an owner's nested systems runs. The owner's nested systems have their enabled flags set from it.
type turn struct {
	Index   int
	Entered bool // its system has had OnEnter, and no OnExit since
	Changes int  // counts the switches, so that a caller can tell whether a hook has made one
}

// current enables the system whose turn it is, disables the others, and returns that system or nil.
func (t *turn) current(owner turnOwner) (current ect.AnySystem) {
	for i, nested := range owner.children() {
		if on := i == t.Index; on != ect.IsEnabled(nested) {
			nested.SetEnabled(on)
			t.Entered = t.Entered && !on
		}
		if i == t.Index {
			current = nested
		}
	}
	return current
}

// switchTo ends the current turn and begins another. It reports false if an OnExit has given the turn elsewhere.
func (t *turn) switchTo(owner turnOwner, index int) bool {
	t.Changes++
	changes := t.Changes
	current := t.current(owner)
	if t.Entered && current != nil {
		t.Entered = false
		exitTurn(current)
		if t.Changes != changes {
			return false
		}
	}
	t.Index, t.Entered = index, false
	t.current(owner)
	return true
}

// enter calls the current's OnEnter if that is due, and returns the current if it is still its turn and it runs.
func (t *turn) enter(owner turnOwner) (ect.AnySystem, bool) {
	current, changes := t.current(owner), t.Changes
	if current == nil || !ect.IsRunning(current) {
		return current, false
	}
	if !t.Entered {
		t.Entered = true
		enterTurn(current)
	}
	return current, t.Changes == changes && ect.IsRunning(current)
}

// step runs a tick of the turn, and reports whether that has finished it. A system that has failed is finished.
func (t *turn) step(owner turnOwner, dt float64) bool {
	changes := t.Changes
	current, runs := t.enter(owner)
	done := runs && runStep(current, dt) || current != nil && hasFailed(current)
	// If the system has removed itself, the next one has moved up to its index, and must not be skipped.
	return done && t.Changes == changes && t.current(owner) == current
}

func runStep(s ect.AnySystem, dt float64) (done bool) {
	if step, ok := s.(Step); ok && ect.IsRunning(s) {
		ect.Call(s, func() { done = step.OnStep(dt) })
	}
	return done
}

func hasFailed(s ect.AnySystem) bool {
	if ect.IsRunning(s) {
		return false
	}
	status, _ := ect.StatusOf(s)
	return status == ect.Failed
}

func enterTurn(s ect.AnySystem) {
	if hook, ok := s.(Enterer); ok && ect.IsRunning(s) {
		ect.Call(s, hook.OnEnter)
	}
	if _, own := s.(turnOwner); !own {
		for nested := range s.Nested() {
			enterTurn(nested)
		}
	}
}

func exitTurn(s ect.AnySystem) {
	if _, own := s.(turnOwner); !own {
		for nested := range s.Nested() {
			exitTurn(nested)
		}
	}
	if hook, ok := s.(Exiter); ok && ect.IsRunning(s) {
		ect.Call(s, hook.OnExit)
	}
}
