package shape

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/internal/names"
)

// Fields is fields that are found by their keys.
type Fields struct {
	List  []Field
	byKey map[string]int // exact keys, and folded ones
}

// NewFields indexes a list.
func NewFields(list []Field) Fields {
	fields := Fields{list, make(map[string]int, 2*len(list))}
	for i := range list {
		fields.byKey[names.Fold(list[i].Key)] = i
	}
	for i := range list {
		fields.byKey[list[i].Key] = i
	}
	return fields
}

// Find returns the index of the field with any spelling of key, or -1. former tells that key is one that it had before.
func (fields *Fields) Find(key string) (index int, former bool) {
	if i, ok := fields.byKey[key]; ok {
		return i, false
	}
	if i, ok := fields.byKey[names.Fold(key)]; ok {
		return i, false
	}
	if i := slices.IndexFunc(fields.List, func(f Field) bool { return f.was(key) }); i >= 0 {
		return i, true
	}
	return -1, false
}

// Names lists the keys.
func (fields *Fields) Names() []string {
	keys := make([]string, len(fields.List))
	for i := range fields.List {
		keys[i] = fields.List[i].Key
	}
	return keys
}

func (t *Type) findFields() {
	if t.Under != Struct {
		return
	}
	keys, hidden := t.flatten()
	var errs []error
	for i := range keys {
		errs = append(errs, keys[i].Err)
	}
	t.Err = errors.Join(errors.Join(errs...), CheckKeys(t.Go.Name(), keys))

	// In a saved game each field needs a key of its own, and the fields that files set have the first choice.
	var saved []Field
	for _, f := range slices.Concat(keys, hidden) {
		for slices.ContainsFunc(saved, func(other Field) bool { return other.Key == f.Key }) {
			f.Key += "_"
		}
		saved = append(saved, f)
	}
	t.Keys, t.Saved = NewFields(keys), NewFields(saved)
	if t.Plain {
		t.State = NewFields(slices.DeleteFunc(slices.Clone(saved), func(f Field) bool { return f.Skipped }))
	}
}

// flatten sorts the fields of a struct, and of the structs that lend it keys, into those that files set and the other plain ones.
func (t *Type) flatten() (keys, hidden []Field) {
	for _, m := range t.members {
		tag := m.Tag.Get("toml")
		if inner := m.Shape; m.embedded && tag == "" && inner.Under == Struct && !inner.reads && !inner.IsWiring() {
			innerKeys, innerHidden := inner.flatten()
			for _, f := range innerKeys {
				keys = append(keys, f.Within(&m))
			}
			if len(innerKeys) > 0 {
				for _, f := range innerHidden {
					hidden = append(hidden, f.Within(&m))
				}
				continue
			}
		} else if m.exported && tag != "-" {
			keys = append(keys, m)
			continue
		}
		if m.counts() && m.Shape.Plain {
			m.Key, m.Hidden = names.SnakeCase(m.Name), true
			hidden = append(hidden, m)
		}
	}
	return keys, hidden
}

// CheckKeys refuses two fields that a file could not tell apart.
func CheckKeys(owner string, fields []Field) error {
	var errs []error
	taken := map[string]int{}
	for i, f := range fields {
		for _, key := range append([]string{f.Key}, f.Was...) {
			if other, ok := taken[names.Fold(key)]; ok && other != i {
				errs = append(errs, fmt.Errorf("%s: the fields %s and %s both have the key %q; rename one, or give it a toml tag",
					owner, fields[other].Name, f.Name, key))
			}
			taken[names.Fold(key)] = i
		}
	}
	return errors.Join(errs...)
}
