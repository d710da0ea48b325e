package shape_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// forManyTypes runs a property on seeded struct types.
func forManyTypes(t *testing.T, property func(s *spec, seed uint64, r *rand.Rand)) {
	t.Helper()
	t.Parallel()
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 1))
		s := randomStruct(r, 4)
		property(s, seed, r)
		if t.Failed() {
			t.Fatalf("with seed %d, of the type %s", seed, s.goType(version{}))
		}
	}
}

func ids(entity unsafe.Pointer) shape.Sum {
	return shape.Sum{Lo: shape.Scramble(uint64((*engine.Entity)(entity).StandsFor()[0]))}
}

func hash(v reflect.Value) shape.Sum { return shape.Of(v.Type()).Hash(v, ids) }

func TestTheHashChangesExactlyWhenStateDoes(t *testing.T) {
	var changed, unchanged int
	forManyTypes(t, func(s *spec, seed uint64, r *rand.Rand) {
		v := s.value(version{}, seed)
		described := shape.Of(v.Type())
		if !described.Plain {
			t.Fatalf("%s is not plain", v.Type())
		}
		for range 30 {
			before, sum, copied := s.print(version{}, v), hash(v), described.CloneState(v)
			s.edit(version{}, v, r)
			after := s.print(version{}, v)
			if same := after == before; same != (hash(v) == sum) || !same && described.SameState(v, copied) {
				t.Errorf("from %s to %s, the hash went from %x to %x", before, after, sum, hash(v))
			} else if same {
				unchanged++
			} else {
				changed++
			}
		}
	})
	if min(changed, unchanged) < 2000 {
		t.Errorf("%d edits changed state and %d did not; the test needs plenty of both", changed, unchanged)
	}
}

// scribble changes the padding and the bits of each NaN in v, short of its maps, and counts what it changed.
func scribble(v reflect.Value) (count int) {
	switch v.Kind() {
	case reflect.Float64:
		if math.IsNaN(v.Float()) {
			v.SetFloat(math.Float64frombits(0xfff8000000000abc))
			count++
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			count += scribble(v.Index(i))
		}
	case reflect.Struct:
		var end uintptr
		bytes := unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
		for f, field := range v.Fields() {
			for ; end < f.Offset; end++ {
				bytes[end] = 0xa5
				count++
			}
			end += f.Type.Size()
			count += scribble(shape.Exposed(field))
		}
	default:
	}
	return count
}

func TestPaddingAndTheBitsOfANaNAreNotHashed(t *testing.T) {
	var scribbled int
	forManyTypes(t, func(s *spec, seed uint64, _ *rand.Rand) {
		v := s.value(version{}, seed)
		before := hash(v)
		scribbled += scribble(v)
		if hash(v) != before {
			t.Error("the hash changed")
		}
	})
	if scribbled < 1000 {
		t.Errorf("only %d places were scribbled on", scribbled)
	}
}

func TestReorderingAndRenamingFieldsKeepsTheHash(t *testing.T) {
	forManyTypes(t, func(s *spec, seed uint64, _ *rand.Rand) {
		for _, ver := range []version{{reversed: true}, {renamed: true}} {
			if hash(s.value(ver, seed)) != hash(s.value(version{}, seed)) {
				t.Errorf("%+v has another hash", ver)
			}
		}
		describe := func(ver version) string { return shape.Describe(shape.Of(s.goType(ver)).State.List, shape.AsState) }
		if describe(version{reversed: true}) != describe(version{}) {
			t.Error("the order of fields changes the description")
		}
	})
}

