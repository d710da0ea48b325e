package prefs

import (
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// readKeys sets the struct v from a table, and returns the paths of the values that it could not read. It passes over the keys that
// v lacks, which a newer version of the game may have written.
func readKeys(d *codec.Decoder, table *tomldoc.Node, v reflect.Value, path tomledit.Path) (bad []tomledit.Path) {
	keys := &shape.Of(v.Type()).Keys
	for n := range table.All() {
		i, _ := keys.Find(n.Key)
		if i < 0 {
			continue
		}
		field, own := &keys.List[i], path.Key(n.Key)
		if field.Shape.Class == shape.Struct && n.Kind == tomldoc.Table {
			bad = append(bad, readKeys(d, n, field.In(v), own)...)
			continue
		}
		trial, value := shape.Clone(v), known(n, field.Shape)
		if field.Shape.Class == shape.Map && n.Kind == tomldoc.Table {
			field.In(trial).SetZero() // An entry that was deleted must not come back from the defaults.
			var keys []string
			value, keys = readableEntries(d, value, v.Type(), field)
			for _, key := range keys {
				bad = append(bad, own.Key(key))
			}
		}
		if d.DecodeField(value, trial, field, v.Type().Name()) {
			field.In(v).Set(field.In(trial))
		} else {
			bad = append(bad, own)
		}
	}
	return bad
}

// readableEntries splits the table of a map, a field of owner, into the entries that can be read and the keys of the others.
func readableEntries(d *codec.Decoder, table *tomldoc.Node, owner reflect.Type, field *shape.Field) (good *tomldoc.Node, bad []string) {
	good = emptied(table)
	for entry := range table.All() {
		alone := emptied(table)
		alone.Put(entry.Key, entry)
		if d.DecodeField(alone, reflect.New(owner).Elem(), field, owner.Name()) {
			good.Put(entry.Key, entry)
		} else {
			bad = append(bad, entry.Key)
		}
	}
	return good, bad
}

// emptied returns a table or an array with the key and the place of n, and no members.
func emptied(n *tomldoc.Node) *tomldoc.Node {
	return &tomldoc.Node{Key: n.Key, Kind: n.Kind, KeyStart: n.KeyStart, Start: n.Start, End: n.End}
}

// known returns a copy of n without the keys that the structs within a type lack.
func known(n *tomldoc.Node, t *shape.Type) *tomldoc.Node {
	if t.Class == shape.Pointer {
		return known(n, t.Elem())
	}
	kept := *n
	kept.Next = nil
	if n.First == nil || t.Class != shape.Struct && t.Class != shape.List && t.Class != shape.Map {
		return &kept
	}
	kept = *emptied(n)
	for m := range n.All() {
		if t.Class != shape.Struct {
			kept.Append(known(m, t.Elem()))
		} else if i, _ := t.Keys.Find(m.Key); i >= 0 {
			kept.Append(known(m, t.Keys.List[i].Shape))
		}
	}
	return &kept
}
