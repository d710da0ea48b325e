// Package validation lets a system say, by the types of its fields, which other systems and services it needs.
//
// The system runs only while each required field has a living target whose own validations hold, so its hooks call Get
// and check nothing. The target need not be running. While one is missing the system waits, state intact, and that is
// logged once unless the field is tagged `ect:"late"`. Any change of a target, optional or not, gives OnStop and then OnStart.
//
// T is a pointer to a system, or an interface that embeds [ect.AnySystem].
//
// Get costs a load and a test. Its result is good until the tick ends, and in OnStop it is the target that the system
// started with. Get panics with the reason if its validation is unmet, which can happen only in a method that is called
// from outside, or in the OnDispose of a system that was waiting.
package validation

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

// Sibling requires another system of the same entity: the nearest in its tree of components, and then the first written.
type Sibling[T ect.AnySystem] struct {
	slot engine.Slot[T] `link:"sibling"`
	link *engine.Link
}

// Get returns the sibling.
func (v *Sibling[T]) Get() T {
	if v.slot.Empty() {
		panic(v.link.Complaint())
	}
	return v.slot.Target
}

// Optional is a [Sibling] that the system runs without.
type Optional[T ect.AnySystem] struct {
	slot engine.Slot[T] `link:"optional sibling"`
}

// Get returns the sibling, if there is one.
func (v *Optional[T]) Get() (T, bool) { return v.slot.Target, !v.slot.Empty() }

// Parent requires the component to be nested directly in a T.
type Parent[T ect.AnySystem] struct {
	slot engine.Slot[T] `link:"parent"`
	link *engine.Link
}

// Get returns the enclosing system.
func (v *Parent[T]) Get() T {
	if v.slot.Empty() {
		panic(v.link.Complaint())
	}
	return v.slot.Target
}

// Child requires a system nested in this one: the least nested, and then the first written.
// It starts after this one, as all nested systems do.
type Child[T ect.AnySystem] struct {
	slot engine.Slot[T] `link:"child"`
	link *engine.Link
}

// Get returns the nested system.
func (v *Child[T]) Get() T {
	if v.slot.Empty() {
		panic(v.link.Complaint())
	}
	return v.slot.Target
}

// Ancestor requires a system on an entity above this one, and takes the nearest.
type Ancestor[T ect.AnySystem] struct {
	slot engine.Slot[T] `link:"ancestor"`
	link *engine.Link
}

// Get returns the ancestor's system.
func (v *Ancestor[T]) Get() T {
	if v.slot.Empty() {
		panic(v.link.Complaint())
	}
	return v.slot.Target
}

// OptionalAncestor is an [Ancestor] that the system runs without.
type OptionalAncestor[T ect.AnySystem] struct {
	slot engine.Slot[T] `link:"optional ancestor"`
}

// Get returns the ancestor's system, if there is one.
func (v *OptionalAncestor[T]) Get() (T, bool) { return v.slot.Target, !v.slot.Empty() }

// Service requires something that the host gives: the first of app.Config.Services, or of Trellis's own, that is a T.
type Service[T any] struct {
	slot engine.ServiceSlot[T] `link:"service"`
	link *engine.Link
}

// Get returns the service.
func (v *Service[T]) Get() T {
	if v.slot.Target == nil {
		panic(v.link.Complaint())
	}
	return *v.slot.Target
}
