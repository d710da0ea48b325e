package shape_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/shape"
)

func of[T any]() *shape.Type { return shape.Of(reflect.TypeFor[T]()) }

func valueOf[T any](v T) reflect.Value { return reflect.ValueOf(&v).Elem() }

type tree struct {
	N    int
	Kids []tree
	By   map[string][]tree
}

func TestWhatIsPlain(t *testing.T) {
	type cached struct {
		N     int
		Cache *int `ect:"-"`
	}
	for _, c := range []struct {
		of          *shape.Type
		plain, flat bool
	}{
		{of[[2]string](), true, true},
		{of[struct{ E ect.Entity }](), true, true},
		{of[prefab.Asset[int]](), true, true},
		{of[tree](), true, false},
		{of[cached](), true, false},
		{of[map[int][]cached](), true, false},
		{of[Boxed](), true, false},
		{of[struct{ P *int }](), false, false},
		{of[[]any](), false, false},
		{of[map[*int]int](), false, false},
		{of[complex128](), false, false},
		{of[struct{ A actions.Action[int] }](), false, false},
	} {
		if c.of.Plain != c.plain || c.of.Flat != c.flat {
			t.Errorf("%s: plain %t and flat %t, want %t and %t", c.of.Go, c.of.Plain, c.of.Flat, c.plain, c.flat)
		}
	}
}

func TestTheKeysOfAStruct(t *testing.T) {
	type base struct{ Speed, heat int }
	type private struct{ n int }
	type memo struct{ Seen int }
	type all struct {
		base
		private
		memo  `ect:"-"`
		MaxHP int
		Title string `toml:"name"`
		Bag   []int  `toml:"-"`
		Cache int    `ect:"-"`
		speed int
		_     int
	}
	_ = all{base: base{heat: 1}, private: private{1}, speed: 1}
	d := of[all]()
	for _, c := range [][2][]string{
		{d.Keys.Names(), {"speed", "seen", "max_hp", "name", "cache"}},
		{d.Saved.Names(), {"speed", "seen", "max_hp", "name", "cache", "heat", "private", "bag", "speed_"}},
		{d.State.Names(), {"speed", "max_hp", "name", "heat", "private", "bag", "speed_"}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestATypeThatHoldsItself(t *testing.T) {
	const want = `{"by":{"[]":{"[]":{"by":{"^3":{}},"kids":{"^2":{}},"n":{}}}},` +
		`"kids":{"[]":{"by":{"[]":{"^3":{}}},"kids":{"^2":{}},"n":{}}},"n":{}}`
	if got, _ := json.Marshal(shape.LayoutOf(of[tree]().State.List)); string(got) != want {
		t.Errorf("the layout is %s", got)
	}
	deep := func(n int) reflect.Value {
		return valueOf(tree{Kids: []tree{{By: map[string][]tree{"a": {{Kids: []tree{{}, {Kids: []tree{{N: n}}}}}}}}}})
	}
	if first, again := deep(1), deep(1); hash(first) != hash(again) || hash(first) == hash(deep(2)) {
		t.Error("the hash does not follow the deepest value")
	}
}

func TestCopyingStateLeavesWhatIsNotState(t *testing.T) {
	type step struct {
		Goal  int
		cache *int `ect:"-"`
	}
	type plan struct {
		first step
		rest  []step
		named map[string]step
	}
	cache := new(1)
	to := plan{step{1, cache}, []step{{2, cache}}, map[string]step{"a": {3, cache}}}
	from := plan{step{4, new(2)}, []step{{5, nil}, {6, new(2)}}, map[string]step{"a": {7, nil}, "b": {8, new(2)}}}
	of[plan]().CopyState(reflect.ValueOf(&to).Elem(), valueOf(from))
	want := plan{step{4, cache}, []step{{5, cache}, {6, nil}}, map[string]step{"a": {7, cache}, "b": {8, nil}}}
	if !reflect.DeepEqual(to, want) {
		t.Errorf("got %+v, want %+v", to, want)
	}
}

func TestDescriptionsDifferWhereStorageWould(t *testing.T) {
	seen := map[string]reflect.Type{}
	for _, d := range []*shape.Type{
		of[struct{ V [2]int }](), of[struct{ V [3]int }](), of[struct{ V []int }](), of[struct{ W []int }](),
		of[struct{ V map[int]int }](), of[struct{ V map[string]int }](), of[struct{ V map[string]int8 }](),
		of[struct{ V [][][][][][]int }](), of[struct{ V [][][][][][]bool }](), of[tree](),
	} {
		text := shape.Describe(d.State.List, shape.AsState)
		if other := seen[text]; other != nil {
			t.Errorf("%s and %s are both %s", other, d.Go, text)
		}
		seen[text] = d.Go
	}
}

func TestTypesAreDescribedOnManyGoroutines(t *testing.T) {
	type ring struct{ Next []struct{ Back []ring } }
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if hash(valueOf(ring{Next: make([]struct{ Back []ring }, 1)})) == (shape.Sum{}) {
				t.Error("the hash is that of nothing")
			}
		})
	}
	wg.Wait()
}
