package inspect

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Source is where a value came from. The zero Source is the component's defaults.
type Source struct {
	File     string
	Position string // "file:line:column"
	// Own is true for a value that this one instance was given, when it was spawned or since, and that is in no scene or prefab.
	Own bool
}

// Source tells what supplied a value or a reference of a system.
func (ed *Editor) Source(s *engine.System, k Key) Source {
	if ed.overridden(s, k) {
		return Source{Own: true}
	}
	written := scene.ComponentOf(s.Part())
	if written == nil {
		return Source{}
	}
	way := k.whole().Way
	c, n := written.Locate(way...)
	switch {
	case n == c.Table || n.Kind == tomldoc.Table && names.Fold(n.Key) != names.Fold(way[len(way)-1].Key):
		return Source{}
	case c.Doc == nil:
		return Source{Own: true}
	}
	line, column := c.Doc.Position(n.KeyStart)
	return Source{File: c.File, Position: fmt.Sprintf("%s:%d:%d", c.File, line, column)}
}

// overridden reports whether a system's field differs from the one in the plan that it was built from.
func (ed *Editor) overridden(s *engine.System, k Key) bool {
	if s.Data() == s.Part().Data {
		return false
	}
	own := ed.fieldOf(s.Data(), k)
	return own.IsValid() && !shape.Same(own, ed.fieldOf(s.Part().Data, k))
}

// Read returns a copy of the value that a key names in a system's data. It is invalid if there is none.
func (ed *Editor) Read(s *engine.System, k Key) (value reflect.Value) {
	_ = ed.changeAt(reflect.ValueOf(s.Kind().CloneData(s.Data())).Elem(), k.Way, func(v reflect.Value) error {
		value = v
		return nil
	})
	return value
}

// changed returns a copy of a system's data with a change that the component accepts.
func (ed *Editor) changed(s *engine.System, k Key, change Change) (data any, err error) {
	data = s.Kind().CloneData(s.Data())
	err = ed.changeAt(reflect.ValueOf(data).Elem(), k.Way, change)
	if err == nil {
		err = s.Kind().Check(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot set %s: %s", k, strings.TrimPrefix(err.Error(), s.Kind().Name+": "))
	}
	return data, nil
}

// setField returns an undo or redo function that gives one instance a field as it is in data, or for nil as its plan has it.
func (ed *Editor) setField(k Key, data any) func() error {
	return ed.onSystem(k, func(s *engine.System) error {
		own, from := s.Kind().CloneData(s.Data()), data
		if from == nil {
			from = s.Part().Data
		}
		ed.fieldOf(own, k).Set(ed.fieldOf(from, k))
		s.SetData(own)
		return nil
	})
}

// Set changes a value. In a prefab, it also takes out the overrides that would hide the change from this instance.
// A value that is the instance's own stays so, since gameplay may have chosen the rest of it.
func (ed *Editor) Set(k Key, at Place, change Change) error {
	if ed.isDraft(k) {
		return ed.setDraft(k, change)
	}
	s, err := ed.beginComponentEdit(k)
	if err != nil {
		return err
	}
	if ed.Source(s, k).Own {
		at = Place{}
	}
	return ed.set(s, k, at, change)
}

func (ed *Editor) set(s *engine.System, k Key, at Place, change Change) error {
	data, err := ed.changed(s, k, change)
	if err != nil {
		return err
	}
	at = ed.placeOfSystem(s, at)
	edit := &step{label: "Set " + k.String() + at.suffix()}
	if at.Live() {
		edit.redo, edit.undo = ed.setField(k, data), ed.setField(k, s.Data())
		return ed.commit(edit)
	}
	if ed.overridden(s, k) {
		edit.redo, edit.undo = ed.setField(k, nil), ed.setField(k, s.Data())
	} else if ed.Source(s, k).Own {
		edit.label += "; this instance keeps the value that it was spawned with"
	}
	err = ed.changeAt(reflect.ValueOf(data).Elem(), k.whole().Way, func(v reflect.Value) error {
		return writeKey(ed, edit, s.Entity(), at, k.whole().spelled(), v.Interface())
	})
	if err != nil {
		return err
	}
	return ed.commit(edit)
}

// writeKey adds to a step the setting of a key in one of e's places, and its removal from the places outside that one.
func writeKey[V any](ed *Editor, edit *step, e engine.Entity, at Place, key string, value V) error {
	places := ed.Places(e)
	if err := revertKey(ed, edit, places[:slices.Index(places, at)], key); err != nil {
		return err
	}
	return ed.assign(edit, at, key, value)
}

// revertKey adds to a step the removal of a key from some places.
func revertKey(ed *Editor, edit *step, places []Place, key string) error {
	for _, at := range places {
		if at.Live() {
			continue
		}
		if err := ed.assign(edit, at, key, nil); err != nil {
			return err
		}
	}
	return nil
}

// Write puts a value or a reference into one of its entity's places as it is.
func (ed *Editor) Write(k Key, at Place) error {
	s, err := ed.beginComponentEdit(k)
	if err != nil {
		return err
	}
	if LinkOf(s, k) == nil {
		return ed.set(s, k, at, func(reflect.Value) error { return nil })
	}
	var texts []string
	for _, t := range LinkOf(s, k).Targets() {
		text, err := t.Address.Text(), error(nil)
		if t.Address.Kind() != engine.AliasAddress && (text != "" || t.Entity.Alive()) {
			text, err = ed.AddressOf(k, at, t.Entity)
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", k, err)
		}
		texts = append(texts, text)
	}
	return ed.setAddresses(s, k, at, texts)
}

// Revert takes a value or a reference out of where it came from, so that the prefab's or the default counts again.
func (ed *Editor) Revert(k Key) error {
	s, err := ed.beginComponentEdit(k)
	if err != nil {
		return err
	}
	if ed.overridden(s, k) {
		return ed.commit(&step{label: "Revert " + k.String(), redo: ed.setField(k, nil), undo: ed.setField(k, s.Data())})
	}
	source, places := ed.Source(s, k), ed.Places(s.Entity())
	i := slices.IndexFunc(places, func(p Place) bool { return p.File == source.File })
	switch {
	case source.Own:
		return fmt.Errorf("cannot revert %s: what spawned the entity gave it; change it there", k)
	case source.File == "" || i < 0:
		return fmt.Errorf("cannot revert %s: it is the component's default", k)
	}
	edit := &step{label: "Revert " + k.whole().String() + places[i].suffix()}
	if err := ed.assign(edit, places[i], k.whole().spelled(), nil); err != nil {
		return err
	}
	return ed.commit(edit)
}

// Drop removes an element from a list, or an entry from a map.
func (ed *Editor) Drop(k Key, at Place) error {
	last, holder := k.Way[len(k.Way)-1], k
	holder.Way = k.Way[:len(k.Way)-1]
	if s := ed.System(k); s != nil && len(k.whole().Way) == len(k.Way) && !ed.placeOfSystem(s, at).Live() && !ed.overridden(s, k) {
		return ed.Revert(k) // Files merge maps key by key, so an entry can only be taken out where it was written.
	}
	return ed.Set(holder, at, func(v reflect.Value) error {
		v = reflect.Indirect(v)
		switch {
		case v.Kind() == reflect.Map:
			key := reflect.New(v.Type().Key()).Elem()
			if err := ed.Parse(last.Key)(key); err != nil {
				return err
			}
			v.SetMapIndex(key, reflect.Value{})
		case last.Index < v.Len():
			v.Set(reflect.AppendSlice(v.Slice(0, last.Index), v.Slice(last.Index+1, v.Len())))
		}
		return nil
	})
}
