package engine

import (
	"reflect"

	"github.com/trellis/trellis/internal/shape"
)

// Slot is the first field of a validation or reference, tagged `link:"kind"`. One that can be set, or must explain itself,
// has a *Link as its second. T is a pointer, an interface or an Entity, and zero while the link is unmet.
type Slot[T any] struct{ Target T }

// ListSlot is the [Slot] of a list of references. While Targets is nil, call [Link.Gather] before reading it.
type ListSlot[T any] struct{ Targets []T }

// ServiceSlot is the [Slot] of a service, which may be of any type and have any value.
type ServiceSlot[T any] struct {
	Target  *T // nil, or the address of service
	service T
}

// slotOps is the code that needs to know T.
type slotOps struct {
	target    reflect.Type
	set       func(at place, target any)
	setList   func(at place, targets []*System)
	unsetList func(at place)
}

func (*Slot[T]) slotOps() slotOps {
	return slotOps{target: reflect.TypeFor[T](), set: func(at place, target any) { as[Slot[T]](at).Target, _ = target.(T) }}
}

func (*ServiceSlot[T]) slotOps() slotOps {
	return slotOps{target: reflect.TypeFor[T](), set: func(at place, target any) {
		slot := as[ServiceSlot[T]](at)
		service, given := target.(T)
		*slot = (ServiceSlot[T]{service: service})
		if given {
			slot.Target = &slot.service
		}
	}}
}

func (*ListSlot[T]) slotOps() slotOps {
	return slotOps{target: reflect.TypeFor[T](), setList: func(at place, targets []*System) {
		list := make([]T, len(targets))
		for i, s := range targets {
			list[i], _ = s.Self().(T)
		}
		as[ListSlot[T]](at).Targets = list
	}, unsetList: func(at place) { as[ListSlot[T]](at).Targets = nil }}
}

// LinkKind says where a validation or reference looks for its target.
type LinkKind uint8

// The kinds of link. Their tags are in linkTags.
const (
	Sibling LinkKind = iota
	OptionalSibling
	Parent
	Child
	Ancestor
	OptionalAncestor
	Service
	Ref
	OptionalRef
	ListRef
	EntityRef
)

func linkTags() map[string]LinkKind {
	return map[string]LinkKind{
		"sibling": Sibling, "optional sibling": OptionalSibling, "parent": Parent, "child": Child,
		"ancestor": Ancestor, "optional ancestor": OptionalAncestor, "service": Service,
		"ref": Ref, "optional ref": OptionalRef, "list": ListRef, "entity": EntityRef,
	}
}

// linkKinds is a set of [LinkKind].
type linkKinds uint16

const (
	localLinks     linkKinds = 1<<Sibling | 1<<OptionalSibling | 1<<Parent | 1<<Child
	ancestorLinks  linkKinds = 1<<Ancestor | 1<<OptionalAncestor
	referenceLinks linkKinds = 1<<Ref | 1<<OptionalRef | 1<<ListRef | 1<<EntityRef
	optionalLinks  linkKinds = 1<<OptionalSibling | 1<<OptionalAncestor | 1<<OptionalRef | 1<<ListRef
)

func (k LinkKind) in(set linkKinds) bool { return set&(1<<k) != 0 }

// IsReference reports whether files and Set choose the target.
func (k LinkKind) IsReference() bool { return k.in(referenceLinks) }

// IsRequired reports whether a system waits without the target.
func (k LinkKind) IsRequired() bool { return !k.in(optionalLinks) }

// LinkField is a validation or reference of a system. Type is its target's.
type LinkField struct {
	shape.Field
	Kind  LinkKind
	Wants string // the name of the target's type: "Transform". Replays hold it; messages use [Catalog.Wanted]

	handle  uintptr // the offset of the *Link after the Slot, or 0
	direct  bool    // Type is a pointer, so the slot of a system is that system's address
	ops     slotOps
	accepts []bool // by Kind.index
}

func newLinkField(f shape.Field, ops slotOps) LinkField {
	wrapper := f.Type
	f.Type, f.Shape = ops.target, shape.Of(ops.target)
	l := LinkField{Field: f, Kind: linkTags()[wrapper.Field(0).Tag.Get("link")], ops: ops}
	l.direct = f.Type.Kind() == reflect.Pointer
	if wrapper.NumField() > 1 {
		l.handle = f.Offset + wrapper.Field(1).Offset
	}
	return l
}

// Accepts reports whether a system of that kind can be the target.
func (f *LinkField) Accepts(k *Kind) bool { return f.accepts[k.index] }
