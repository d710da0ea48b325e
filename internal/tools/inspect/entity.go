package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/scene/syntax"
)

var errRoot = errors.New("the root is no entity of its own; choose one below it")

// beginTreeEdit begins an edit of an entity's place in the tree.
func (ed *Editor) beginTreeEdit(id uuid.UUID, at Place) (engine.Entity, Place, error) {
	e, err := ed.beginEntityEdit(id)
	if e == ed.World.Root() {
		err = errRoot
	} else if ed.filesOnly && e == ed.Top() {
		err = fmt.Errorf("%s is the root of the open prefab, and has its file's name; choose an entity below it", e.Name())
	}
	if err != nil {
		return e, at, err
	}
	return e, ed.placeOfEntity(e, at), nil
}

// Rename gives an entity another name. A file keeps the old one in `was`, so that other files still find the entity.
func (ed *Editor) Rename(id uuid.UUID, at Place, name string) error {
	e, at, err := ed.beginTreeEdit(id, at)
	if err != nil || name == e.Name() {
		return err
	}
	label := fmt.Sprintf("Rename %s to %s", e.Name(), name)
	if err := engine.CheckName(name); err != nil {
		return fmt.Errorf("cannot rename %s: %w", e.Name(), err)
	}
	if _, taken := e.Parent().Find(name); taken {
		return fmt.Errorf("cannot rename %s: there is a %q beside it; choose another name", e.Name(), name)
	}
	if !at.Live() {
		return ed.editMoving(label, at, func(d *scenedit.Document) error { return d.Rename(at.Path, name) })
	}
	set := func(name string) func() error {
		return ed.onEntity(id, func(e engine.Entity) error {
			e.SetName(name)
			return nil
		})
	}
	return ed.commit(&step{label: label + at.suffix(), redo: set(name), undo: set(e.Name())})
}

// SetAlias gives an entity an alias, or none.
func (ed *Editor) SetAlias(id uuid.UUID, at Place, alias string) error {
	alias = syntax.Alias(strings.TrimSpace(alias))
	return setOwn(ed, id, at, syntax.KeyAlias.Key(), alias, alias == "", engine.Entity.Alias, engine.Entity.SetAlias)
}

// SetGroups gives an entity its groups. Those of its prefab stay.
func (ed *Editor) SetGroups(id uuid.UUID, at Place, groups []string) error {
	return setOwn(ed, id, at, syntax.KeyGroups.Key(), groups, len(groups) == 0, engine.Entity.Groups, func(e engine.Entity, groups []string) {
		for _, group := range slices.Concat(e.Groups(), groups) {
			e.SetInGroup(group, slices.Contains(groups, group))
		}
	})
}

// setOwn sets one of an entity's own keys.
func setOwn[V any](ed *Editor, id uuid.UUID, at Place, key string, value V, empty bool, get func(engine.Entity) V, set func(engine.Entity, V)) error {
	e, err := ed.beginEntityEdit(id)
	if err == nil && e == ed.World.Root() {
		err = errRoot
	}
	if err != nil {
		return err
	}
	at = ed.nearestPlace(e, at, func(Place) bool { return true })
	live := func(value V) func() error {
		return ed.onEntity(id, func(e engine.Entity) error {
			set(e, value)
			return nil
		})
	}
	label := fmt.Sprintf("Set the %s of %s", key, e.Name())
	if at.Live() {
		return ed.commit(&step{label: label + at.suffix(), redo: live(value), undo: live(get(e))})
	}
	return ed.edit(label, at, func(d *scenedit.Document) error {
		if empty {
			return d.Revert(at.Path, key)
		}
		return d.Set(at.Path, key, value)
	})
}

// Delete removes an entity and all below it.
func (ed *Editor) Delete(id uuid.UUID, at Place) error {
	e, at, err := ed.beginTreeEdit(id, at)
	if err != nil {
		return err
	}
	if !at.Live() {
		return ed.edit("Delete "+e.Name(), at, func(d *scenedit.Document) error { return d.RemoveEntity(at.Path) })
	}
	destroy, restore := ed.destroyAndRestore(&id)
	return ed.commit(&step{label: "Delete " + e.Name() + at.suffix(), redo: destroy, undo: restore})
}

// DeleteAll is Delete for entities of which none is below another, as one edit.
func (ed *Editor) DeleteAll(entities []engine.Entity, placeOf func(engine.Entity) Place) error {
	if len(entities) == 1 {
		return ed.Delete(entities[0].ID(), placeOf(entities[0]))
	}
	label := "Delete " + countOf(len(entities))
	return ed.Together(label, func() error {
		paths := map[string][]string{}
		for _, e := range entities {
			_, at, err := ed.beginTreeEdit(e.ID(), placeOf(e))
			if err == nil && at.Live() {
				err = ed.Delete(e.ID(), at)
			} else if err == nil {
				paths[at.File] = append(paths[at.File], at.Path)
			}
			if err != nil {
				return err
			}
		}
		for _, name := range slices.Sorted(maps.Keys(paths)) {
			slices.Sort(paths[name]) // Instances of one prefab share their paths in it.
			if err := ed.edit(label, Place{File: name}, func(d *scenedit.Document) error { return d.RemoveAll(slices.Compact(paths[name])) }); err != nil {
				return err
			}
		}
		return nil
	})
}

