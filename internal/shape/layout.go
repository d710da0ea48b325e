package shape

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/names"
)

// Layout names the state that a hash covers, as a tree. A replay stores it, so that a later build, which may have gained or
// renamed fields, can hash just what the recording did. Its spelling is part of replay format 2:
//
//   - A struct has an entry for each field, under its key. A renamed field is "first_key->key".
//   - A list or a map has the entries "[]" for its elements and "[key]" for its keys, if those have fields.
//   - A type within itself has only the entry "^N": it is as the layout N levels further out.
type Layout map[string]Layout

const (
	elements  = "[]"
	mapKeys   = "[key]"
	renamedTo = "->"
	outward   = "^"
)

// LayoutOf returns the layout of the state in those fields.
func LayoutOf(fields []Field) Layout { return layoutOfFields(fields, nil) }

func layoutOfFields(fields []Field, open []*Type) Layout {
	layout := Layout{}
	for i := range fields {
		layout[Entry(hashName(fields, i), fields[i].Key)] = fields[i].Shape.layout(open)
	}
	return layout
}

// layout describes t, which lies within the open types, outermost first.
func (t *Type) layout(open []*Type) Layout {
	if t == nil || t.isLeaf() {
		return Layout{}
	}
	if i := slices.IndexFunc(open, func(o *Type) bool { return o.Go == t.Go }); i >= 0 {
		return Layout{outward + strconv.Itoa(len(open)-i): {}}
	}
	open = append(open, t)
	if t.Under == Struct {
		return layoutOfFields(t.State.List, open)
	}
	layout := Layout{}
	for entry, part := range map[string]*Type{elements: t.elem, mapKeys: t.Key} {
		if inner := part.layout(open); len(inner) > 0 {
			layout[entry] = inner
		}
	}
	return layout
}

// Entry spells, for a [Layout], something that is called key and is hashed under a name that it had before.
func Entry(name, key string) string {
	if name == key {
		return key
	}
	return name + renamedTo + key
}

// SplitEntry undoes [Entry].
func SplitEntry(entry string) (name, key string) {
	name, key, renamed := strings.Cut(entry, renamedTo)
	if !renamed {
		key = name
	}
	return name, key
}

// hashName returns the name that fields[i] is hashed under: its first former key, so that a rename changes no hash, unless
// another field answers to that.
func hashName(fields []Field, i int) string {
	f := &fields[i]
	if len(f.Was) == 0 {
		return f.Key
	}
	for j := range fields {
		if j != i && fields[j].AnswersTo(f.Was[0]) {
			return f.Key
		}
	}
	return names.SnakeCase(f.Was[0])
}

// Recorded is a field that a [Layout] names.
type Recorded struct {
	Index  int // among the present fields
	Weight Weight
	Layout Layout
}

// Match finds the fields that l names, by their present or former keys. Those that are gone are left out.
func (l Layout) Match(outer Weight, fields []Field) (found []Recorded) {
	present := NewFields(fields)
	for entry, inner := range l {
		name, key := SplitEntry(entry)
		i, _ := present.Find(key)
		if i < 0 {
			i, _ = present.Find(name)
		}
		if i >= 0 {
			found = append(found, Recorded{i, WeightOf(outer, name), inner})
		}
	}
	sort.Slice(found, func(i, j int) bool { return found[i].Index < found[j].Index })
	return found
}

// levelsOut returns the N of a layout that is "^N", or else 0.
func (l Layout) levelsOut() int {
	for entry := range l {
		if digits, ok := strings.CutPrefix(entry, outward); ok && len(l) == 1 {
			n, _ := strconv.Atoi(digits) // Any other text names a field.
			return n
		}
	}
	return 0
}
