package inspect

import (
	"fmt"
	"path"
	"slices"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/scene/syntax"
)

// builtinKey returns the key of a built-in component, which is its full name if one of the game's hides it.
func (ed *Editor) builtinKey(name string) string {
	if kind, ok := ed.World.Catalog().Named(name); ok && kind.Qualified == "" {
		return `"builtin.` + name + `"`
	}
	return name
}

// SaveAsPrefab moves entities into a new prefab, and returns the instance that takes their place. Several get a root at their centre.
// name is a path from the project's root, as a user types it.
func (ed *Editor) SaveAsPrefab(ids []uuid.UUID, placeOf func(engine.Entity) Place, name string) (engine.Entity, error) {
	if err := ed.begin(); err != nil {
		return engine.Entity{}, err
	}
	c, err := ed.inOneFile("make a prefab of", ids, placeOf)
	if err != nil {
		return engine.Entity{}, err
	}
	name, err = ed.freeFile(name, ".toml")
	if err != nil {
		return engine.Entity{}, err
	}
	var (
		instance string
		prefab   []byte
	)
	find, position := c.finder(), ed.builtinKey("Transform")+".position"
	centre, shifts := ed.centred(c, position)
	err = ed.transact("Save "+c.String()+" as "+name, func(s *step) error {
		s.moves = true
		err := ed.write(s, c.at.File, func(d *scenedit.Document) (err error) {
			if err := d.SetAll(shifts); err != nil {
				return err
			}
			instance, prefab, err = d.Extract(c.paths, name)
			return err
		})
		if err != nil {
			return err
		}
		if err := ed.putFile(s, name, prefab); err != nil || shifts == nil {
			return err
		}
		if err := ed.write(s, name, func(d *scenedit.Document) error { return d.AddComponent(syntax.Top, ed.builtinKey("Transform")) }); err != nil {
			return err
		}
		return ed.write(s, c.at.File, func(d *scenedit.Document) error { return d.Set(instance, position, centre) })
	})
	if err != nil {
		return engine.Entity{}, err
	}
	return append(find(instance), engine.Entity{})[0], nil
}

// centred returns the middle of several entities as their file places them, and their positions from there. It returns none for
// one entity, or if any has no Transform.
func (ed *Editor) centred(c *chosen, key string) (centre pixel.Vec, shifts []scenedit.Assignment) {
	var positions []pixel.Vec
	for _, p := range c.paths {
		e := ed.written(Place{c.at.File, p})
		for i := 0; e != nil && i < len(e.Parts); i++ {
			if t, ok := e.Parts[i].Data.(*builtin.Transform); ok && e.Parts[i].Parent < 0 && e.Parts[i].Label == "" {
				positions, centre = append(positions, t.Position), centre.Add(t.Position)
			}
		}
	}
	if len(positions) < 2 || len(positions) != len(c.paths) {
		return pixel.ZV, nil
	}
	centre = centre.Scaled(1 / float64(len(positions))).Add(pixel.V(0.5, 0.5)).Floor()
	for i, p := range c.paths {
		shifts = append(shifts, scenedit.Assignment{Entity: p, Key: key, Value: positions[i].Sub(centre).Map(Tidy)})
	}
	return centre, shifts
}

// MakeVariant makes a prefab that builds on another and changes nothing yet, and returns its path.
func (ed *Editor) MakeVariant(base, name string) (string, error) {
	name, err := ed.freeFile(name, ".toml")
	if err != nil {
		return "", err
	}
	if !slices.Contains(ed.Prefabs(), base) {
		return "", fmt.Errorf("cannot make a variant of %s, which is no prefab", base)
	}
	return name, ed.transact("Make "+name+" a variant of "+base, func(s *step) error {
		d, err := scenedit.Read(ed.filesAfter(s), base)
		if err != nil {
			return err
		}
		return ed.putFile(s, name, d.Variant(name))
	})
}

// PrefabOf returns the prefab of which e is an instance, or else the one that brings it, in the file of a place. It may be empty.
func (ed *Editor) PrefabOf(e engine.Entity, at Place) string {
	return ed.placeInPrefab(ed.placeOfInstance(e, at)).File
}