// destroyAndRestore returns a function that destroys an entity, and one that brings it back as it was.
func (ed *Editor) destroyAndRestore(id *uuid.UUID) (destroy, restore func() error) {
	var image *engine.Image
	destroy = func() error {
		e, err := ed.entity(*id)
		image = e.Capture()
		e.Destroy()
		return err
	}
	return destroy, func() error {
		if _, err := ed.World.Revive(image); err != nil {
			return errors.Join(errGone, err)
		}
		return nil
	}
}

// MoveAll makes entities, of which none is below another, children of parent: before another of its children, or for the zero
// Entity last. They keep their places in the world.
func (ed *Editor) MoveAll(entities []engine.Entity, placeOf func(engine.Entity) Place, parent, before engine.Entity) error {
	if err := ed.CheckMany(len(entities)); err != nil {
		return err
	}
	label := fmt.Sprintf("Move %s to %s", countOf(len(entities)), parent.Path())
	if e := entities[0]; len(entities) == 1 {
		label = fmt.Sprintf("Move %s to %s%s", e.Name(), parent.Path(), ed.placeOfEntity(e, placeOf(e)).suffix())
	}
	return ed.Together(label, func() error {
		for _, e := range entities { // first, while each has its old path
			if err := ed.keepInPlace(e, ed.placeOfEntity(e, placeOf(e)), parent); err != nil {
				return err
			}
		}
		for _, e := range entities {
			if err := ed.move(e.ID(), placeOf(e), parent, before); err != nil {
				return err
			}
		}
		return nil
	})
}

func (ed *Editor) move(id uuid.UUID, at Place, parent, before engine.Entity) error {
	e, at, err := ed.beginTreeEdit(id, at)
	if err != nil || e == before {
		return err
	}
	for above := parent; above.Alive(); above = above.Parent() {
		if above == e {
			return fmt.Errorf("cannot move %s into itself", e.Name())
		}
	}
	label := fmt.Sprintf("Move %s to %s", e.Name(), parent.Path())
	if at.Live() {
		return ed.commit(ed.liveMove(label+at.suffix(), id, parent.ID(), before.ID()))
	}
	parentPath, ok := ed.pathInInstance(e, at, parent)
	if !ok {
		return fmt.Errorf("cannot move %s to %s, which is not in %s", e.Name(), parent.Path(), at.File)
	}
	next := ""
	if p, ok := ed.pathInInstance(e, at, before); ok && before.Alive() {
		next = path.Base(p)
	}
	return ed.editMoving(label, at, func(d *scenedit.Document) error { return d.Move(at.Path, parentPath, next) })
}

// liveMove returns the step that moves an entity in the running game alone.
func (ed *Editor) liveMove(label string, id, parentID, beforeID uuid.UUID) *step {
	var (
		oldParent uuid.UUID
		oldIndex  int
	)
	put := func(e engine.Entity, parentID uuid.UUID, index func(parent engine.Entity) int) error {
		parent, err := ed.entity(parentID)
		if err == nil && parent != e.Parent() {
			err = e.SetParent(parent)
		}
		if err == nil {
			e.SetIndex(index(parent))
		}
		return err
	}
	redo := func(e engine.Entity) error {
		oldParent, oldIndex = e.Parent().ID(), e.Index()
		return put(e, parentID, func(parent engine.Entity) int {
			before, ok := ed.World.ByID(beforeID)
			switch {
			case !ok || before.Parent() != parent:
				return len(slices.Collect(parent.EachChild))
			case e.Index() < before.Index():
				return before.Index() - 1
			}
			return before.Index()
		})
	}
	undo := func(e engine.Entity) error { return put(e, oldParent, func(engine.Entity) int { return oldIndex }) }
	return &step{label: label, redo: ed.onEntity(id, redo), undo: ed.onEntity(id, undo)}
}

// freeName returns a name that no child of parent has, in the game or in the file.
func (ed *Editor) freeName(parent engine.Entity, at Place, stem string) string {
	stem = engine.FitName(cmp.Or(stem, "Entity"))
	for name, n := stem, 2; ; name, n = stem+strconv.Itoa(n), n+1 {
		if _, taken := parent.Find(name); !taken && (at.Live() || ed.written(Place{at.File, path.Join(at.Path, name)}) == nil) {
			return name
		}
	}
}
