package inspect

// preview is a value that is being dragged.
type preview struct {
	key  Key
	data any // from before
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
	if ed.preview == nil {
		ed.preview = &preview{k, s.Data()}
	}
	s.SetData(data)
	ed.World.Settle()
	return nil
}

// Previewing reports whether a preview shows.
func (ed *Editor) Previewing() bool { return ed.preview != nil }

// EndPreview puts back what a preview changed.
func (ed *Editor) EndPreview() {
	if p := ed.preview; p != nil {
		ed.preview = nil
		if ed.System(p.key) != nil {
			_ = ed.setField(p.key, p.data)() // It fails only without the system.
		}
	}
}