// placeOfInstance returns the nearest of e's places, from at outwards, into which a prefab brings it.
func (ed *Editor) placeOfInstance(e engine.Entity, at Place) Place {
	return ed.nearestPlace(e, at, func(p Place) bool { return !ed.placeInPrefab(p).Live() })
}

// instanceOf returns the place of the instance that brings an entity into a file.
func (ed *Editor) instanceOf(at Place) Place {
	for prefab := ed.placeInPrefab(at); prefab.Path != syntax.Top; prefab.Path = syntax.Parent(prefab.Path) {
		at.Path = syntax.Parent(at.Path)
	}
	return at
}

// editInstances commits one step that edits each instance that some entities are, or are parts of.
func (ed *Editor) editInstances(verb string, ids []uuid.UUID, placeOf func(engine.Entity) Place, edit func(*step, Place) error) error {
	if err := ed.begin(); err != nil {
		return err
	}
	var instances []Place
	seen := map[Place]bool{}
	for _, id := range ids {
		e, err := ed.entity(id)
		if err != nil {
			return err
		}
		at := ed.placeOfInstance(e, placeOf(e))
		if at.Live() {
			return fmt.Errorf("no file holds %s as an instance of a prefab, or as a part of one", e.Name())
		}
		at = ed.instanceOf(at)
		if !seen[at] {
			instances, seen[at] = append(instances, at), true
		}
	}
	if len(instances) == 0 {
		return errNothingChosen
	}
	if err := ed.CheckMany(len(instances)); err != nil {
		return err
	}
	s := &step{label: fmt.Sprintf("%s %d instances", verb, len(instances))}
	if at := instances[0]; len(instances) == 1 {
		s.label = verb + " " + path.Base(syntax.SpellPath(at.Path)) + at.suffix()
	}
	for _, at := range instances {
		if err := edit(s, at); err != nil {
			return err
		}
	}
	if len(s.after) == 0 {
		return fmt.Errorf("%s: there are none; an instance's position and rotation do not count", s.label)
	}
	return ed.commit(s)
}

// ApplyOverrides moves the overrides of instances into their prefabs. An entity stands for the instance that brings it.
// Only one instance may have overrides for each prefab, since it could otherwise lose its values to the next.
func (ed *Editor) ApplyOverrides(ids []uuid.UUID, placeOf func(engine.Entity) Place) error {
	applied := map[string]Place{}
	return ed.editInstances("Apply the overrides of", ids, placeOf, func(s *step, at Place) error {
		var (
			prefab *scenedit.Document
			hadAny bool
		)
		err := ed.write(s, at.File, func(d *scenedit.Document) (err error) {
			prefab, err = d.ApplyOverrides(at.Path)
			hadAny = d.Modified()
			return err
		})
		if err != nil {
			return err
		}
		if other, ok := applied[prefab.Name()]; ok && hadAny {
			return fmt.Errorf("cannot apply the overrides of both %s and %s to %s; select one of them", other.Path, at.Path, prefab.Name())
		} else if hadAny {
			applied[prefab.Name()] = at
		}
		return ed.putFile(s, prefab.Name(), prefab.Bytes())
	})
}

// RevertOverrides takes out what [Editor.ApplyOverrides] would move.
func (ed *Editor) RevertOverrides(ids []uuid.UUID, placeOf func(engine.Entity) Place) error {
	return ed.editInstances("Revert the overrides of", ids, placeOf, func(s *step, at Place) error {
		return ed.write(s, at.File, func(d *scenedit.Document) error { return d.RevertOverrides(at.Path) })
	})
}

// Unpack writes what the prefabs of instances bring into the files that hold those, and ends the tie.
func (ed *Editor) Unpack(ids []uuid.UUID, placeOf func(engine.Entity) Place) error {
	return ed.editInstances("Unpack", ids, placeOf, func(s *step, at Place) error {
		return ed.write(s, at.File, func(d *scenedit.Document) error { return d.Unpack(at.Path) })
	})
}
