package codec

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Encoder spells Go values as a [Decoder] reads them. The zero value is ready.
type Encoder struct {
	Dir string // the folder that file paths are made relative to; the project's root by default

	// State includes unexported fields, and keeps what a file could not: nil pointers, NaN, any bytes in a string, any key in a map.
	State bool
	// Data says, with State, that the value is a component's data, whose keys are all kept. State leaves out what is tagged `ect:"-"`.
	Data bool
	// Exact writes a nil slice or map as Null, and so keeps it apart from an empty one.
	Exact bool

	// Address replaces the address as it was written.
	Address func(engine.Address) *tomldoc.Node
	// Entity replaces the entity's path, which is Null for a dead one.
	Entity func(engine.Entity) *tomldoc.Node
}

// JSON returns v as JSON on one line.
func (e *Encoder) JSON(v reflect.Value) []byte { return AppendJSON(nil, e.Node(v)) }

// Node returns v as a value that belongs to no document. Maps are sorted by key. Without State, a field that is a nil
// pointer is left out.
func (e *Encoder) Node(v reflect.Value) *tomldoc.Node {
	if !v.CanAddr() {
		own := reflect.New(v.Type()).Elem()
		own.Set(v)
		v = own
	}
	if !v.CanSet() {
		v = shape.Exposed(v)
	}
	s := shape.Of(v.Type())
	switch s.Class {
	case shape.Entity, shape.Address, shape.Ref, shape.Asset:
		return e.reference(v, s.Class)
	case shape.Duration:
		return tomldoc.NewString(time.Duration(v.Int()).String())
	case shape.Color:
		if text, exact := spellColor(v); exact {
			return tomldoc.NewString(text)
		}
	case shape.Text:
		// A number's text may stand for several values, as "unknown" does.
		numeric := s.Under == shape.Int || s.Under == shape.Uint || s.Under == shape.Float
		mustRead := !s.Marshals || e.State && (numeric || s.Under == shape.String)
		if text, ok := shape.TextOf(v); ok && (!mustRead || shape.ReadsAs(text, v)) {
			return tomldoc.NewString(text)
		}
		if s.Under == shape.String && e.State {
			return e.rawString(v.String())
		}
	case shape.Vector:
		n := &tomldoc.Node{Kind: tomldoc.Array}
		n.Append(e.Node(v.Field(0)))
		n.Append(e.Node(v.Field(1)))
		return n
	default:
	}
	return e.byKind(v, s)
}

func (e *Encoder) byKind(v reflect.Value, s *shape.Type) *tomldoc.Node {
	if e.Exact && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.IsNil() {
		return tomldoc.NewNull()
	}
	switch s.Under {
	case shape.Bool:
		return tomldoc.NewBool(v.Bool())
	case shape.Int:
		return tomldoc.NewInteger(v.Int())
	case shape.Uint:
		if u := v.Uint(); u <= math.MaxInt64 {
			return tomldoc.NewInteger(int64(u))
		}
		return tomldoc.NewString(strconv.FormatUint(v.Uint(), 10))
	case shape.Float:
		return tomldoc.NewFloat(v.Float(), v.Type().Bits())
	case shape.String:
		if e.State && !utf8.ValidString(v.String()) {
			return e.rawString(v.String())
		}
		return tomldoc.NewString(v.String())
	case shape.List:
		n := &tomldoc.Node{Kind: tomldoc.Array}
		for i := range v.Len() {
			n.Append(e.Node(v.Index(i)))
		}
		return n
	case shape.Map:
		return e.mapping(v)
	case shape.Struct:
		if s.OneOf && !e.State {
			return e.Node(chosenKey(v))
		}
		return e.table(v, s)
	case shape.Pointer:
		if !v.IsNil() {
			return e.Node(v.Elem())
		}
	default:
	}
	return tomldoc.NewNull()
}

// fieldsOf returns the fields of a struct that are written and read.
func fieldsOf(t *shape.Type, state, data bool) *shape.Fields {
	switch {
	case !state:
		return &t.Keys
	case data || !t.Plain:
		return &t.Saved
	default:
		return &t.State
	}
}

func (e *Encoder) table(v reflect.Value, t *shape.Type) *tomldoc.Node {
	n, data := &tomldoc.Node{Kind: tomldoc.Table}, e.Data
	fields := fieldsOf(t, e.State, data).List
	for i := range fields {
		f := &fields[i]
		e.Data = data && !f.Hidden
		if m := e.Node(f.In(v)); m.Kind != tomldoc.Null || e.State {
			m.Key = f.Key
			n.Append(m)
		}
	}
	e.Data = data
	return n
}

// bytesKey marks a string that is written as its bytes. A bare array could be a vector or a list that has since become a string.
const bytesKey = "#bytes"

func (e *Encoder) rawString(s string) *tomldoc.Node {
	n, bytes := &tomldoc.Node{Kind: tomldoc.Table}, e.Node(reflect.ValueOf([]byte(s)))
	bytes.Key = bytesKey
	n.Append(bytes)
	return n
}

// mapping writes a table, or pairs of key and value where a key has no text.
func (e *Encoder) mapping(v reflect.Value) *tomldoc.Node {
	type entry struct {
		order      string
		key, value *tomldoc.Node
	}
	class := shape.Of(v.Type().Key()).Class
	isTable := class != shape.Entity || v.Len() == 0
	entries := make([]entry, 0, v.Len())
	for pair := v.MapRange(); pair.Next(); {
		key := e.Node(pair.Key())
		order := key.Text
		if key.Kind != tomldoc.String && (key.Kind != tomldoc.Integer || class == shape.Text) {
			isTable, order = false, key.String()
		}
		entries = append(entries, entry{order, key, e.Node(pair.Value())})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.order != b.order {
			return cmp.Compare(a.order, b.order)
		}
		return cmp.Compare(a.value.String(), b.value.String()) // dead entities are all spelled alike
	})
	n := &tomldoc.Node{Kind: tomldoc.Table}
	for _, entry := range entries {
		m := entry.value
		m.Key = entry.order
		if !isTable {
			n.Kind, m.Key, m = tomldoc.Array, "", &tomldoc.Node{Kind: tomldoc.Array}
			m.Append(entry.key)
			m.Append(entry.value)
		}
		n.Append(m)
	}
	return n
}

func (e *Encoder) reference(v reflect.Value, class shape.Class) *tomldoc.Node {
	switch class {
	case shape.Entity:
		entity := EntityOf(v)
		if e.Entity != nil {
			return e.Entity(entity)
		}
		if !entity.Alive() {
			return tomldoc.NewNull()
		}
		return tomldoc.NewString(entity.Path())
	case shape.Address:
		if e.Address != nil {
			return e.Address(AddressOf(v))
		}
		return tomldoc.NewString(AddressOf(v).Text())
	default:
		if name := FileOf(v).Name; name != "" {
			return tomldoc.NewString(RelativePath(e.Dir, name))
		}
		return tomldoc.NewString("")
	}
}

// EntityOf returns v, whose class is Entity.
func EntityOf(v reflect.Value) engine.Entity {
	e, _ := reflect.TypeAssert[engine.Entity](v.Convert(reflect.TypeFor[engine.Entity]()))
	return e
}

// AddressOf returns v, whose class is Address.
func AddressOf(v reflect.Value) engine.Address {
	a, _ := reflect.TypeAssert[engine.Address](v.Convert(reflect.TypeFor[engine.Address]()))
	return a
}
