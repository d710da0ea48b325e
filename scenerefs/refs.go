// Package scenerefs lets a system point at other entities. A reference is a field of the system, and a key of its
// component in TOML: Target is `target = "@player"`. It is a validation too, with the rules of package validation.
//
// A file gives an address: a path from the entity that holds the component ("Sword", "../Bat", "."), a path from the top
// of that file ("/World/Hero"), an alias ("@player") or a UUID. The reference binds to the entity that is there and follows
// it through moves and renames. When that entity dies, it binds again as soon as something is at the address. An alias
// always follows its newest living holder.
//
// Set binds one entity and never another.
package scenerefs

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

// Ref requires a T on the entity that it points at: the least nested there, and then the first written.
type Ref[T ect.AnySystem] struct {
	slot engine.Slot[T] `link:"ref"`
	link *engine.Link
}

// Get returns the target.
func (r *Ref[T]) Get() T {
	if r.slot.Empty() {
		panic(r.link.Complaint())
	}
	return r.slot.Target
}

// Set points r at e, and the zero Entity clears it. If that changes the target, the system stops at once, and starts
// again when the pass ends if it can.
func (r *Ref[T]) Set(e ect.Entity) { r.link.Set(engine.Entity(e)) }

// Optional is a [Ref] that the system runs without.
type Optional[T ect.AnySystem] struct {
	slot engine.Slot[T] `link:"optional ref"`
	link *engine.Link
}

// Get returns the target, if there is one.
func (r *Optional[T]) Get() (T, bool) { return r.slot.Target, !r.slot.Empty() }

// Set is [Ref.Set].
func (r *Optional[T]) Set(e ect.Entity) { r.link.Set(engine.Entity(e)) }

// List is any number of [Optional] references, written as an array of addresses.
type List[T ect.AnySystem] struct {
	slot engine.ListSlot[T] `link:"list"`
	link *engine.Link
}

// Get returns the targets that are there now, in the order written. The slice is read-only, and later changes leave it as it is.
func (r *List[T]) Get() []T {
	if r.slot.Targets == nil {
		r.link.Gather()
	}
	return r.slot.Targets
}

// Set replaces the list, as [Ref.Set] does one reference. Dead entities are left out.
func (r *List[T]) Set(entities ...ect.Entity) {
	own := make([]engine.Entity, len(entities))
	for i, e := range entities {
		own[i] = engine.Entity(e)
	}
	r.link.Set(own...)
}

// Entity requires a living entity, whatever components it has.
type Entity struct {
	slot engine.Slot[engine.Entity] `link:"entity"`
	link *engine.Link
}

// Get returns the entity.
func (r *Entity) Get() ect.Entity {
	if r.slot.Empty() {
		panic(r.link.Complaint())
	}
	return ect.Entity(r.slot.Target)
}

// Set is [Ref.Set].
func (r *Entity) Set(e ect.Entity) { r.link.Set(engine.Entity(e)) }
