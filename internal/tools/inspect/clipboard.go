package inspect

import (
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/scene/syntax"
)

var errNothingChosen = errors.New("nothing is selected; click an entity in the tree or in the game")

// chosen is entities that one file holds.
type chosen struct {
	entities []engine.Entity
	at       Place // of the first
	paths    []string
}

// finder returns a function that finds the entities at some paths of the file, in the instance of it that the first entity is in.
func (c *chosen) finder() func(paths ...string) []engine.Entity {
	top := topOf(c.entities[0], c.at)
	return func(paths ...string) (found []engine.Entity) {
		for _, p := range paths {
			if e, ok := top.Find(p); ok {
				found = append(found, e)
			}
		}
		return found
	}
}

func (c *chosen) String() string { return describeAll(c.entities) }

func describeAll(entities []engine.Entity) string {
	if len(entities) == 1 {
		return entities[0].Name()
	}
	return countOf(len(entities))
}

// byFile sorts entities by the files that hold their places in the tree. Those that are in none are together too.
func (ed *Editor) byFile(ids []uuid.UUID, placeOf func(engine.Entity) Place) (groups []*chosen, err error) {
	if len(ids) == 0 {
		return nil, errNothingChosen
	}
	of := map[string]*chosen{}
	for _, id := range ids {
		e, err := ed.entity(id)
		if err != nil {
			return nil, err
		} else if e == ed.World.Root() {
			return nil, errRoot
		}
		at := ed.placeOfEntity(e, placeOf(e))
		if of[at.File] == nil {
			of[at.File] = &chosen{at: at}
			groups = append(groups, of[at.File])
		}
		c := of[at.File]
		c.entities, c.paths = append(c.entities, e), append(c.paths, at.Path)
	}
	return groups, nil
}

// inOneFile is byFile for an edit that needs them all in the same.
func (ed *Editor) inOneFile(verb string, ids []uuid.UUID, placeOf func(engine.Entity) Place) (*chosen, error) {
	groups, err := ed.byFile(ids, placeOf)
	if err != nil {
		return nil, err
	}
	for _, c := range groups {
		if c.at.Live() {
			return nil, fmt.Errorf("cannot %s %s: it is the top of a file, or was made while the game ran; choose what a file holds", verb, c.entities[0].Name())
		}
	}
	if len(groups) > 1 {
		return nil, fmt.Errorf("cannot %s entities of both %s and %s; choose those of one file", verb, groups[0].at.File, groups[1].at.File)
	}
	return groups[0], nil
}

// Copy returns entities as their file has them, in TOML that [Editor.Paste] takes. It works where edits are refused.
func (ed *Editor) Copy(ids []uuid.UUID, placeOf func(engine.Entity) Place) (string, error) {
	c, err := ed.inOneFile("copy", ids, placeOf)
	if err != nil {
		return "", err
	}
	if err := ed.checkCopy(c); err != nil {
		return "", err
	}
	d, err := scenedit.Read(ed.project().FS, c.at.File)
	if err != nil {
		return "", err
	}
	d.BindUnchecked(ed.World.Catalog())
	return d.Copy(c.paths)
}

// checkCopy refuses too many parts of instances, each of which a copy unpacks.
func (ed *Editor) checkCopy(c *chosen) error {
	instances := map[Place]bool{}
	for _, p := range c.paths {
		if at := (Place{c.at.File, p}); ed.placeInPrefab(at).Path != syntax.Top {
			instances[ed.instanceOf(at)] = true
		}
	}
	return ed.CheckMany(len(instances))
}

// Cut is [Editor.Copy], and deletes the entities.
func (ed *Editor) Cut(ids []uuid.UUID, placeOf func(engine.Entity) Place) (text string, err error) {
	if err := ed.begin(); err != nil {
		return "", err
	}
	c, err := ed.inOneFile("cut", ids, placeOf)
	if err != nil {
		return "", err
	}
	if err := ed.checkCopy(c); err != nil {
		return "", err
	}
	err = ed.edit("Cut "+c.String(), c.at, func(d *scenedit.Document) (err error) {
		text, err = d.Copy(c.paths)
		if err != nil {
			return err
		}
		return d.RemoveAll(c.paths)
	})
	return text, err
}

// Paste adds the entities in a text as the last children of parent. It returns the outermost, and tells what could not be kept.
func (ed *Editor) Paste(text string, parentID uuid.UUID, at Place) (made []engine.Entity, notes []string, err error) {
	parent, err := ed.beginEntityEdit(parentID)
	if err != nil {
		return nil, nil, err
	}
	at = ed.nearestPlace(parent, at, func(Place) bool { return true })
	if at.Live() {
		return nil, nil, fmt.Errorf("cannot paste into %s, which no file holds; choose an entity of a scene or a prefab", parent.Path())
	}
	var pasted scenedit.Pasted
	s := &step{}
	err = ed.write(s, at.File, func(d *scenedit.Document) (err error) {
		pasted, err = d.Paste(text, at.Path)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	s.label = "Paste " + countOf(len(pasted.Paths)) + at.suffix()
	if len(pasted.Paths) == 1 {
		s.label = "Paste " + pasted.Paths[0] + at.suffix()
	}
	find := (&chosen{entities: []engine.Entity{parent}, at: at}).finder()
	if err := ed.commit(s); err != nil {
		return nil, nil, err
	}
	return find(pasted.Paths...), pasted.Notes, nil
}
