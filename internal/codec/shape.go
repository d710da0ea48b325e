package codec

import (
	"encoding"
	"image/color"
	"reflect"
	"slices"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
)

// Class is the way in which a type is spelled.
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

// Shape is what is known of a type.
type Shape struct {
	Class  Class
	Fields []engine.Field // of a struct

	under    Class // the class by reflect.Kind alone
	marshals bool
	byKey    map[string]int // exact keys, and folded ones
	known    []string
	scanned  bool // whether names is
}

// mayBeNull reports whether an [Encoder] can spell a value of this shape as Null.
func (s *Shape) mayBeNull() bool {
	return s.Class == Entity || slices.Contains([]Class{Unsupported, List, Map, Pointer}, s.under)
}

// Types remembers shapes. The zero value is ready, and is for one goroutine.
type Types struct {
	inFiles, inState map[reflect.Type]*Shape
}

// Of returns the shape of t in a file.
func (ts *Types) Of(t reflect.Type) *Shape { return ts.shape(t, false) }

func (ts *Types) shape(t reflect.Type, state bool) *Shape {
	shapes := &ts.inFiles
	if state {
		shapes = &ts.inState
	}
	if s := (*shapes)[t]; s != nil {
		return s
	}
	s := &Shape{under: classOfKind(t.Kind())}
	s.marshals = reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]())
	s.Class = classOf(t, s.under)
	if s.under == Struct {
		s.Fields, _ = engine.Fields(t) // the catalog has reported bad tags
		if state {
			s.Fields = appendHidden(s.Fields, t, nil)
		}
		s.byKey = make(map[string]int, 2*len(s.Fields))
		for i, f := range s.Fields {
			s.byKey[names.Fold(f.Key)] = i
		}
		for i, f := range s.Fields {
			s.byKey[f.Key] = i
		}
	}
	if *shapes == nil {
		*shapes = map[reflect.Type]*Shape{}
	}
	(*shapes)[t] = s
	return s
}

// appendHidden adds the plain fields of t that files cannot set, each under a key of its own.
func appendHidden(fields []engine.Field, t reflect.Type, index []int) []engine.Field {
	for sf := range t.Fields() {
		at := append(slices.Clip(index), sf.Index...)
		within := func(f engine.Field) bool { return len(f.Index) >= len(at) && slices.Equal(f.Index[:len(at)], at) }
		switch i := slices.IndexFunc(fields, within); {
		case i >= 0 && len(fields[i].Index) > len(at):
			fields = appendHidden(fields, sf.Type, at)
		case i < 0 && sf.Name != "_" && sf.Tag.Get("ect") != "-" && engine.IsPlain(sf.Type):
			key := names.SnakeCase(sf.Name)
			for slices.ContainsFunc(fields, func(f engine.Field) bool { return f.Key == key }) {
				key += "_"
			}
			fields = append(fields, engine.Field{Name: sf.Name, Key: key, Type: sf.Type, Index: at})
		}
	}
	return fields
}

func classOf(t reflect.Type, under Class) Class {
	switch {
	case engine.IsEntity(t):
		return Entity
	case engine.IsAddress(t):
		return Address
	case IsRef(t):
		return Ref
	case IsAsset(t):
		return Asset
	case t == reflect.TypeFor[time.Duration]():
		return Duration
	case t == reflect.TypeFor[color.RGBA](), t == reflect.TypeFor[color.NRGBA](), t == reflect.TypeFor[pixel.RGBA]():
		return Color
	case under != Pointer && engine.IsText(t):
		return Text
	case under == Struct && t.NumField() == 2 && isCoordinate(t.Field(0), "X") && isCoordinate(t.Field(1), "Y"):
		return Vector
	}
	return under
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

// Find returns the index of the field with any spelling of key, or -1. former tells that key is one that it had before.
func (s *Shape) Find(key string) (index int, former bool) {
	if i, ok := s.byKey[key]; ok {
		return i, false
	}
	folded := names.Fold(key)
	if i, ok := s.byKey[folded]; ok {
		return i, false
	}
	for i := range s.Fields {
		if slices.ContainsFunc(s.Fields[i].Was, func(old string) bool { return names.Fold(old) == folded }) {
			return i, true
		}
	}
	return -1, false
}

// Keys lists the keys of a struct.
func (s *Shape) Keys() []string {
	keys := make([]string, len(s.Fields))
	for i, f := range s.Fields {
		keys[i] = f.Key
	}
	return keys
}

// field returns the settable field of the addressable struct v.
func field(v reflect.Value, f *engine.Field) reflect.Value {
	if v = v.FieldByIndex(f.Index); !v.CanSet() {
		return engine.Exposed(v)
	}
	return v
}
