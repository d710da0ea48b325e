package engine

import "math/rand/v2"

// EndPass calls the hooks that the changes so far have earned. It is for one of Step's passes, between two commands.
func (w *World) EndPass() { w.settle() }

// frozenForCheck is World.frozen during [World.ReadOnly].
const frozenForCheck = "a command's Validate"

// ReadOnly runs f, in which a change to the tree, executing an action and Rand all panic.
func (w *World) ReadOnly(f func()) {
	defer func(before string) { w.frozen = before }(w.frozen)
	w.frozen = frozenForCheck
	f()
}

// CheckThawed panics, naming the change, if the world may not be changed now.
func (w *World) CheckThawed(change string) { w.checkThawed(change) }

// SharedRand returns the random stream of the shared side of the world.
func (w *World) SharedRand() *rand.Rand { return w.random.rand }

// Report adds a failure that is not a system's.
func (w *World) Report(f *Failure) {
	w.failures = append(w.failures, f)
	w.Log(f.Error() + "\n" + f.Stack)
}

// Caller says whose code is being run.
type Caller uint8

// The callers.
const (
	ByHost    Caller = iota // no system
	ByShared                // a shared system
	ByLocal                 // a system in a local subtree, or one that is drawing
	ByRestore               // a shared system's OnStart during a restore, whose effects are discarded
)

// Caller returns whose code is being run. It holds for a system that has just destroyed its own entity, too.
func (w *World) Caller() Caller {
	switch s := w.Current(); {
	case s == nil:
		return ByHost
	case s.node.is(local) || w.drawing:
		return ByLocal
	case w.restoring:
		return ByRestore
	default:
		return ByShared
	}
}

// Span is the numbers that the counter gave to shared entities between two of its values.
type Span struct{ After, Last uint64 }

// Issued returns the living entities whose ids came from a span, oldest first.
func (w *World) Issued(span Span) []Entity {
	var entities []Entity
	for n := span.After; n < span.Last; n++ {
		if e, ok := w.ByID(serial(n + 1).id()); ok {
			entities = append(entities, e)
		}
	}
	return entities
}

// Reissue runs f, giving what it spawns the numbers of an earlier span, but for those of living entities. It returns the
// new numbers that f took when those had run out.
func (w *World) Reissue(span Span, f func()) Span {
	before := w.Counter()
	w.reissuing = span
	defer func() { w.reissuing = Span{} }()
	f()
	return Span{before, w.Counter()}
}

// reissue returns the next free number of the span that is being reissued, or 0.
func (w *World) reissue() serial {
	for span := &w.reissuing; span.After < span.Last; {
		span.After++
		if w.nodeByID(serial(span.After).id()) == nil {
			return serial(span.After)
		}
	}
	return 0
}
