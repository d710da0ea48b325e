package inspect

import (
	"errors"
	"path"
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
)

var errGone = errors.New("it is no longer in the game")

// Place is where an entity's edits go: a file, and the entity's path from that file's top. The zero Place is the running
// game alone, and what goes there is never saved.
type Place struct{ File, Path string }

// Live reports whether p is the zero Place.
func (p Place) Live() bool { return p.File == "" }

func (p Place) suffix() string {
	if p.Live() {
		return " in this run only"
	}
	return " in " + p.File
}

// Places lists where an entity's edits can go: first the place that changes it alone, and then the prefabs that it is built
// from, the outermost first.
func (ed *Editor) Places(e engine.Entity) []Place {
	origin := scene.OriginOf(e.Origin())
	if e == ed.World.Root() {
		if s, err := ed.project().Scene(ed.Scene); err == nil && !s.IsPrefab {
			return []Place{{File: s.Name}}
		}
	}
	if origin == nil || origin.Scene.Project != ed.project() {
		return []Place{{}}
	}
	var places []Place
	at := Place{origin.Scene.Name, origin.Path()}
	if origin.Scene.IsPrefab && at.File != ed.Scene {
		places = append(places, Place{})
	}
	for ; !at.Live(); at = ed.placeInPrefab(at) {
		places = append(places, at)
	}
	return places
}

// DefaultPlace is the first of an entity's places that can be saved, if any can.
func (ed *Editor) DefaultPlace(e engine.Entity) Place {
	places := ed.Places(e)
	return places[max(slices.IndexFunc(places, func(p Place) bool { return !p.Live() }), 0)]
}

// written returns the entity as a file has it, or nil.
func (ed *Editor) written(at Place) *scene.Entity {
	s, err := ed.project().Scene(at.File)
	if err != nil {
		return nil
	}
	return s.Root.Find(at.Path)
}

// placeInPrefab returns the place in the prefab that brings an entity into a file, if one does.
func (ed *Editor) placeInPrefab(at Place) Place {
	names := syntax.Names(at.Path)
	for n := len(names); n >= 0; n-- {
		holder := ed.written(Place{at.File, path.Join(names[:n]...)})
		for table := holder; table != nil && table.File == at.File; table = table.Base {
			if inner := (Place{table.Prefab, path.Join(names[n:]...)}); !inner.Live() && ed.written(inner) != nil {
				return inner
			}
		}
	}
	return Place{}
}

// topOf returns the entity that stands for the top of the file in e's instance of it.
func topOf(e engine.Entity, at Place) engine.Entity {
	top, _ := engine.Address{}.Redirect("/").Below(syntax.Depth(at.Path)).Resolve(e)
	return top
}

// pathInInstance returns the path that other has in the file of at, if it is in the same instance of that as e.
func (ed *Editor) pathInInstance(e engine.Entity, at Place, other engine.Entity) (string, bool) {
	top := topOf(e, at)
	for _, p := range ed.Places(other) {
		if p.File == at.File && topOf(other, p) == top {
			return p.Path, true
		}
	}
	return "", other == top
}

// nearestPlace returns the nearest of e's places, from at outwards, that fits; or else the zero Place.
func (ed *Editor) nearestPlace(e engine.Entity, at Place, fits func(Place) bool) Place {
	places := ed.Places(e)
	if at.Live() {
		return at
	}
	for _, p := range slices.Backward(places[:max(slices.Index(places, at), 0)+1]) {
		if !p.Live() && fits(p) {
			return p
		}
	}
	return Place{}
}

// placeOfEntity is for edits to an entity's place in the tree, which a file does not hold for its own top.
func (ed *Editor) placeOfEntity(e engine.Entity, at Place) Place {
	return ed.nearestPlace(e, at, func(p Place) bool { return p.Path != "" })
}

// placeOfSystem is for edits to a component, which a prefab lacks if an instance, or gameplay, has added it. One that a file
// has removed on the way is another component, even if a file further out has added its like.
func (ed *Editor) placeOfSystem(s *engine.System, at Place) Place {
	lacks := func(p Place) bool {
		if p.Live() {
			return false
		}
		e := ed.written(p)
		for i := 0; e != nil && i < len(e.Parts) && scene.ComponentOf(s.Part()) != nil; i++ {
			if syntax.PartKey(e.Parts, i) == s.Key() {
				return false
			}
		}
		return true
	}
	places := ed.Places(s.Entity())
	return ed.nearestPlace(s.Entity(), at, func(p Place) bool { return !slices.ContainsFunc(places[:slices.Index(places, p)+1], lacks) })
}

func (ed *Editor) entity(id uuid.UUID) (engine.Entity, error) {
	if e, ok := ed.World.ByID(id); ok {
		return e, nil
	}
	return engine.Entity{}, errGone
}

// onEntity returns an undo or redo function that finds the entity when it runs, and calls do with it.
func (ed *Editor) onEntity(id uuid.UUID, do func(engine.Entity) error) func() error {
	return func() error {
		e, err := ed.entity(id)
		if err != nil {
			return err
		}
		return do(e)
	}
}

// beginEntityEdit begins an edit of an entity.
func (ed *Editor) beginEntityEdit(id uuid.UUID) (engine.Entity, error) {
	if err := ed.begin(); err != nil {
		return engine.Entity{}, err
	}
	return ed.entity(id)
}

// IsFromOpenFile reports whether the open file, or a prefab that it uses, has built e. A map or a system has made any other.
func (ed *Editor) IsFromOpenFile(e engine.Entity) bool {
	origin := scene.OriginOf(e.Origin())
	return origin != nil && origin.Scene.Name == ed.Scene
}
