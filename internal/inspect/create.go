package inspect

import (
	"fmt"
	"io/fs"
	"math"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scenedit"
	"github.com/trellis/trellis/internal/tomldoc"
)

// maxListed bounds the walk through a project's folder, which may be any folder.
const maxListed = 20_000

// List returns the project's files, but for hidden ones, test data and copies of unsaved edits.
func (ed *Editor) List() []string { return slices.DeleteFunc(list(ed.Files), copyName.MatchString) }

func list(files fs.FS) []string {
	var names []string
	if files == nil {
		return nil
	}
	seen := 0
	_ = fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
		switch seen++; {
		case seen > maxListed:
			return fs.SkipAll
		case err != nil || name == ".":
		case d.IsDir() && (d.Name()[0] == '.' || d.Name() == "testdata"):
			return fs.SkipDir
		case !d.IsDir() && d.Name()[0] != '.':
			names = append(names, name)
		}
		return nil //nolint:nilerr // What cannot be read is not listed.
	})
	return names
}

// Prefabs lists the project's files that have a [root].
func (ed *Editor) Prefabs() []string {
	return slices.DeleteFunc(ed.List(), func(name string) bool {
		if !strings.EqualFold(path.Ext(name), ".toml") {
			return true
		}
		data, err := tomldoc.ReadFile(ed.Files, name)
		if err != nil {
			return true
		}
		doc, err := tomldoc.Parse(name, data)
		return err != nil || doc.Root.Get("root") == nil
	})
}

// Create gives parent a last child, which is an instance of a prefab, or for no prefab has only a Transform.
// If it has a Transform and world is not nil, it starts at that point of the world.
func (ed *Editor) Create(parentID uuid.UUID, at Place, prefab string, world *pixel.Vec) (engine.Entity, error) {
	parent, err := ed.subject(parentID)
	if err != nil {
		return engine.Entity{}, err
	}
	kind, _ := ed.World.Catalog().Of(reflect.TypeFor[builtin.Transform]())
	plan := &engine.Plan{Entities: []engine.PlanEntity{{Parent: -1, Parts: []engine.Part{{Kind: kind, Parent: -1, Data: kind.NewData()}}}}}
	stem := ""
	if prefab != "" {
		s, err := ed.project().Scene(prefab)
		if err != nil {
			return engine.Entity{}, err
		}
		plan, stem = s.Plan, strings.TrimSuffix(path.Base(prefab), path.Ext(prefab))
	}
	var position *pixel.Vec
	if world != nil && slices.ContainsFunc(plan.Entities[0].Parts, func(p engine.Part) bool { return p.Kind == kind && p.Parent < 0 }) {
		position = new(Rounded(matrixAt(parent).Unproject(*world)))
	}
	at = ed.outwards(parent, at, func(Place) bool { return true })
	name := ed.freeName(parent, at, stem)
	if at.Live() {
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
		return err
	})
	e, _ := parent.Find(name)
	return e, err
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
	bury, revive := ed.grave(new(e.ID()))
	edit := &step{label: label + Place{}.suffix(), redo: func() error { return nil }, undo: bury}
	err = ed.commit(edit)
	edit.redo = revive
	return e, err
}

// Duplicate copies an entity and all below it, with their data and without their state, and returns the copy.
func (ed *Editor) Duplicate(id uuid.UUID, at Place) (engine.Entity, error) {
	e, at, err := ed.member(id, at)
	if err != nil {
		return engine.Entity{}, err
	}
	label, parent := "Duplicate "+e.Name(), e.Parent()
	if at.Live() {
		stem, _, _ := strings.Cut(e.Name(), "#")
		return ed.spawn(label, parent, ed.freeName(parent, at, stem), planOf(e), func(twin engine.Entity) {
			copyData(e, twin)
			if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
				place(twin, &t.Position)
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

// copyData gives a twin the data that a subtree has of its own.
func copyData(from, to engine.Entity) {
	for s := range from.Systems() {
		for twin := range to.Systems() {
			if twin.Key() == s.Key() && twin.Data() != s.Data() {
				twin.SetData(s.Data())
			}
		}
	}
	for twin := range to.EachChild {
		if child, ok := from.Find(twin.Name()); ok {
			copyData(child, twin)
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

// matrixAt returns the matrix from the coordinates of e's children to the world's.
func matrixAt(e engine.Entity) pixel.Matrix {
	for ; e.Alive(); e = e.Parent() {
		if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
			return t.Matrix()
		}
	}
	return pixel.IM
}

// Rounded returns the nearest point with whole coordinates.
func Rounded(p pixel.Vec) pixel.Vec {
	return p.Map(func(x float64) float64 { return math.Round(x) + 0 })
}

// Drag ends a drag of an entity from one position to another. That of a prefab's root is never the prefab's.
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
	e, at, err := ed.member(id, at)
	t, ok := engine.Lookup[*builtin.TransformSystem](e)
	if err != nil || !ok {
		return err
	}
	t.Position = from
	s, edit := engine.SystemOf(t), &step{}
	at = ed.placeOfSystem(s, at)
	// Under a parent that gameplay has given it, its position would mean something else in the file.
	if parent, ok := ed.pathBeside(e, at, e.Parent()); ok && at.Path != "" && path.Dir(at.Path) == path.Clean(parent) {
		if err := writeKey(ed, edit, e, at, KeyOf(s).Field("position").spelled(), to); err != nil {
			return err
		}
	} else {
		at = Place{}
	}
	edit.label, edit.redo, edit.undo = "Move "+e.Name()+at.suffix(), put(to), put(from)
	return ed.commit(edit)
}
