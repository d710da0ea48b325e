package engine

import (
	"errors"
	"slices"
)

// Keeper holds shared state that is in no system, such as the commands that are due in the next tick.
// A world's image and its hash include it.
type Keeper interface {
	// Keep returns the state, or nil if there is none. The same state must give the same bytes.
	Keep() []byte
	// Restore takes back what Keep returned, which is nil if the image is from a world without this keeper.
	// It is called after the systems have started again.
	Restore(kept []byte) error
}

// GrowingKeeper is a [Keeper] whose state may gain fields. A [Layout] holds their names, so an old replay checks those that it knew.
type GrowingKeeper interface {
	Keeper
	// Fields names all that the state can hold.
	Fields() []string
	// Hashed is Keep for the hash. It covers those fields, or all for nil, and does not depend on their order.
	Hashed(fields []string) []byte
}

// CommandKeeper is the name of the keeper of the simulation's commands, which the stored formats give a place of its own.
const CommandKeeper = "commands"

type namedKeeper struct {
	name string
	Keeper
	unhashed bool
}

func (k namedKeeper) hashed(fields []string) []byte {
	if growing, ok := k.Keeper.(GrowingKeeper); ok {
		return growing.Hashed(fields)
	}
	return k.Keep()
}

// AddKeeper gives the world one more [Keeper]. Saved games and replays hold its name, so that must never change.
// Keepers are restored in the order in which they were added.
func (w *World) AddKeeper(name string, k Keeper) { w.addKeeper(namedKeeper{name, k, false}) }

// AddUnhashedKeeper is AddKeeper for what an image holds and machines need not agree on, such as a command that is on its way.
func (w *World) AddUnhashedKeeper(name string, k Keeper) { w.addKeeper(namedKeeper{name, k, true}) }

func (w *World) addKeeper(k namedKeeper) {
	if slices.ContainsFunc(w.keepers, func(other namedKeeper) bool { return other.name == k.name }) {
		panic("trellis: the world has two keepers named " + k.name)
	}
	w.keepers = append(w.keepers, k)
}

// Kept returns the state of each keeper that has any, by its name.
func (w *World) Kept() map[string][]byte {
	kept := map[string][]byte{}
	for _, k := range w.keepers {
		if state := k.Keep(); len(state) > 0 {
			kept[k.name] = state
		}
	}
	return kept
}

func (w *World) restoreKept(kept map[string][]byte) error {
	var errs []error
	for _, k := range w.keepers {
		errs = append(errs, k.Restore(kept[k.name]))
	}
	return errors.Join(errs...)
}