func TestAStoredLayoutHashesJustWhatItKnew(t *testing.T) {
	forManyTypes(t, func(s *spec, seed uint64, r *rand.Rand) {
		old, later := s.value(version{}, seed), version{reversed: true, renamed: true, grown: true}
		var layout shape.Layout
		stored, _ := json.Marshal(shape.LayoutOf(shape.Of(old.Type()).State.List))
		if err := json.Unmarshal(stored, &layout); err != nil {
			t.Fatal(err)
		}
		sum := func(v reflect.Value) shape.Sum {
			return shape.NewPlan(shape.Of(v.Type()).State.List, layout).Sum(v.Addr().UnsafePointer(), ids)
		}
		v := s.value(later, seed)
		if sum(v) != sum(old) {
			t.Error("the later version has another hash")
		}
		for range 10 {
			before, was := s.print(later, v), sum(v)
			s.edit(later, v, r)
			if (s.print(later, v) == before) != (sum(v) == was) {
				t.Errorf("from %s to %s, the hash went from %x to %x", before, s.print(later, v), was, sum(v))
			}
		}
	})
}

// saveAndLoad reads v, as a saved game holds it, into a value of another type.
func saveAndLoad(t *testing.T, v reflect.Value, into reflect.Type) reflect.Value {
	t.Helper()
	encoder := codec.Encoder{State: true, Exact: true, Entity: func(e engine.Entity) *tomldoc.Node { return tomldoc.NewString(e.StandsFor().String()) }}
	n, err := codec.ParseJSON(encoder.JSON(v))
	if err != nil {
		t.Fatal(err)
	}
	var faults tomldoc.Faults
	decoder := codec.Decoder{Faults: &faults, State: true, Exact: true, Entity: func(n *tomldoc.Node) (engine.Entity, error) {
		return engine.StandIn(uuid.MustParse(n.Text)), nil
	}}
	loaded := reflect.New(into).Elem()
	if !decoder.Decode(n, loaded, "it") {
		t.Errorf("%s cannot be read: %v", encoder.JSON(v), faults)
	}
	return loaded
}

func TestASaveRestoresTheSameState(t *testing.T) {
	forManyTypes(t, func(s *spec, seed uint64, _ *rand.Rand) {
		v := s.value(version{}, seed)
		for _, ver := range []version{{}, {reversed: true, renamed: true, grown: true}} {
			loaded := saveAndLoad(t, v, s.goType(ver))
			if got, want := s.print(ver, loaded), s.print(version{}, v); got != want || hash(loaded) != hash(v) {
				t.Errorf("%+v loads\n%s\nwant\n%s", ver, got, want)
			}
		}
	})
}

// addresses adds where each slice, map and pointer in v points, but for those in entities and times, which never change.
func addresses(v reflect.Value, found map[uintptr]bool) {
	if class := shape.Of(v.Type()).Class; class == shape.Entity || v.Type().PkgPath() == "time" {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			addresses(field, found)
		}
	case reflect.Pointer:
		found[v.Pointer()] = !v.IsNil()
	case reflect.Slice, reflect.Array, reflect.Map:
		if v.Kind() == reflect.Map || v.Kind() == reflect.Slice && v.Len() > 0 && v.Type().Elem().Size() > 0 {
			found[v.Pointer()] = !v.IsNil()
		}
		for _, element := range v.Seq2() {
			addresses(element, found)
		}
	default:
	}
}

func TestACopySharesNoMemory(t *testing.T) {
	forManyTypes(t, func(s *spec, seed uint64, _ *rand.Rand) {
		v := s.value(version{}, seed)
		described := shape.Of(v.Type())
		copied, overwritten := described.CloneState(v), s.value(version{}, seed+1)
		described.CopyState(overwritten, v)
		for _, c := range []reflect.Value{copied, overwritten} {
			if got, want := s.print(version{}, c), s.print(version{}, v); got != want || !described.SameState(c, v) {
				t.Errorf("the copy is\n%s\nwant\n%s", got, want)
			}
		}
		own, theirs := map[uintptr]bool{}, map[uintptr]bool{}
		addresses(v, own)
		addresses(copied, theirs)
		for address, real := range own {
			if real && theirs[address] {
				t.Errorf("the copy of %s shares memory", s.print(version{}, v))
			}
		}
	})
}
