package shape

import (
	"encoding"
	"image/color"
	"reflect"
	"sync"
	"time"
)

// Class is the way in which a type is spelled in a file.
type Class uint8

// The classes. A type is of the first that fits it.
const (
	Unsupported Class = iota
	Entity
	Address
	Ref
	Asset
	Duration
	Color // color.RGBA, color.NRGBA or pixel.RGBA
	Text  // an encoding.TextUnmarshaler
	Vector
	Struct
	Bool
	Int
	Uint
	Float
	String
	List // a slice or an array
	Map
	Pointer
)

// IsScalar reports whether c is a boolean, a number or a string.
func (c Class) IsScalar() bool { return c >= Bool && c <= String }

// Type describes a Go type. It is read-only.
type Type struct {
	Go    reflect.Type
	Class Class
	Under Class // the class by reflect.Kind alone
	Key   *Type // of a map

	// Keys are the fields of a struct that files set: the exported ones, with those of embedded structs among them, but
	// for those tagged `toml:"-"`.
	Keys Fields
	// Saved are the fields of a struct that a saved game keeps of a component's data: Keys, and the other plain ones.
	Saved Fields
	// State are the fields of a plain struct that are state: Saved, but for those tagged `ect:"-"`.
	State Fields
	// Err tells of bad tags and clashing keys among Keys.
	Err error

	// Plain is true for what a system keeps as state: booleans, numbers, strings, entities, addresses, types that turn into
	// text and back, and structs, arrays, slices and maps of those. A field tagged `ect:"-"` may be of any type.
	Plain bool
	// Flat is true for a plain type of which an assignment makes an independent copy.
	Flat bool
	// Owns is true if [Clone] does more than an assignment.
	Owns bool
	// Marshals is true for an encoding.TextMarshaler.
	Marshals bool
	// OneOf is true for a struct of which one key is set at a time, and which a file spells as that key's value alone.
	OneOf bool

	elem    *Type   // nil for a pointer, so that describing a type never walks all that it points to
	members []Field // of a struct, as declared
	owned   []Field // the members that [Clone] copies
	reads   bool    // it is an encoding.TextUnmarshaler
	byText  bool    // as state it is its text, and what is inside does not count
	whole   bool    // an assignment copies its state and nothing else, and shares nothing that can change
	names   func() []string
	plan    func() *Plan
}

// described remembers each description. One depends on its type alone and never changes, so games that run side by side
// cannot affect each other through it.
var described sync.Map // reflect.Type to *Type

// Of returns the description of t. It may be called from any goroutine.
func Of(t reflect.Type) *Type {
	if known, ok := described.Load(t); ok {
		return known.(*Type) //nolint:forcetypeassert // Nothing else is stored.
	}
	// Types may hold each other, so each step is taken for all the new ones before the next.
	found := map[reflect.Type]*Type{}
	top := declare(t, found)
	for _, step := range []func(*Type){(*Type).findByText, (*Type).findProperties, (*Type).findFields} {
		for _, d := range found {
			step(d)
		}
	}
	for _, d := range found {
		described.LoadOrStore(d.Go, d)
	}
	return top
}

// Elem returns the element of a slice, an array, a map or a pointer.
func (t *Type) Elem() *Type {
	if t.elem == nil {
		return Of(t.Go.Elem())
	}
	return t.elem
}

// declare notes what t is made of, and adds to found the types that had no description.
func declare(t reflect.Type, found map[reflect.Type]*Type) *Type {
	if known, ok := described.Load(t); ok {
		return known.(*Type) //nolint:forcetypeassert // Nothing else is stored.
	}
	if d := found[t]; d != nil {
		return d
	}
	d := &Type{Go: t, Under: classOfKind(t.Kind())}
	found[t] = d
	d.reads = reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	d.Marshals = reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]())
	d.Class, d.OneOf = d.classify(), mark(t) == "oneof"
	d.names = sync.OnceValue(d.findNames)
	d.plan = sync.OnceValue(func() *Plan { return new(compiler).elementPlan(d, d.layout(nil)) })
	switch d.Under {
	case Map:
		d.Key, d.elem = declare(t.Key(), found), declare(t.Elem(), found)
	case List:
		d.elem = declare(t.Elem(), found)
	case Struct:
		for sf := range t.Fields() {
			m := readField(t, sf)
			m.Shape = declare(sf.Type, found)
			d.members = append(d.members, m)
			if m.isOwned() {
				d.owned = append(d.owned, m)
			}
		}
	default:
	}
	return d
}

func (t *Type) classify() Class {
	g := t.Go
	switch {
	case mark(g) == "entity":
		return Entity
	case mark(g) == "address":
		return Address
	case t.Under == Struct && g.NumField() == 1 && mark(g.Field(0).Type) == "file", t.Wants() != nil:
		return Ref
	case t.Under == Struct && g.NumField() == 2 && mark(g.Field(0).Type) == "file":
		return Asset
	case g == reflect.TypeFor[time.Duration]():
		return Duration
	case g == reflect.TypeFor[color.RGBA](), g == reflect.TypeFor[color.NRGBA](),
		g.Name() == "RGBA" && g.PkgPath() == "github.com/faiface/pixel": // by name, to keep Pixel out of the engine
		return Color
	case t.reads:
		return Text
	case t.Under == Struct && g.NumField() == 2 && isCoordinate(g.Field(0), "X") && isCoordinate(g.Field(1), "Y"):
		return Vector
	}
	return t.Under
}

// Wants returns the type of system that the prefab of a prefab.RefTo must have, and nil for any other type.
func (t *Type) Wants() reflect.Type {
	if g := t.Go; t.Under == Struct && g.NumField() == 2 && mark(g.Field(0).Type) == "file" && g.Field(1).Type.Kind() == reflect.Array {
		return g.Field(1).Type.Elem().Elem()
	}
	return nil
}

// mark returns the `trellis` tag of a struct's first field. The packages above this one name their special types so, and a
// type that is declared over one of those keeps the tag.
func mark(t reflect.Type) string {
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		return ""
	}
	return t.Field(0).Tag.Get("trellis")
}

// IsWiring reports whether t is a validation, a reference, an action or a Value: a struct around one of the engine's parts.
func (t *Type) IsWiring() bool {
	if t.Under != Struct || len(t.members) == 0 || t.members[0].embedded {
		return false
	}
	return t.members[0].Shape.isEnginePart()
}

func isCoordinate(sf reflect.StructField, name string) bool {
	class := classOfKind(sf.Type.Kind())
	return sf.Name == name && sf.Tag.Get("toml") != "-" && (class == Int || class == Uint || class == Float)
}

func classOfKind(kind reflect.Kind) Class {
	switch {
	case kind == reflect.Bool:
		return Bool
	case kind >= reflect.Int && kind <= reflect.Int64:
		return Int
	case kind >= reflect.Uint && kind <= reflect.Uint64:
		return Uint
	case kind == reflect.Float32, kind == reflect.Float64:
		return Float
	case kind == reflect.String:
		return String
	case kind == reflect.Slice, kind == reflect.Array:
		return List
	case kind == reflect.Map:
		return Map
	case kind == reflect.Pointer:
		return Pointer
	case kind == reflect.Struct:
		return Struct
	}
	return Unsupported
}
