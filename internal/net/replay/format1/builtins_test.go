package format1

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/ui"
)

func collectStructs(t *shape.Type, found map[string]*shape.Type) {
	switch {
	case t.Under == shape.Struct && found[t.Go.String()] == nil:
		found[t.Go.String()] = t
		for _, f := range t.State.List {
			collectStructs(f.Shape, found)
		}
	case t.Under == shape.Map:
		collectStructs(t.Key, found)
		collectStructs(t.Elem(), found)
	case t.Go.Kind() == reflect.Slice || t.Go.Kind() == reflect.Array:
		collectStructs(t.Elem(), found)
	}
}

// A field that builtins.txt names may be renamed with a `was` tag, and may not go. If a private struct is renamed, rename it there too.
func TestTheBuiltInsStillHaveAllThatFormat1Hashed(t *testing.T) {
	var definitions []engine.Definition
	for _, d := range slices.Concat(builtin.Definitions(), ui.Definitions()) {
		definitions = append(definitions, engine.Definition(d))
	}
	catalog, err := engine.NewCatalog(definitions, nil)
	if err != nil {
		t.Fatal(err)
	}
	h, structs := NewHasher(catalog, stamp.Stamp{}), map[string]*shape.Type{}
	for _, k := range catalog.Kinds() {
		for _, f := range k.State {
			collectStructs(f.Shape, structs)
		}
	}
	for subject, fields := range h.frozen {
		var found []named
		what, name, _ := strings.Cut(subject, " ")
		k, _ := catalog.Named(name)
		_, bare, _ := strings.Cut(name, ".")
		switch {
		case what == "state":
			found = h.kinds[k].state
		case what == "references":
			found = h.kinds[k].links
		case structs[name] != nil:
			found = h.fieldsOf(structs[name])
		case bare[0] <= 'Z':
			continue // Only games hold it, and the test of the API holds it to its fields.
		}
		if len(found) != len(fields) {
			t.Errorf("%s: of %q, only %v are left", subject, fields, found)
		}
	}
}

func TestWhatABuiltInHasGainedIsLeftOut(t *testing.T) {
	type Wait struct{ Added, Elapsed, Duration int }
	h := NewHasher(&engine.Catalog{}, stamp.Stamp{})
	got := find(h.frozen["state builtin.Wait"], shape.Of(reflect.TypeFor[Wait]()).State.List)
	if want := []named{{"duration", 2}, {"elapsed", 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
