package reload

import "github.com/trellis/trellis/internal/engine"

// A reference follows its entity through moves and renames. That is right when gameplay makes them. When a file does, the
// reference must lead where its address does, as it would after a fresh load.

// reference is one link of a system.
type reference struct {
	system *engine.System
	index  int
}

// stale returns the addresses of a reference, and whether any leads elsewhere than to its present target. One that was
// given an entity from Go has no address, and counts as stale.
func (r reference) stale() (addresses []engine.Address, stale bool) {
	for _, t := range r.system.Links()[r.index].Targets() {
		target, _ := t.Address.Resolve(r.system.Entity())
		addresses, stale = append(addresses, t.Address), stale || target != t.Entity
	}
	return addresses, stale
}

func eachReference(w *engine.World, visit func(reference)) {
	for e := range w.Root().Subtree() {
		for s := range e.Systems() {
			for i := range s.Kind().Links {
				if s.Kind().Links[i].Kind.IsReference() {
					visit(reference{s, i})
				}
			}
		}
	}
}

// staleReferences lists the references that gameplay has led away from their addresses.
func staleReferences(w *engine.World) map[reference]bool {
	found := map[reference]bool{}
	eachReference(w, func(r reference) {
		if _, stale := r.stale(); stale {
			found[r] = true
		}
	})
	return found
}

// refreshReferences points the stale references at their addresses again, except those given.
func refreshReferences(w *engine.World, except map[reference]bool) {
	eachReference(w, func(r reference) {
		if addresses, stale := r.stale(); stale && !except[r] {
			r.system.Links()[r.index].SetAddresses(addresses...)
		}
	})
}
