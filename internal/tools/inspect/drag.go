package inspect

import (
	"math"
	"path"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
)

// Rounded returns the nearest point with whole coordinates.
func Rounded(p pixel.Vec) pixel.Vec {
	return p.Map(func(x float64) float64 { return math.Round(x) + 0 })
}

// Drag ends a drag of an entity from one position to another. An instance's position goes to the file that places it, never to its prefab.
func (ed *Editor) Drag(id uuid.UUID, at Place, from, to pixel.Vec) error {
	put := func(p pixel.Vec) func() error {
		return ed.onEntity(id, func(e engine.Entity) error {
			if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
				t.Teleport(t.WorldPosition())
				t.Position = p
			}
			return nil
		})
	}
	e, at, err := ed.beginTreeEdit(id, at)
	t, ok := engine.Lookup[*builtin.TransformSystem](e)
	if err != nil || !ok {
		return err
	}
	t.Position = from
	s, edit := engine.SystemOf(t), &step{}
	at = ed.placeOfSystem(s, at)
	// Under a parent that gameplay has given it, its position would mean something else in the file.
	if parent, ok := ed.pathInInstance(e, at, e.Parent()); ok && at.Path != "" && path.Dir(at.Path) == path.Clean(parent) {
		if err := writeKey(ed, edit, e, at, KeyOf(s).Field("position").spelled(), to); err != nil {
			return err
		}
	} else {
		at = Place{}
	}
	edit.label, edit.redo, edit.undo = "Move "+e.Name()+at.suffix(), put(to), put(from)
	return ed.commit(edit)
}
