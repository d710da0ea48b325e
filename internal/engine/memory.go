package engine

import (
	"reflect"
	"unsafe"

	"github.com/trellis/trellis/internal/shape"
)

// This file holds the engine's use of package unsafe. What makes it sound:
//   - A system lives in a []S that the garbage collector knows by its real type, and never moves.
//   - Every offset comes from reflection on that S and never passes through a pointer.
//   - Header[C] and Signal[T] begin with fields whose layout does not depend on their type argument.
//   - Every kind of Slot begins with a pointer, which is nil exactly while the slot is empty.

// place is the address of a system or of one of its fields.
type place struct{ p unsafe.Pointer }

func placeOf[T any](v *T) place { return place{unsafe.Pointer(v)} }

// placeOfValue returns where the addressable v lives.
func placeOfValue(v reflect.Value) place { return place{v.Addr().UnsafePointer()} }

func (at place) plus(offset uintptr) place { return place{unsafe.Add(at.p, offset)} }

// scatter returns a number that differs in its low bits for places that lie near each other.
func (at place) scatter() uint { return uint(uint64(uintptr(at.p)) * 0x9e3779b97f4a7c15 >> 40) }

// as returns the T that lives at a place.
func as[T any](at place) *T { return (*T)(at.p) }

// value returns the settable t that lives here, be its field exported or not.
func (at place) value(t reflect.Type) reflect.Value { return reflect.NewAt(t, at.p).Elem() }

// Empty reports whether the link is unmet. It tests the word that Get goes on to use, so a slot needs no flag of its own.
func (s *Slot[T]) Empty() bool { return *(*unsafe.Pointer)(unsafe.Pointer(s)) == nil }

// isEmpty is [Slot.Empty] for the slot that lives here.
func (at place) isEmpty() bool { return *(*unsafe.Pointer)(at.p) == nil }

// rawHeader is a [Header] of any component.
type rawHeader struct {
	sys  *System
	data place
}

// methodAs returns a method expression func(*S, ...) as an F, which is the same function type with place for *S.
// Both are one pointer, so the two are called alike.
func methodAs[F any](method reflect.Method) F {
	holder := reflect.New(method.Type)
	holder.Elem().Set(method.Func)
	return *(*F)(holder.UnsafePointer())
}

// at returns where the game's system lives.
func (s *System) at() place { return s.chunk.base.plus(uintptr(s.slot) * s.chunk.systemSize) }

// links returns the system's links, by the index of Kind.Links. Its chunk holds that many for each system, and one if that is none.
// Slicing an array spares the checks of unsafe.Slice, which cost a tenth of a spawn.
func (s *System) links() []Link {
	count := s.chunk.linkCount
	first := unsafe.Add(unsafe.Pointer(unsafe.SliceData(s.chunk.links)), int(s.slot)*count*int(unsafe.Sizeof(Link{})))
	return (*[1 << 16]Link)(first)[:uint16(count):uint16(count)]
}

// placeOfData returns where a component, given as a *C, lives.
func placeOfData(data any) place { return place{(*[2]unsafe.Pointer)(unsafe.Pointer(&data))[1]} }

// Self returns the game's system, a *S. An interface that holds a pointer is a type word and then that pointer, so the store's
// nil *S becomes any of its systems by a write to the second word. That keeps 16 bytes out of every record.
func (s *System) Self() any {
	self := s.chunk.store.nilSystem
	(*[2]unsafe.Pointer)(unsafe.Pointer(&self))[1] = s.at().p
	return self
}

// entitySum is the [shape.IDs] of all hashes.
func entitySum(entity unsafe.Pointer) shape.Sum { return (*Entity)(entity).sum() }

// sum runs a plan on the system that lives here.
func (at place) sum(plan *shape.Plan) shape.Sum { return plan.Sum(at.p, entitySum) }
