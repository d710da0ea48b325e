package inspect

import "github.com/google/uuid"

// previewed names a field that is being dragged.
type previewed struct {
	entity           uuid.UUID
	component, field string
}

// preview is what such a field was before.
type preview struct {
	key  Key
	data any
}

// Preview shows a change in one instance, at no cost in files or history, until the next edit or [Editor.EndPreview].
func (ed *Editor) Preview(k Key, change Change) error {
	s := ed.System(k)
	switch {
	case ed.Refusal != nil:
		return ed.Refusal
	case ed.isDraft(k):
		return nil
	case s == nil:
		return errGone
	}
	data, err := ed.changed(s, k, change)
	if err != nil {
		return err
	}
	if ed.previews == nil {
		ed.previews = map[previewed]preview{}
	}
	if name := (previewed{k.Entity, k.Component, k.Way[0].Key}); ed.previews[name].data == nil {
		ed.previews[name] = preview{k, s.Data()}
	}
	s.SetData(data)
	ed.World.Settle()
	return nil
}

// Previewing reports whether a preview shows.
func (ed *Editor) Previewing() bool { return len(ed.previews) > 0 }

// EndPreview puts back what the previews changed.
func (ed *Editor) EndPreview() {
	for name, p := range ed.previews {
		delete(ed.previews, name)
		ed.revision++
		_ = ed.setField(p.key, p.data)() // It fails only without the system.
	}
}
