package shape_test

import (
	"fmt"
	"image/color"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/scenerefs"
)

// This file makes types at random. A spec says what a type holds and which of that is state, without asking package shape.

type spec struct {
	kind      reflect.Kind // Struct, Array, Slice or Map; Invalid for a leaf
	leaf      *leaf
	length    int
	key, elem *spec
	fields    []fieldSpec
}

type fieldSpec struct {
	id       uint64
	exported bool
	tag      string
	skipped  bool
	added    bool // only a later version of the type has it
	*spec
}

// leaf is a type with values that all differ. The first is its zero.
type leaf struct {
	values []any
	isKey  bool
}

// Boxed turns into text and back, and keeps its content behind a pointer.
type Boxed struct{ n *int }

func (b Boxed) MarshalText() ([]byte, error) {
	if b.n == nil {
		return nil, nil
	}
	return fmt.Append(nil, *b.n), nil
}

func (b *Boxed) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	b.n = new(int)
	_, err := fmt.Sscan(string(text), b.n)
	return err
}

func leaves() []*leaf {
	entity := func(b byte) ect.Entity { return ect.Entity(engine.StandIn(uuid.UUID{b})) }
	address := func(text string) scenerefs.Address {
		a, _ := engine.ParseAddress(text)
		return scenerefs.Address(a)
	}
	minusZero := math.Copysign(0, -1)
	return []*leaf{
		{[]any{false, true}, true},
		{[]any{0, 1, -1, math.MinInt}, true},
		{[]any{int8(0), int8(-128), int8(127)}, true},
		{[]any{int16(0), int16(256), int16(-1)}, false},
		{[]any{int32(0), int32(1 << 30), int32(-1)}, false},
		{[]any{uint8(0), uint8(255)}, false},
		{[]any{uint16(0), uint16(1 << 15)}, false},
		{[]any{uint32(0), uint32(1 << 31)}, false},
		{[]any{uint64(0), uint64(1 << 63), uint64(math.MaxUint64)}, true},
		{[]any{0.0, minusZero, 0.1, math.Nextafter(0.1, 1), math.Inf(1), math.NaN(), 5e-324}, false},
		{[]any{float32(0), float32(0.1), float32(math.Inf(-1)), float32(math.NaN())}, false},
		{[]any{"", "a", "a\x00", "\xff", "12345678", "12345678\x00", "123456789", "語\"\n"}, true},
		{[]any{time.Duration(0), time.Nanosecond, -time.Hour}, false},
		{[]any{pixel.Vec{}, pixel.V(1, 2), pixel.V(2, 1)}, false},
		{[]any{color.RGBA{}, color.RGBA{R: 9, A: 3}, color.RGBA{G: 1, A: 255}}, false},
		{[]any{pixel.RGBA{}, pixel.RGBA{R: minusZero}, pixel.RGB(0.3, 0, 1)}, false},
		{[]any{uuid.UUID{}, uuid.UUID{1}, uuid.UUID{15: 1}}, true},
		{[]any{time.Time{}, time.Unix(1, 2).UTC()}, false},
		{[]any{big.Int{}, *big.NewInt(-7)}, false},
		{[]any{Boxed{}, Boxed{new(0)}, Boxed{new(5)}}, false},
		{[]any{ect.Entity{}, entity(1), entity(2)}, true},
		{[]any{scenerefs.Address{}, address("@boss"), address("../Hero")}, false},
		{[]any{prefab.Ref{}, prefab.NewRef("a.toml"), prefab.NewRef("b/a.toml")}, false},
	}
}

