package ect

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"reflect"

	"github.com/trellis/trellis/internal/engine"
)

type (
	header[C any] = engine.Header[C]
	sealed        = engine.Sealed
)

// System is embedded, by value, in the system of the component C. Its methods work from OnInit on, and on a system
// that [Lookup] has found; not within the component's System method.
//
// A pointer to a system is good until the end of the tick in which the system dies, and then its memory is used again.
// To keep hold of one for longer, keep a reference or its [Entity].
type System[C any] struct{ header[C] }

// AnySystem is a pointer to any system. Embed it in an interface to find systems by their methods.
type AnySystem interface {
	sealed
	Entity() Entity
	World() *World
	SetEnabled(on bool)
	Remove()
	Nested() iter.Seq[AnySystem]
}

func (s *System[C]) bind(component *C) { engine.SetData(&s.header, component) }

func (s *System[C]) record() *engine.System { return engine.SystemOf(&s.header) }

// Component returns a copy of the serialized data. Its slices and maps are shared with other instances: do not write to them.
func (s *System[C]) Component() C { return *engine.DataOf(&s.header) }

// Entity returns the entity that holds the component.
func (s *System[C]) Entity() Entity { return Entity(s.record().Entity()) }

// World returns the system's world.
func (s *System[C]) World() *World { return (*World)(s.record().World()) }

// Rand returns the world's seeded generator, which snapshots and replays keep. Local subtrees share another.
func (s *System[C]) Rand() *rand.Rand { return s.record().Rand() }

// SetEnabled sets the component's own flag. Off stops it and its nested systems at once; on lets them start when the pass ends.
func (s *System[C]) SetEnabled(on bool) { s.record().SetEnabled(on) }

// Remove takes the component and its nested ones off the entity at once, and unbinds what depends on them.
// Their OnStop and OnDispose run when the pass ends. A second call does nothing.
func (s *System[C]) Remove() { s.record().Remove() }

// Nested yields the systems nested directly in this one, in the order written, whatever their status.
func (s *System[C]) Nested() iter.Seq[AnySystem] {
	return func(yield func(AnySystem) bool) { eachNested(s.record(), yield) } // Small enough to inline, so a loop allocates nothing.
}

func eachNested(s *engine.System, yield func(AnySystem) bool) { public(s.Nested())(yield) }

func public(systems iter.Seq[*engine.System]) iter.Seq[AnySystem] {
	return func(yield func(AnySystem) bool) {
		for s := range systems {
			if !yield(s.Self().(AnySystem)) { //nolint:forcetypeassert // Start-up refuses any other system.
				return
			}
		}
	}
}

// Add gives e the component C, after those that it has. edit changes a copy of the defaults, and nil keeps them.
// The system can be looked up at once, and starts when the pass ends. A second of a type is labelled "#2".
func Add[C any](e Entity, edit func(*C)) error { return engine.Add(engine.Entity(e), nil, edit) }

// AddNested is [Add] for a component nested in another.
func AddNested[C any](enclosing AnySystem, edit func(*C)) error {
	s := engine.SystemOf(enclosing)
	if !s.Alive() {
		return fmt.Errorf("cannot nest %s in a component: %w", reflect.TypeFor[C]().Name(), engine.ErrDead)
	}
	return engine.Add(s.Entity(), s, edit)
}

// NameOf returns the name of a system's component as a file spells it, with any label: "Say#bye".
func NameOf(s AnySystem) string {
	if record := engine.SystemOf(s); record != nil {
		return record.Name()
	}
	return ""
}
