package actions

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

// Value holds a T and tells its observers when that changes. As a field of a system it is state, and a file can connect it
// as it would an [Action]. The zero Value holds T's zero; do not copy one that is in use.
type Value[T comparable] struct {
	signal engine.Signal[T]
	value  T
}

// NewValue returns a Value that starts out holding value, for a component's System method.
func NewValue[T comparable](value T) Value[T] { return Value[T]{value: value} }

// Get returns what v holds.
func (v *Value[T]) Get() T { return v.value }

// Set stores value and, if it differs from what v held, calls the observers with it.
func (v *Value[T]) Set(value T) {
	v.signal.CheckThawed("Set on a Value")
	if value != v.value {
		v.value = value
		v.signal.Execute(value)
	}
}

// Subscribe has handler called with each new value, by the rules of [Action.Subscribe].
func (v *Value[T]) Subscribe(owner ect.AnySystem, handler func(T)) Subscription {
	return Subscription(v.signal.Subscribe(owner, handler))
}

// Connect is [Action.Connect] for each new value.
func (v *Value[T]) Connect(receiver ect.AnySystem, method string) (Subscription, error) {
	s, err := v.signal.Connect(receiver, method)
	return Subscription(s), err
}

// View returns v without its Set.
func (v *Value[T]) View() View[T] { return View[T]{v} }

// View is a [Value] that can be read and observed but not set. It is good for as long as a pointer to the Value's system is.
type View[T comparable] struct{ value *Value[T] }

// Get returns what the Value holds.
func (v View[T]) Get() T { return v.value.Get() }

// Subscribe is [Value.Subscribe].
func (v View[T]) Subscribe(owner ect.AnySystem, handler func(T)) Subscription {
	return v.value.Subscribe(owner, handler)
}
