package inspect

import (
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/scenedit"
)

// Duplicate copies an entity and all below it, with their data and without their state, and returns the copy.
func (ed *Editor) Duplicate(id uuid.UUID, at Place) (engine.Entity, error) {
	e, at, err := ed.beginTreeEdit(id, at)
	if err != nil {
		return engine.Entity{}, err
	}
	label, parent := "Duplicate "+e.Name(), e.Parent()
	if at.Live() {
		stem, _, _ := strings.Cut(e.Name(), "#")
		return ed.spawn(label, parent, ed.freeName(parent, at, stem), planOf(e), func(clone engine.Entity) {
			copyData(e, clone)
			if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
				place(clone, &t.Position)
			}
		})
	}
	var copied string
	err = ed.edit(label, at, func(d *scenedit.Document) (err error) {
		copied, err = d.Duplicate(at.Path)
		return err
	})
	if err != nil {
		return engine.Entity{}, err
	}
	e, _ = parent.Find(path.Base(copied))
	return e, nil
}

// copyData gives a clone the data that a subtree has of its own.
func copyData(from, to engine.Entity) {
	for s := range from.Systems() {
		for clone := range to.Systems() {
			if clone.Key() == s.Key() && clone.Data() != s.Data() {
				clone.SetData(s.Data())
			}
		}
	}
	for clone := range to.EachChild {
		if child, ok := from.Find(clone.Name()); ok {
			copyData(child, clone)
		}
	}
}

// planOf returns the plan of the prefab that top is the root of, or else one made from its subtree.
func planOf(top engine.Entity) *engine.Plan {
	if origin := scene.OriginOf(top.Origin()); origin != nil && origin.Scene.IsPrefab && origin.Index == 0 {
		return origin.Scene.Plan
	}
	plan, index := &engine.Plan{}, map[engine.Entity]int{top.Parent(): -1}
	for e := range top.Subtree() {
		parent, ok := index[e.Parent()]
		if !ok || e != top && e.Generated() {
			continue
		}
		planned := engine.PlanEntity{Parent: parent, Name: e.Name(), Disabled: !e.Enabled(), Local: e.LocalRoot(), Groups: e.Groups()}
		systems := slices.Collect(e.Systems())
		for _, s := range systems {
			planned.Parts = append(planned.Parts, engine.Part{
				Kind: s.Kind(), Label: s.Part().Label, Parent: slices.Index(systems, s.Enclosing()),
				Disabled: !s.Enabled(), Data: s.Data(), Refs: s.Part().Refs,
			})
		}
		index[e], plan.Entities = len(plan.Entities), append(plan.Entities, planned)
	}
	return plan
}
