//go:build !trellis_nosettings

package prefs

import (
	"slices"

	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// writeChanges edits the keys of a struct that differ between two spellings of it. All else in the file stays as it is.
func writeChanges(ed *tomledit.Editor, path tomledit.Path, t *shape.Type, old, now *tomldoc.Node) {
	for i := range t.Keys.List {
		field := &t.Keys.List[i]
		was, is, own := old.Get(field.Key), now.Get(field.Key), path.Key(spelling(ed.Get(path), field))
		switch {
		case is == nil:
			ed.Delete(own)
		case was != nil && tomledit.Equal(was, is):
		case was != nil && field.Shape.Class == shape.Struct:
			writeChanges(ed, own, field.Shape, was, is)
		default:
			ed.Set(own, merge(field.Shape, ed.Get(own), was, is))
		}
	}
}

// merge returns the value now with all that the file holds beyond the value old: the keys of a newer version, and the entries of another run.
func merge(t *shape.Type, inFile, old, now *tomldoc.Node) *tomldoc.Node {
	switch {
	case inFile == nil || old == nil || inFile.Kind != now.Kind:
		return now
	case tomledit.Equal(old, now):
		return inFile
	case t.Class == shape.Pointer:
		return merge(t.Elem(), inFile, old, now)
	case t.Class == shape.Struct && now.Kind == tomldoc.Table:
		return mergeStruct(t, inFile, old, now)
	case t.Class == shape.Map && now.Kind == tomldoc.Table:
		return mergeMap(t.Elem(), inFile, old, now)
	case t.Class == shape.List && now.Kind == tomldoc.Array:
		return mergeList(t.Elem(), slices.Collect(inFile.All()), slices.Collect(old.All()), now)
	}
	return now
}

func mergeStruct(t *shape.Type, inFile, old, now *tomldoc.Node) *tomldoc.Node {
	merged := &tomldoc.Node{Kind: tomldoc.Table}
	for i := range t.Keys.List {
		field := &t.Keys.List[i]
		if is, key := now.Get(field.Key), spelling(inFile, field); is != nil {
			merged.Put(key, merge(field.Shape, inFile.Get(key), old.Get(field.Key), is))
		}
	}
	for n := range inFile.All() {
		if i, _ := t.Keys.Find(n.Key); i < 0 {
			merged.Put(n.Key, n)
		}
	}
	return merged
}

func mergeMap(entry *shape.Type, inFile, old, now *tomldoc.Node) *tomldoc.Node {
	merged, held, was, is := &tomldoc.Node{Kind: tomldoc.Table}, byKey(inFile), byKey(old), byKey(now)
	for n := range now.All() {
		merged.Put(n.Key, merge(entry, held[n.Key], was[n.Key], n))
	}
	for n := range inFile.All() {
		if was[n.Key] == nil && is[n.Key] == nil {
			merged.Put(n.Key, n)
		}
	}
	return merged
}

func byKey(table *tomldoc.Node) map[string]*tomldoc.Node {
	members := map[string]*tomldoc.Node{}
	for n := range table.All() {
		members[n.Key] = n
	}
	return members
}

// mergeList pairs each element with an equal one of old, or else, if the length is the same, with the unpaired one in its place.
func mergeList(element *shape.Type, inFile, old []*tomldoc.Node, now *tomldoc.Node) *tomldoc.Node {
	same := func(held, was *tomldoc.Node) bool { return held.Kind == tomldoc.Table || tomledit.Equal(held, was) }
	if !slices.EqualFunc(inFile, old, same) {
		return now
	}
	unpaired, paired := map[string][]int{}, make([]bool, len(old))
	for i, n := range old {
		unpaired[n.String()] = append(unpaired[n.String()], i)
	}
	elements := slices.Collect(now.All())
	var changed []int
	for i, n := range elements {
		if equal := unpaired[n.String()]; len(equal) > 0 {
			elements[i], paired[equal[0]], unpaired[n.String()] = inFile[equal[0]], true, equal[1:]
		} else {
			changed = append(changed, i)
		}
	}
	for _, i := range changed {
		if len(elements) == len(old) && !paired[i] {
			elements[i] = merge(element, inFile[i], old[i], elements[i])
		}
	}
	merged := &tomldoc.Node{Kind: tomldoc.Array}
	for _, n := range elements {
		merged.Put("", n)
	}
	return merged
}

// spelling returns the key under which a table, which may be nil, has a field.
func spelling(table *tomldoc.Node, field *shape.Field) string {
	if table != nil {
		for n := range table.All() {
			if field.AnswersTo(n.Key) {
				return n.Key
			}
		}
	}
	return field.Key
}
