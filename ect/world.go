package ect

import (
	"fmt"
	"iter"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
)

// World is one running game: the tree of entities, and the clock. Packages app and apptest make one.
type World engine.World

// Root returns the entity above all others. A scene's top entities are its children.
func (w *World) Root() Entity { return Entity((*engine.World)(w).Root()) }

// Find returns the entity at a path from the root, with or without its leading "/", or with an "@alias" or a UUID.
func (w *World) Find(path string) (Entity, bool) { return w.Root().Find(path) }

// ByID returns the living entity with that id.
func (w *World) ByID(id uuid.UUID) (Entity, bool) {
	e, ok := (*engine.World)(w).ByID(id)
	return Entity(e), ok
}

// Group yields the living members of a group in tree order, active or not. The loop may change the tree: a member that has
// left is skipped, and one that has joined is not visited.
func (w *World) Group(name string) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		(*engine.World)(w).EachInGroup(name, func(e engine.Entity) bool { return yield(Entity(e)) })
	}
}

// Tick returns the number of the tick that is running or ran last. The first is 1.
func (w *World) Tick() uint64 { return (*engine.World)(w).Tick() }

// ConfirmedTick returns the latest tick that cannot turn out otherwise. That is [World.Tick], unless this is a client that predicts.
// It differs between machines, so it is for local systems.
func (w *World) ConfirmedTick() uint64 { return (*engine.World)(w).ConfirmedTick() }

// Rollbacks counts how often the world has gone back to an earlier tick, or caught up again. A cache that is good for one tick must
// also be dropped when this changes. It differs between machines.
func (w *World) Rollbacks() uint64 { return (*engine.World)(w).Rollbacks() }

// TickLength returns the seconds of game time in a tick, which is the dt of every update.
func (w *World) TickLength() float64 { return (*engine.World)(w).TickLength() }

// Reseed starts the random numbers of shared systems again, as in a new game with that seed. The generator is state, so saved games,
// replays and servers all follow. A seed from outside the game, such as the clock's, has to come in a command. It panics in a local system.
func (w *World) Reseed(seed uint64) { (*engine.World)(w).Reseed(seed) }

// Online reports whether this is one machine among several: a server, a client, or the replay of one. It is the same on
// all of them, and does not change while a system runs: hosting, joining and leaving start every system anew.
func (w *World) Online() bool { return (*engine.World)(w).Online() }

// Logf writes a line to the game's log, which is standard error unless a test holds it.
func (w *World) Logf(format string, args ...any) {
	(*engine.World)(w).Log(fmt.Sprintf(format, args...))
}

// Service returns the first of the host's services that is a T. A system that cannot do without one declares a
// validation.Service instead.
//
// A service takes part in each tick if it has either of these methods. Each call is a pass of its own.
//
//	BeforeUpdate()           after the input events, before OnCompute
//	AfterUpdate(dt float64)  between OnUpdate and OnLateUpdate
//
// A panic in one is logged as a system's is. The game goes on without that service's hooks, and ends with status 1.
//
// A service that shared systems change needs one more, for prediction and --rollback-check. It is called after each tick, and its
// result, which may be nil, each time that the world goes back to that tick.
//
//	SaveTick() (restore func())
func Service[T any](w *World) (T, bool) { return engine.ServiceOf[T]((*engine.World)(w)) }

// Lookup returns the system of e that is a T, whatever its status. Of several it takes the least nested, then the first.
func Lookup[T AnySystem](e Entity) (T, bool) { return engine.Lookup[T](engine.Entity(e)) }

// Find is [Lookup] on the entity at a path, an "@alias" or a UUID. A path starts at from, or with "/" at the root.
func Find[T AnySystem](from Entity, path string) (T, bool) {
	e, _ := from.Find(path)
	return Lookup[T](e)
}

// All yields the running systems that are a T, in tree order. The loop may change the tree: one that stops is skipped.
// From its first use for a T, the world keeps the list, so a call costs only what it yields.
func All[T AnySystem](w *World) iter.Seq[T] { return Under[T](w.Root()) }

// Under is [All] for e and its descendants.
func Under[T AnySystem](e Entity) iter.Seq[T] {
	return func(yield func(T) bool) { engine.Each(engine.Entity(e), yield) }
}

// Starting yields, in no promised order, the systems that are a T and are due to start when the pass ends, such as those
// just spawned. They are bound, and may be yet to have OnInit. With [All], it lets a query see what was made a moment ago.
func Starting[T AnySystem](w *World) iter.Seq[T] {
	return func(yield func(T) bool) { engine.EachStarting((*engine.World)(w), new(uint64), yield) }
}

// StartingSince is [Starting] for a caller that asks often. It skips most of what it has yielded before with the same mark, so
// a thousand calls in a pass of a thousand spawns cost no more than one. The loop updates the mark.
func StartingSince[T AnySystem](w *World, mark *StartMark) iter.Seq[T] {
	return func(yield func(T) bool) { engine.EachStarting((*engine.World)(w), &mark.seen, yield) }
}

// StartMark is how far a caller of [StartingSince] has got. The zero StartMark has seen nothing.
type StartMark struct{ seen uint64 }

// Moves counts the changes that SetParent, SetIndex and rollbacks have made. While it stays the same, so do the order of any two
// entities and whether one is local. It is for a service's caches; it is not saved, and differs between machines.
func (w *World) Moves() uint64 { return (*engine.World)(w).Moves() }

// Caller says whose code is running. A service asks, so that what it does for a local system changes nothing that a shared one sees.
type Caller uint8

// The callers.
const (
	CallerNone   Caller = iota // a command, a service, a test, OnCompute or OnBatch
	CallerShared               // a hook or handler of a system that every machine runs
	CallerLocal                // one of a system in a local subtree, or any that is drawing
)

// Caller returns whose code is running.
func (w *World) Caller() Caller {
	switch (*engine.World)(w).Caller() {
	case engine.ByHost:
		return CallerNone
	case engine.ByLocal:
		return CallerLocal
	}
	return CallerShared
}
