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
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Encoder spells Go values as a [Decoder] reads them. The zero value is ready; reusing one saves reflection.
type Encoder struct {
	Types *Types
	Dir   string // the folder that file paths are made relative to; the project's root by default

	// State includes unexported fields, and keeps what a file could not: nil pointers, NaN, any bytes in a string, any key in a map.
	State bool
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
	if e.Types == nil {
		e.Types = &Types{}
	}
	if !v.CanAddr() {
		own := reflect.New(v.Type()).Elem()
		own.Set(v)
		v = own
	}
	if !v.CanSet() {
		v = engine.Exposed(v)
	}
	s := e.Types.shape(v.Type(), e.State)
	switch s.Class {
	case Entity, Address, Ref, Asset:
		return e.reference(v, s.Class)
	case Duration:
		return tomldoc.NewString(time.Duration(v.Int()).String())
	case Color:
		if text, exact := spellColor(v); exact {
			return tomldoc.NewString(text)
		}
	case Text:
		// A number's text may stand for several values, as "unknown" does.
		numeric := s.under == Int || s.under == Uint || s.under == Float
		mustRead := !s.marshals || e.State && (numeric || s.under == String)
		if text, ok := spell(v); ok && (!mustRead || reads(text, v)) {
			return tomldoc.NewString(text)
		}
		if s.under == String && e.State {
			return e.rawString(v.String())
		}
	case Vector:
		n := &tomldoc.Node{Kind: tomldoc.Array}
		n.Append(e.Node(v.Field(0)))
		n.Append(e.Node(v.Field(1)))
		return n
	default:
	}
	return e.byKind(v, s)
}

func (e *Encoder) byKind(v reflect.Value, s *Shape) *tomldoc.Node {
	if e.Exact && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.IsNil() {
		return tomldoc.NewNull()
	}
	switch s.under {
	case Bool:
		return tomldoc.NewBool(v.Bool())
	case Int:
		return tomldoc.NewInteger(v.Int())
	case Uint:
		if u := v.Uint(); u <= math.MaxInt64 {
			return tomldoc.NewInteger(int64(u))
		}
		return tomldoc.NewString(strconv.FormatUint(v.Uint(), 10))
	case Float:
		return tomldoc.NewFloat(v.Float(), v.Type().Bits())
	case String:
		if e.State && !utf8.ValidString(v.String()) {
			return e.rawString(v.String())
		}
		return tomldoc.NewString(v.String())
	case List:
		n := &tomldoc.Node{Kind: tomldoc.Array}
		for i := range v.Len() {
			n.Append(e.Node(v.Index(i)))
		}
		return n
	case Map:
		return e.mapping(v)
	case Struct:
		n := &tomldoc.Node{Kind: tomldoc.Table}
		for i := range s.Fields {
			if m := e.Node(field(v, &s.Fields[i])); m.Kind != tomldoc.Null || e.State {
				m.Key = s.Fields[i].Key
				n.Append(m)
			}
		}
		return n
	case Pointer:
		if !v.IsNil() {
			return e.Node(v.Elem())
		}
	default:
	}
	return tomldoc.NewNull()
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
	class := e.Types.shape(v.Type().Key(), e.State).Class
	isTable := class != Entity || v.Len() == 0
	entries := make([]entry, 0, v.Len())
	for pair := v.MapRange(); pair.Next(); {
		key := e.Node(pair.Key())
		order := key.Text
		if key.Kind != tomldoc.String && (key.Kind != tomldoc.Integer || class == Text) {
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
		if m.Key = entry.order; !isTable {
			n.Kind, m.Key, m = tomldoc.Array, "", &tomldoc.Node{Kind: tomldoc.Array}
			m.Append(entry.key)
			m.Append(entry.value)
		}
		n.Append(m)
	}
	return n
}

func (e *Encoder) reference(v reflect.Value, class Class) *tomldoc.Node {
	switch class {
	case Entity:
		entity, _ := reflect.TypeAssert[engine.Entity](v.Convert(reflect.TypeFor[engine.Entity]()))
		if e.Entity != nil {
			return e.Entity(entity)
		}
		if !entity.Alive() {
			return tomldoc.NewNull()
		}
		return tomldoc.NewString(entity.Path())
	case Address:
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

// AddressOf returns v, whose class is Address.
func AddressOf(v reflect.Value) engine.Address {
	a, _ := reflect.TypeAssert[engine.Address](v.Convert(reflect.TypeFor[engine.Address]()))
	return a
}
