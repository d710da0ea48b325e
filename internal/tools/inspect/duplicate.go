package inspect

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/scenedit"
)

// DuplicateAll copies entities and all below them in one step, with their data and without their state, and returns the copies.
// Within a file, what leads from one of them to another leads from copy to copy.
func (ed *Editor) DuplicateAll(ids []uuid.UUID, placeOf func(engine.Entity) Place) (copies []engine.Entity, err error) {
	if err := ed.begin(); err != nil {
		return nil, err
	}
	groups, err := ed.byFile(ids, placeOf)
	if err != nil {
		return nil, err
	}
	paths := map[*chosen][]string{}
	err = ed.Together("Duplicate "+countOf(len(ids)), func() error {
		for _, c := range groups {
			if !c.at.Live() {
				err := ed.edit("Duplicate "+c.String(), c.at, func(d *scenedit.Document) (err error) {
					paths[c], err = d.DuplicateAll(c.paths)
					return err
				})
				if err != nil {
					return err
				}
				continue
			}
			for _, e := range c.entities {
				clone, err := ed.clone(e)
				if err != nil {
					return err
				}
				copies = append(copies, clone)
			}
		}
		return nil
	})
	if err != nil {
		for _, clone := range copies {
			clone.Destroy()
		}
		return nil, err
	}
	for _, c := range groups {
		copies = append(copies, c.finder()(paths[c]...)...)
	}
	return copies, nil
}

// clone copies an entity in the running game alone.
func (ed *Editor) clone(e engine.Entity) (engine.Entity, error) {
	stem, _, _ := strings.Cut(e.Name(), "#")
	return ed.spawn("Duplicate "+e.Name(), e.Parent(), ed.freeName(e.Parent(), Place{}, stem), planOf(e), func(clone engine.Entity) {
		copyData(e, clone)
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
			place(clone, &t.Position)
		}
	})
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
