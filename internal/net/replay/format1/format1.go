// Package format1 checks replays of format 1. It computes their hashes and their stamps' digests as the release that wrote
// them did, with that release's idea of state, so nothing here may ever change its result.
//
// builtins.txt lists what that release's own components and structs held. Whatever they have gained since is left out.
package format1

import (
	_ "embed" // for builtins.txt
	"encoding"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/shape"
)

//go:embed builtins.txt
var builtins string

// Hasher hashes the worlds of one catalog as the game that recorded a replay did. It belongs to one goroutine.
type Hasher struct {
	frozen  map[string][]string // the lines of builtins.txt, by what stands before the colon
	kinds   map[*engine.Kind]recordedKind
	structs map[reflect.Type][]named
}

// recordedKind is a component as the recording knew it.
type recordedKind struct {
	name         string
	state, links []named
}

// named is a field by its present index, with the name that it is hashed under.
type named struct {
	name  string
	index int
}

// NewHasher returns the hasher for a replay with that stamp, which tells what was called what.
func NewHasher(catalog *engine.Catalog, recorded stamp.Stamp) *Hasher {
	h := &Hasher{frozen: map[string][]string{}, kinds: map[*engine.Kind]recordedKind{}, structs: map[reflect.Type][]named{}}
	for line := range strings.Lines(builtins) {
		subject, fields, _ := strings.Cut(line, ":")
		h.frozen[subject] = strings.Fields(fields)
	}
	for _, k := range catalog.Kinds() {
		r := recordedKind{name: recordedName(k, recorded)}
		links := linkFields(k)
		if keys, builtin := h.frozen["state "+k.Qualified]; builtin {
			r.state, r.links = find(keys, k.State), find(h.frozen["references "+k.Qualified], links)
		} else {
			formerly := recordedKeys(k, recorded.Definitions["component "+r.name])
			r.state, r.links = wereState(k.State, formerly), wereState(links, formerly)
		}
		h.kinds[k] = r
	}
	return h
}

func recordedName(k *engine.Kind, recorded stamp.Stamp) string {
	_, unqualified, _ := strings.Cut(k.Qualified, ".")
	for _, name := range append([]string{k.Qualified, k.Name, unqualified}, k.Was...) {
		if recorded.Definitions["component "+name] != "" {
			return name
		}
	}
	return k.Name
}

// linkFields returns a system's validations and references as fields with nothing inside.
func linkFields(k *engine.Kind) (fields []shape.Field) {
	for _, l := range k.Links {
		fields = append(fields, shape.Field{Key: l.Key, Was: l.Was})
	}
	return fields
}

// find looks up the fields that had those keys or Go names.
func find(recorded []string, fields []shape.Field) (found []named) {
	for _, name := range recorded {
		i := slices.IndexFunc(fields, func(f shape.Field) bool { return f.Key == name || f.Name == name })
		if i < 0 {
			i = slices.IndexFunc(fields, func(f shape.Field) bool { return f.AnswersTo(names.SnakeCase(name)) })
		}
		if i >= 0 {
			found = append(found, named{name, i})
		}
	}
	return found
}

// wereState lists those of a game's fields that format 1 took for state, each under the key that it had then.
func wereState(fields []shape.Field, formerly renames) (found []named) {
	for i, f := range fields {
		if f.Type == nil || wasPlain(f.Type, nil) {
			found = append(found, named{formerly.key(f.Key), i})
		}
	}
	return found
}

// wasPlain differs from [shape.Type.Plain] in that a field tagged `ect:"-"` had to be plain too.
func wasPlain(t reflect.Type, open []reflect.Type) bool {
	s := shape.Of(t)
	if slices.Contains(open, t) || s.Class == shape.Entity || s.Class == shape.Address || s.Under.IsScalar() || isText(t) && s.Marshals {
		return true
	}
	open = append(open, t)
	switch s.Under {
	case shape.List:
		return wasPlain(t.Elem(), open)
	case shape.Map:
		return wasPlain(t.Key(), open) && wasPlain(t.Elem(), open)
	case shape.Struct:
		return !slices.ContainsFunc(s.Members(), func(f shape.Field) bool { return !wasPlain(f.Type, open) })
	default:
		return false
	}
}

func isText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// fieldsOf lists the fields of a struct that were hashed, under their Go names.
func (h *Hasher) fieldsOf(t *shape.Type) []named {
	fields, known := h.structs[t.Go]
	if known {
		return fields
	}
	if recorded, frozen := h.frozen["struct "+t.Go.String()]; frozen && strings.Contains(t.Go.PkgPath()+"/", "/trellis/") {
		fields = find(recorded, t.Members())
	} else {
		for i, f := range t.Members() {
			if f.Tag.Get("ect") != "-" && (f.Shape.Under.IsScalar() || f.Tag.Get("toml") != "-") {
				fields = append(fields, named{f.Name, i})
			}
		}
	}
	h.structs[t.Go] = fields
	return fields
}
