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

// turnGiver is a system whose nested ones take turns, and which therefore calls their OnEnter and OnExit itself.
type turnGiver interface {
	// takers returns the nested systems, in a slice that is good until the next call. Unlike a loop over Nested
	// through an interface, it allocates nothing.
	takers() []ect.AnySystem
}

// nobody is the index of a turn that no nested system has.
const nobody = -1

// turn is which of an owner's nested systems runs. The owner's nested systems have their enabled flags set from it.
type turn struct {
	Index   int
	Entered bool // its system has had OnEnter, and no OnExit since
	Changes int  // lets a caller see that a hook has given the turn to another, or to the same again
}

// holder returns the system whose turn it is, or nil, having enabled that one alone.
func (t *turn) holder(owner turnGiver) (holder ect.AnySystem) {
	for i, nested := range owner.takers() {
		if on := i == t.Index; on != ect.IsEnabled(nested) {
			nested.SetEnabled(on)
			t.Entered = t.Entered && !on
		}
		if i == t.Index {
			holder = nested
		}
	}
	return holder
}

// give ends the current turn and begins another. It reports false if an OnExit has given the turn elsewhere.
func (t *turn) give(owner turnGiver, index int) bool {
	t.Changes++
	if changes, holder := t.Changes, t.holder(owner); t.Entered && holder != nil {
		t.Entered = false
		if exitTurn(holder); t.Changes != changes {
			return false
		}
	}
	t.Index, t.Entered = index, false
	t.holder(owner)
	return true
}

// enter calls the holder's OnEnter if that is due, and returns the holder if it is still its turn and it runs.
func (t *turn) enter(owner turnGiver) (ect.AnySystem, bool) {
	holder, changes := t.holder(owner), t.Changes
	if holder == nil || !ect.IsRunning(holder) {
		return holder, false
	}
	if !t.Entered {
		t.Entered = true
		enterTurn(holder)
	}
	return holder, t.Changes == changes && ect.IsRunning(holder)
}

// step runs a tick of the turn, and reports whether that has finished it. A system that has failed is finished.
func (t *turn) step(owner turnGiver, dt float64) bool {
	changes := t.Changes
	holder, runs := t.enter(owner)
	done := runs && takeStep(holder, dt) || holder != nil && hasFailed(holder)
	// The place of a system that has removed itself is the next one's already.
	return done && t.Changes == changes && t.holder(owner) == holder
}

func takeStep(s ect.AnySystem, dt float64) (done bool) {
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
	if _, own := s.(turnGiver); !own {
		for nested := range s.Nested() {
			enterTurn(nested)
		}
	}
}

func exitTurn(s ect.AnySystem) {
	if _, own := s.(turnGiver); !own {
		for nested := range s.Nested() {
			exitTurn(nested)
		}
	}
	if hook, ok := s.(Exiter); ok && ect.IsRunning(s) {
		ect.Call(s, hook.OnExit)
	}
}
