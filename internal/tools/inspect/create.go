package inspect

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/scene/syntax"
)

// Create gives parent a last child, which is an instance of a prefab, or for no prefab has only a Transform. For an image in
// place of a prefab it has a Sprite too.
// If it has a Transform and world is not nil, it starts at that point of the world.
func (ed *Editor) Create(parentID uuid.UUID, at Place, prefab string, world *pixel.Vec) (engine.Entity, error) {
	parent, err := ed.beginEntityEdit(parentID)
	if err != nil {
		return engine.Entity{}, err
	}
	kind, _ := ed.World.Catalog().Of(reflect.TypeFor[builtin.Transform]())
	plan := &engine.Plan{Entities: []engine.PlanEntity{{Parent: -1, Parts: []engine.Part{{Kind: kind, Parent: -1, Data: kind.NewData()}}}}}
	stem, image := strings.TrimSuffix(path.Base(prefab), path.Ext(prefab)), ""
	switch {
	case prefab == "":
		stem = ""
	case isImage(prefab):
		prefab, image = "", prefab
	default:
		s, err := ed.project().Scene(prefab)
		if err != nil {
			return engine.Entity{}, err
		}
		plan = s.Plan
	}
	var position *pixel.Vec
	if world != nil && slices.ContainsFunc(plan.Entities[0].Parts, func(p engine.Part) bool { return p.Kind == kind && p.Parent < 0 }) {
		position = new(matrixAt(parent).Unproject(*world).Map(Tidy))
	}
	at = ed.nearestPlace(parent, at, func(Place) bool { return true })
	name := ed.freeName(parent, at, stem)
	if at.Live() && image != "" {
		return engine.Entity{}, fmt.Errorf("cannot put a sprite below %s, which no file holds", parent.Path())
	} else if at.Live() {
		return ed.spawn("Create "+name, parent, name, plan, func(e engine.Entity) { place(e, position) })
	}
	p, transform := path.Join(at.Path, name), Key{Component: kind.Name}
	err = ed.edit("Create "+name, at, func(d *scenedit.Document) error {
		err := d.AddEntity(p, prefab)
		switch {
		case err != nil:
		case position != nil:
			err = d.Set(p, transform.Field("position").spelled(), *position)
		case prefab == "":
			err = d.AddComponent(p, transform.spelled())
		}
		switch {
		case err != nil:
		case image != "":
			err = d.Set(p, ed.builtinKey("Sprite")+".image", shortPath(at.File, image))
		case prefab != "":
			err = d.Set(p, syntax.KeyPrefab.Key(), shortPath(at.File, prefab))
		}
		return err
	})
	e, _ := parent.Find(name)
	return e, err
}

// shortPath returns how a file names another: from its own folder, or from the project's root if that would go up twice.
func shortPath(file, other string) string {
	if relative := codec.RelativePath(path.Dir(file), other); !strings.HasPrefix(relative, "../../") {
		return relative
	}
	return "/" + other
}

// place gives an entity that has yet to start a position of its own, unless that is nil.
func place(e engine.Entity, position *pixel.Vec) {
	if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok && position != nil {
		data := t.Component()
		data.Position = *position
		engine.SystemOf(t).SetData(&data)
	}
}

// spawn builds a plan in the running game alone, and calls prepare before any of it starts.
func (ed *Editor) spawn(label string, parent engine.Entity, name string, plan *engine.Plan, prepare func(engine.Entity)) (engine.Entity, error) {
	e, err := parent.Instantiate(plan, engine.Instance{})
	if err != nil {
		return e, fmt.Errorf("cannot make %s: %w", name, err)
	}
	e.SetName(name)
	prepare(e)
	destroy, restore := ed.destroyAndRestore(new(e.ID()))
	redo := func() error { return nil } // It is there already when the step is first made.
	err = ed.commit(&step{label: label + Place{}.suffix(), redo: func() error { return redo() }, undo: func() error {
		redo = restore
		return destroy()
	}})
	if err != nil {
		e.Destroy()
	}
	return e, err
}

// matrixAt returns the matrix from the coordinates of e's children to the world's.
func matrixAt(e engine.Entity) pixel.Matrix {
	for ; e.Alive(); e = e.Parent() {
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
			return t.Matrix()
		}
	}
	return pixel.IM
}
