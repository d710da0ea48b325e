// Package journal is what package command's types are defined over: a command's definition, and the entry that notes
// what one command did to the tree so that it can be taken back and done again.
package journal

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
)

// Entry is one command's life, from its first execution through any undos and redos.
type Entry struct {
	world  *engine.World
	sender int

	ran       bool
	first     engine.Span // the numbers of the ids that the first execution spawned
	extra     engine.Span // those that the latest redo took beyond them
	destroyed destroyedTrees
	applied   bool // executed, and not reverted since

	seed   uint64
	seeded bool
	rand   *rand.Rand
}

// NewEntry returns the entry of a command that has yet to run.
func NewEntry(w *engine.World, sender int) *Entry { return &Entry{world: w, sender: sender} }

// World returns the command's world.
func (e *Entry) World() *engine.World { return e.world }

// Sender returns the number of the player who sent the command.
func (e *Entry) Sender() int { return e.sender }

// Rand returns a generator that starts alike in each execution.
func (e *Entry) Rand() *rand.Rand {
	e.world.CheckThawed("Rand")
	if !e.seeded {
		e.seed, e.seeded = e.world.SharedRand().Uint64(), true
	}
	if e.rand == nil {
		e.rand = rand.New(rand.NewPCG(e.seed, 0))
	}
	return e.rand
}

// Execute runs f, which must not panic, and then the hooks that its changes call for. From the second time on, what those spawn gets the
// ids that it got the first time.
func (e *Entry) Execute(f func()) {
	e.destroyed, e.rand = nil, nil
	fresh := e.world.Reissue(e.first, func() {
		f()
		e.world.EndPass()
	})
	if e.ran {
		e.extra = fresh
	} else {
		e.first = fresh
	}
	e.ran, e.applied = true, true
}

// Destroy destroys a subtree, and keeps what Revert needs to bring it back.
func (e *Entry) Destroy(top engine.Entity) {
	e.world.CheckThawed("Destroy")
	switch {
	case top == e.world.Root():
		top.EachChild(func(child engine.Entity) bool {
			e.Destroy(child)
			return true
		})
	case top.Alive():
		e.destroyed = append(e.destroyed, top.Capture())
		top.Destroy()
	}
}

// Revertible says why Revert would fail: a destroyed subtree has no parent to come back to.
func (e *Entry) Revertible() error { return e.destroyed.check(e.world) }

// Revert destroys what the latest execution spawned, and brings back what it destroyed. A second call does nothing.
func (e *Entry) Revert() error {
	if !e.applied {
		return nil
	}
	e.applied = false
	e.destroySpawned()
	err := e.destroyed.restore(e.world)
	if len(e.destroyed) > 0 {
		e.destroySpawned() // those that it both spawned and destroyed
	}
	e.destroyed = nil
	return err
}

func (e *Entry) destroySpawned() {
	for _, spawned := range slices.Concat(e.world.Issued(e.first), e.world.Issued(e.extra)) {
		spawned.Destroy()
	}
	e.world.EndPass()
}

// Lookup returns the system that is a T on the shared entity with an id.
func Lookup[T any](e *Entry, id uuid.UUID) (system T, err error) {
	entity, ok := e.world.ByID(id)
	if !ok || entity.Local() {
		return system, fmt.Errorf("there is no entity %s", id)
	}
	system, ok = engine.Lookup[T](entity)
	if !ok {
		t := reflect.TypeFor[T]()
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		return system, fmt.Errorf("%s has no %s", entity.Path(), strings.TrimSuffix(t.Name(), "System"))
	}
	return system, nil
}
