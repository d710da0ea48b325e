package inspect

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Key names a component, or a value or reference in it. Unlike a pointer it is good after any number of ticks, or a rewind.
type Key struct {
	Entity    uuid.UUID
	Component string // as [engine.System.Key]
	Way       []codec.Step
}

// KeyOf returns the key of a component.
func KeyOf(s *engine.System) Key { return Key{Entity: s.Entity().ID(), Component: s.Key()} }

// Field returns the key of a struct's field or of a map's entry.
func (k Key) Field(name string) Key { return k.with(codec.Step{Key: name, Index: -1}) }

// Index returns the key of a list's element.
func (k Key) Index(i int) Key { return k.with(codec.Step{Index: i}) }

func (k Key) with(step codec.Step) Key {
	k.Way = append(slices.Clip(k.Way), step)
	return k
}

// String returns "Movement/Jump.height".
func (k Key) String() string {
	return codec.Label(append([]codec.Step{{Key: k.Component, Index: -1}}, k.Way...))
}

// whole returns the key that a file writes for k: a list is written whole.
func (k Key) whole() Key {
	if i := slices.IndexFunc(k.Way, func(s codec.Step) bool { return s.Index >= 0 }); i >= 0 {
		k.Way = k.Way[:i]
	}
	return k
}

// spelled returns a whole key as a document takes it.
func (k Key) spelled() string {
	parts := syntax.SplitNested(k.Component)
	for _, step := range k.Way {
		parts = append(parts, step.Key)
	}
	return tomldoc.Key(parts...)
}

// System returns the system that a key names, or nil.
func (ed *Editor) System(k Key) *engine.System {
	e, _ := ed.World.ByID(k.Entity)
	for s := range e.Systems() {
		if s.Key() == k.Component {
			return s
		}
	}
	return nil
}

// onSystem returns an undo or redo function that finds the key's system when it runs, and calls do with it.
func (ed *Editor) onSystem(k Key, do func(*engine.System) error) func() error {
	return func() error {
		if s := ed.System(k); s != nil {
			return do(s)
		}
		return errGone
	}
}

// beginComponentEdit begins an edit of a component.
func (ed *Editor) beginComponentEdit(k Key) (*engine.System, error) {
	if err := ed.begin(); err != nil {
		return nil, err
	}
	if s := ed.System(k); s != nil {
		return s, nil
	}
	return nil, fmt.Errorf("cannot edit %s: %w", k, errGone)
}

// Change sets a value, which is a copy.
type Change func(v reflect.Value) error

// Parse returns the change to a value as a file spells it. A string needs no quotes, and a path starts at the project's root.
func (ed *Editor) Parse(text string) Change {
	return func(v reflect.Value) error {
		var faults tomldoc.Faults
		d := codec.Decoder{Faults: &faults, Files: ed.project(), Dir: ".", Bare: true}
		if d.Decode(tomldoc.NewString(text), v, "it") {
			return nil
		}
		return errors.New(strings.TrimPrefix(faults[0].Message, "it: "))
	}
}

// Spell returns a value as [Editor.Parse] reads it.
func (ed *Editor) Spell(v reflect.Value) string {
	n := (&codec.Encoder{}).Node(v)
	if n.Kind == tomldoc.String {
		return n.Text
	}
	return n.String()
}

// changeAt calls change on what a way leads to in the settable v. It makes the pointers and map entries that are missing.
func (ed *Editor) changeAt(v reflect.Value, way []codec.Step, change Change) error {
	if len(way) == 0 {
		return change(v)
	}
	switch step := way[0]; v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		return ed.changeAt(v.Elem(), way, change)
	case reflect.Slice, reflect.Array:
		if step.Index >= 0 && step.Index < v.Len() {
			return ed.changeAt(v.Index(step.Index), way[1:], change)
		}
	case reflect.Struct:
		keys := &shape.Of(v.Type()).Keys
		if i, _ := keys.Find(step.Key); i >= 0 {
			return ed.changeAt(keys.List[i].In(v), way[1:], change)
		}
	case reflect.Map:
		key, entry := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if err := ed.Parse(step.Key)(key); err != nil {
			return err
		}
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		} else if old := v.MapIndex(key); old.IsValid() {
			entry.Set(old)
		}
		err := ed.changeAt(entry, way[1:], change)
		v.SetMapIndex(key, entry)
		return err
	default:
	}
	return errGone
}

// fieldOf returns the field of a component's data, a *C, that a key starts with. It is invalid for a reference.
func (ed *Editor) fieldOf(data any, k Key) reflect.Value {
	v := reflect.ValueOf(data).Elem()
	keys := &shape.Of(v.Type()).Keys
	if i, _ := keys.Find(k.Way[0].Key); i >= 0 {
		return keys.List[i].In(v)
	}
	return reflect.Value{}
}
