package inspect

import (
	"fmt"
	"reflect"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
)

// Draft is a component that refuses its own defaults, as a Spawner with nothing to spawn does. [Editor.Set] fills it in, and
// adds it as soon as it is valid.
type Draft struct {
	Key   Key
	Part  *engine.Part
	Fault error

	in Key // what it is to be nested in
	at Place
}

// Draft returns the component that is waiting to be added, or nil.
func (ed *Editor) Draft() *Draft { return ed.draft }

// Discard forgets the draft.
func (ed *Editor) Discard() { ed.draft = nil }

func (ed *Editor) isDraft(k Key) bool {
	return ed.draft != nil && ed.draft.Key.Entity == k.Entity && ed.draft.Key.Component == k.Component
}

func (ed *Editor) setDraft(k Key, change Change) error {
	d := ed.draft
	data := d.Part.Kind.CloneData(d.Part.Data)
	if err := ed.changeAt(reflect.ValueOf(data).Elem(), k.Way, change); err != nil {
		return fmt.Errorf("cannot set %s: %w", k, err)
	}
	d.Part.Data = data
	if err := ed.begin(); err != nil {
		return err
	}
	return ed.add(d)
}

// written returns the fields that differ from the defaults, as a document takes them.
func (d *Draft) written() map[string]any {
	fields := map[string]any{}
	own, defaults := reflect.ValueOf(d.Part.Data).Elem(), reflect.ValueOf(d.Part.Kind.NewData()).Elem()
	for _, f := range d.Part.Kind.Fields {
		if v := shape.Exposed(own.FieldByIndex(f.Index)); !shape.Same(v, shape.Exposed(defaults.FieldByIndex(f.Index))) {
			fields[f.Key] = v.Interface()
		}
	}
	return fields
}
