package prefs

import (
	"fmt"
	"reflect"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// File is one struct of a [Store].
type File struct {
	Definition
	Store *Store

	value   reflect.Value // addressable; a change replaces it
	path    string        // empty for one that is never written
	text    []byte        // on disk
	written *tomldoc.Node // the values that text gives
	unsaved bool
}

// Value returns the struct, which is addressable. Do not change it.
func (f *File) Value() reflect.Value { return f.value }

// Change edits a copy of the struct, and keeps that unless edit, a limit or its Validate method refuses.
func (f *File) Change(edit func(reflect.Value) error) error { return f.change(edit, true) }

// Follow is Change for what need not be written by itself.
func (f *File) Follow(edit func(reflect.Value) error) error { return f.change(edit, false) }

func (f *File) change(edit func(reflect.Value) error, save bool) error {
	next := shape.Clone(f.value)
	err := edit(next)
	if err == nil {
		err = validate(next)
	}
	if err != nil || shape.Same(next, f.value) {
		return err
	}
	f.value, f.unsaved = shape.Clone(next), f.unsaved || save
	f.Store.Changed.Execute(f)
	return nil
}

func validate(v reflect.Value) error {
	if err := shape.Of(v.Type()).CheckLimits(v); err != nil {
		return fmt.Errorf("%s%w", v.Type().Name(), err)
	}
	if own, ok := reflect.TypeAssert[interface{ Validate() error }](v.Addr()); ok {
		return own.Validate()
	}
	return nil
}

func encode(v reflect.Value) *tomldoc.Node { return (&codec.Encoder{}).Node(v) }

func (f *File) setText(text string) {
	f.value = shape.Clone(f.Defaults)
	if table, err := tomldoc.ParseValue(text); err == nil && table.Kind == tomldoc.Table {
		readKeys(&codec.Decoder{Faults: new(tomldoc.Faults)}, table, f.value, nil)
	}
}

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
		trial := shape.Clone(v)
		if field.Shape.Class == shape.Map { // An entry that was deleted must not come back from the defaults.
			field.In(trial).SetZero()
		}
		if d.DecodeField(known(n, field.Shape), trial, field, v.Type().Name()) {
			field.In(v).Set(field.In(trial))
		} else {
			bad = append(bad, own)
		}
	}
	return bad
}

// known returns a copy of n without the keys that the structs within a type lack.
func known(n *tomldoc.Node, t *shape.Type) *tomldoc.Node {
	kept := *n
	kept.Next = nil
	if n.First == nil || t.Class != shape.Struct && t.Class != shape.List && t.Class != shape.Map {
		return &kept
	}
	kept = tomldoc.Node{Key: n.Key, Kind: n.Kind, KeyStart: n.KeyStart, Start: n.Start, End: n.End}
	for m := range n.All() {
		if t.Class != shape.Struct {
			kept.Append(known(m, t.Elem()))
		} else if i, _ := t.Keys.Find(m.Key); i >= 0 {
			kept.Append(known(m, t.Keys.List[i].Shape))
		}
	}
	return &kept
}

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
			ed.Set(own, is)
		}
	}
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
