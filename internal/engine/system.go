package engine

import (
	"iter"
	"math/rand/v2"
	"reflect"
)

// Header is what a game's system embeds, through ect.System.
type Header[C any] struct {
	sys  *System
	data *C
}

// Sealed is satisfied only by types that embed a [Header].
type Sealed interface{ system() *System }

func (h *Header[C]) system() *System { return h.sys }

// SystemOf returns the engine's record of a game's system, or nil if it is in no world.
func SystemOf(s Sealed) *System {
	if s == nil {
		return nil
	}
	return s.system()
}

// DataOf returns the component of the system that embeds h, or nil if it is in no world.
func DataOf[C any](h *Header[C]) *C { return h.data }

// SetData points h at its component.
func SetData[C any](h *Header[C], data *C) { h.data = data }

// System is the engine's record of one system. It is good until the tick in which the system dies has ended.
// A nil *System ignores changes, and answers Entity, World and Status.
//
// A world holds many, so the record is small: what its neighbours have in common is in their chunk, and so is what few need.
type System struct {
	chunk     *chunk
	node      *node
	next      *System // in node.systems
	part      *Part
	flags     systemFlags
	birth     uint32 // rises among the systems of an entity
	startLow  uint32 // see startSeq
	startHigh uint16
	slot      uint16 // within the chunk
}

// systemExtra is what few systems need.
type systemExtra struct {
	parent     *System // the enclosing one
	owned      *subscription
	bornAt     uint64 // World.seq then; only with a generation
	depth      uint16 // how many enclose it
	generation uint16 // how many start or stop hooks led to its birth within one pass
}

type systemFlags uint32

const (
	systemDisabled systemFlags = 1 << iota // SetEnabled(false)
	bound
	initialized // owed an OnDispose
	running
	started // owed an OnStop
	failed
	dead
	pending  // in settler.pending
	invalid  // in settler.invalid
	fresh    // born during this tick, so not updated in it
	starting // inside OnStart
	ending   // inside OnStop, where its slots hold what it started with
	newborn  // no link has seen it yet
	reviewed // in binder.reviewing
	wasBound // bound when its review began
	unplaced // in the round of starts being ordered
	placing
	nested        // another system encloses it
	hasExtra      // its systemExtra has been written to
	listsOutdated // one of its lists of references may be

	rewinds   // a [History] takes it back
	pinned    // dead, and kept until that is confirmed
	unborn    // its birth has been undone
	suspended // local, and running but that the world is away
	bornAway  // local, and born while the world is away
)

func (s *System) is(flags systemFlags) bool { return s.flags&flags != 0 }

func (s *System) kind() *Kind { return s.chunk.kind }

// more returns the system's extra record, to write to.
func (s *System) more() *systemExtra {
	c := s.chunk
	if c.extras == nil {
		c.extras = make([]systemExtra, len(c.systems))
	}
	s.flags |= hasExtra
	return &c.extras[s.slot]
}

// enclosing returns the system that s is nested in, or nil.
func (s *System) enclosing() *System {
	if !s.is(nested) {
		return nil
	}
	return s.chunk.extras[s.slot].parent
}

// depth returns how many systems enclose s.
func (s *System) depth() uint16 {
	if !s.is(nested) {
		return 0
	}
	return s.chunk.extras[s.slot].depth
}

// owned returns the newest of the subscriptions that s owns, or nil.
func (s *System) owned() *subscription {
	if !s.is(hasExtra) {
		return nil
	}
	return s.chunk.extras[s.slot].owned
}

// startSeq returns World.seq as of the system's last start. Its 48 bits last for centuries.
func (s *System) startSeq() uint64 { return uint64(s.startHigh)<<32 | uint64(s.startLow) }

// index returns the system's number within its store.
func (s *System) index() int { return s.chunk.first + int(s.slot) }

func (s *System) has(hooks hookSet) bool { return s.chunk.hooks&hooks != 0 }

func (s *System) header() *rawHeader { return as[rawHeader](s.at().plus(s.kind().header)) }

// encloses reports whether other, which follows s in its entity's list, is nested in s.
func (s *System) encloses(other *System) bool {
	return other != nil && other.is(nested) && other.depth() > s.depth()
}

// Kind returns the system's definition.
func (s *System) Kind() *Kind { return s.kind() }

// Part returns what the system was built from. Its Data is the plan's, which an override may have replaced.
func (s *System) Part() *Part { return s.part }

// Data returns the component, a *C that must not be written to.
func (s *System) Data() any { return s.header().data.value(s.kind().Component).Addr().Interface() }

// State returns the settable field Kind().State[i].
func (s *System) State(i int) reflect.Value {
	f := &s.kind().State[i]
	return s.at().plus(f.Offset).value(f.Type)
}

// Name returns the component's name with any label: "Say#bye".
func (s *System) Name() string { return s.part.name() }

// Key returns the name that is unique within the entity: "Movement/Jump".
func (s *System) Key() string {
	if s.enclosing() != nil {
		return s.enclosing().Key() + "/" + s.Name()
	}
	return s.Name()
}

// String returns "/World/Hero:Movement/Jump".
func (s *System) String() string { return s.node.path() + ":" + s.Key() }

// Entity returns the system's entity.
func (s *System) Entity() Entity {
	if s == nil {
		return Entity{}
	}
	return s.node.handle()
}

// World returns the system's world.
func (s *System) World() *World {
	if s == nil {
		return nil
	}
	return s.chunk.world
}

// Enclosing returns the system that s is nested in, or nil.
func (s *System) Enclosing() *System { return s.enclosing() }

// Alive reports whether s has been neither removed nor destroyed.
func (s *System) Alive() bool { return s != nil && s.node != nil && !s.is(dead) }

// Running reports whether s has started and not stopped since.
func (s *System) Running() bool { return s != nil && s.is(running) }

// Enabled returns the system's own flag.
func (s *System) Enabled() bool { return s.Alive() && !s.is(systemDisabled) }

// Rand returns the random stream of the system's side of the world, shared or local.
func (s *System) Rand() *rand.Rand {
	if s == nil {
		panic("trellis: Rand was called on a system that is in no world; use it from OnInit on")
	}
	w := s.chunk.world
	w.checkNotFrozen("Rand")
	if s.node.is(local) {
		return w.random.local.rand
	}
	return w.random.shared.rand
}

// Nested yields the systems nested directly in s. They may be added and removed meanwhile.
func (s *System) Nested() iter.Seq[*System] {
	return func(yield func(*System) bool) {
		if s == nil {
			return
		}
		for n := s.next; s.encloses(n); n = n.next {
			if n.enclosing() == s && n.is(dead) == s.is(dead) && !yield(n) {
				return
			}
		}
	}
}

func (s *System) changeable(change string) bool { return s.Alive() && s.node.accepts(change) }

// SetEnabled sets the system's own flag.
func (s *System) SetEnabled(on bool) {
	if !s.changeable("SetEnabled") || on != s.is(systemDisabled) {
		return
	}
	if h := s.chunk.world.past(); h.logs(s.node) {
		h.note(nil) // The frames hold the flag.
	}
	s.flags ^= systemDisabled
	if on {
		s.queue()
	} else {
		s.halt()
	}
}

// Callable reports whether s has had OnInit's turn, has not failed, and holds all of its required targets.
func (s *System) Callable() bool {
	if s == nil || s.flags&(initialized|failed) != initialized {
		return false
	}
	links := s.links()
	for i := range links {
		if l := &links[i]; l.kind.IsRequired() && l.slot().isEmpty() {
			return false
		}
	}
	return true
}
