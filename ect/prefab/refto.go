package prefab

import (
	"fmt"
	"reflect"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// RefTo is a [Ref] to a prefab whose top entity has a system that is a T. The command check holds each file that sets one to that.
type RefTo[T ect.AnySystem] struct {
	file codec.File
	_    [0]*T // for package shape
}

// NewRefTo is [NewRef] for a RefTo.
func NewRefTo[T ect.AnySystem](name string) RefTo[T] { return RefTo[T]{file: NewRef(name).file} }

// Ref returns the plain Ref.
func (r RefTo[T]) Ref() Ref { return Ref{r.file} }

// IsZero reports whether r names no file.
func (r RefTo[T]) IsZero() bool { return r.Ref().IsZero() }

// String returns the file's path from the project's root.
func (r RefTo[T]) String() string { return r.file.Name }

// MarshalText returns what [RefTo.String] does.
func (r RefTo[T]) MarshalText() ([]byte, error) { return r.Ref().MarshalText() }

// UnmarshalText sets r as [NewRefTo] would.
func (r *RefTo[T]) UnmarshalText(text []byte) error {
	*r = NewRefTo[T](string(text))
	return nil
}

// Spawn is the function [Spawn] for r.
func (r RefTo[T]) Spawn(parent ect.Entity, overrides ...Override) (T, error) {
	return Spawn[T](r.Ref(), parent, overrides...)
}

// Spawn is [Ref.Spawn], and returns the system of the new entity that is a T. A prefab that has none is an error, and is not spawned.
func Spawn[T ect.AnySystem](r Ref, parent ect.Entity, overrides ...Override) (system T, err error) {
	if err := scene.Offers(engine.Entity(parent), r.file, reflect.TypeFor[T]()); err != nil {
		return system, err
	}
	e, err := r.Spawn(parent, overrides...)
	if err != nil {
		return system, err
	}
	system, ok := ect.Lookup[T](e)
	if !ok {
		e.Destroy()
		return system, fmt.Errorf("the overrides leave %s without the system that was asked for", r)
	}
	return system, nil
}