// foreign is what is not plain. Only a field tagged `ect:"-"` holds it.
func foreign() []*leaf {
	return []*leaf{
		{values: []any{(*int)(nil), new(1)}},
		{values: []any{(func())(nil), func() {}}},
		{values: []any{[]*int(nil), []*int{new(1)}}},
	}
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func randomSpec(r *rand.Rand, depth int) *spec {
	switch n := r.IntN(8); {
	case depth == 0 || n < 3:
		return &spec{leaf: pick(r, leaves())}
	case n == 3:
		return &spec{kind: reflect.Array, length: 1 + r.IntN(3), elem: randomSpec(r, depth-1)}
	case n == 4:
		return &spec{kind: reflect.Slice, elem: randomSpec(r, depth-1)}
	case n == 5:
		keys := slices.DeleteFunc(leaves(), func(l *leaf) bool { return !l.isKey })
		return &spec{kind: reflect.Map, key: &spec{leaf: pick(r, keys)}, elem: randomSpec(r, depth-1)}
	default:
		return randomStruct(r, depth)
	}
}

func randomStruct(r *rand.Rand, depth int) *spec {
	s := &spec{kind: reflect.Struct}
	for id := range uint64(1 + r.IntN(5)) {
		f := fieldSpec{id: id, exported: r.IntN(2) == 0, spec: randomSpec(r, depth-1)}
		switch r.IntN(9) {
		case 0, 1:
			f.tag = `toml:"-"`
		case 2:
			f.skipped = true
		case 3:
			f.skipped, f.spec = true, &spec{leaf: pick(r, foreign())}
		case 4:
			f.added = true
		}
		s.fields = append(s.fields, f)
	}
	return s
}

// version is one way to write a spec's type.
type version struct{ reversed, renamed, grown bool }

func (s *spec) fieldsIn(v version) []fieldSpec {
	fields := slices.DeleteFunc(slices.Clone(s.fields), func(f fieldSpec) bool { return f.added && !v.grown })
	if v.reversed {
		slices.Reverse(fields)
	}
	return fields
}

func (s *spec) goType(v version) reflect.Type {
	switch s.kind {
	case reflect.Array:
		return reflect.ArrayOf(s.length, s.elem.goType(v))
	case reflect.Slice:
		return reflect.SliceOf(s.elem.goType(v))
	case reflect.Map:
		return reflect.MapOf(s.key.goType(v), s.elem.goType(v))
	case reflect.Struct:
		var fields []reflect.StructField
		for _, f := range s.fieldsIn(v) {
			fields = append(fields, f.structField(v))
		}
		return reflect.StructOf(fields)
	default:
		return reflect.TypeOf(s.leaf.values[0])
	}
}

func (f fieldSpec) structField(v version) reflect.StructField {
	name, tag := fmt.Sprint("old", f.id), f.tag
	switch {
	case f.skipped:
		tag = `ect:"-"`
	case v.renamed:
		name, tag = fmt.Sprint("new", f.id), tag+` ect:"was=`+name+`"`
	}
	sf := reflect.StructField{Name: name, PkgPath: "game", Type: f.goType(v), Tag: reflect.StructTag(tag)}
	if f.exported {
		sf.Name, sf.PkgPath = string(name[0]-'a'+'A')+name[1:], ""
	}
	return sf
}

// value returns a new value whose content depends on the seed alone, in every version.
func (s *spec) value(ver version, seed uint64) reflect.Value {
	v, r := reflect.New(s.goType(ver)).Elem(), rand.New(rand.NewPCG(seed, 0))
	switch s.kind {
	case reflect.Array, reflect.Slice:
		if n := r.IntN(5) - 1; s.kind == reflect.Slice && n >= 0 {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			v.Index(i).Set(s.elem.value(ver, r.Uint64()))
		}
	case reflect.Map:
		if n := r.IntN(5) - 1; n >= 0 {
			v.Set(reflect.MakeMap(v.Type()))
			for range n {
				v.SetMapIndex(s.key.value(ver, r.Uint64()), s.elem.value(ver, r.Uint64()))
			}
		}
	case reflect.Struct:
		for i, f := range s.fieldsIn(ver) {
			shape.Exposed(v.Field(i)).Set(f.value(ver, seed*31+f.id))
		}
	default:
		v.Set(reflect.ValueOf(pick(r, s.leaf.values)))
	}
	return v
}

// print spells the state in v, and nothing else.
func (s *spec) print(ver version, v reflect.Value) string {
	var parts []string
	switch s.kind {
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, s.elem.print(ver, v.Index(i)))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, s.key.print(ver, settable(key))+":"+s.elem.print(ver, settable(value)))
		}
		slices.Sort(parts)
	case reflect.Struct:
		for i, f := range s.fieldsIn(ver) {
			if !f.skipped && !f.added {
				parts = append(parts, fmt.Sprint(f.id, "=", f.print(ver, shape.Exposed(v.Field(i)))))
			}
		}
		slices.Sort(parts)
	default:
		return printLeaf(v)
	}
	return fmt.Sprint(parts)
}

func printLeaf(v reflect.Value) string {
	if e, ok := reflect.TypeAssert[ect.Entity](v); ok {
		return engine.Entity(e).StandsFor().String()
	}
	if text, ok := shape.TextOf(v); ok && v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[pixel.Vec]() {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%#v", v)
}

func settable(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// edit makes one small change somewhere in the settable v, in place. It may hit what is not state, or change nothing.
func (s *spec) edit(ver version, v reflect.Value, r *rand.Rand) {
	switch n := r.IntN(6); {
	case s.kind == reflect.Struct:
		if fields := s.fieldsIn(ver); len(fields) > 0 {
			i := r.IntN(len(fields))
			fields[i].edit(ver, shape.Exposed(v.Field(i)), r)
		}
	case s.leaf != nil:
		v.Set(reflect.ValueOf(pick(r, s.leaf.values)))
	case s.kind == reflect.Map:
		s.editMap(ver, v, r)
	case s.kind == reflect.Slice && (n == 0 || v.Len() == 0):
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	case n == 1:
		a, b := v.Index(0), v.Index(v.Len()-1)
		first := settable(a)
		a.Set(b)
		b.Set(first)
	default:
		s.elem.edit(ver, v.Index(r.IntN(v.Len())), r)
	}
}

func (s *spec) editMap(ver version, v reflect.Value, r *rand.Rand) {
	if v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	key, value := s.key.value(ver, r.Uint64()), reflect.New(v.Type().Elem()).Elem()
	if old := v.MapIndex(key); old.IsValid() {
		value.Set(old)
		s.elem.edit(ver, value, r)
	}
	v.SetMapIndex(key, value)
}
