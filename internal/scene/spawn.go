package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
)

// Attach gives a world its project. fsys may be nil.
func Attach(w *engine.World, fsys fs.FS) *Project {
	p := NewProject(w.Catalog(), fsys)
	p.Limits = w.Limits()
	w.SetLoader(p)
	return p
}

// Of returns the project of a world. A world that has none gets one without files.
func Of(w *engine.World) *Project {
	if p, ok := w.Loader().(*Project); ok {
		return p
	}
	return Attach(w, nil)
}

// Load builds a file under parent and returns its first entity. Files that have changed since they were read are read again.
func (p *Project) Load(parent engine.Entity, name string) (engine.Entity, error) {
	clean, err := codec.JoinPath(".", name)
	switch {
	case err != nil:
		return engine.Entity{}, err
	case !parent.Alive():
		return engine.Entity{}, deadParent(name)
	}
	p.refresh(clean)
	s, err := p.sceneFor(parent, clean)
	if err != nil {
		return engine.Entity{}, err
	}
	return p.instantiate(parent, s, nil)
}

func deadParent(name string) error {
	return fmt.Errorf("cannot build %s under its parent: %w", name, engine.ErrDead)
}

// projectOf returns the project in which a file is read for the world of parent.
func projectOf(parent engine.Entity, file codec.File) (*Project, error) {
	switch {
	case file.Name == "":
		return nil, errors.New("the prefab.Ref names no file; set its key in the component's table, or make it with prefab.NewRef")
	case !parent.Alive():
		return nil, deadParent(file.Name)
	}
	main := Of(parent.World())
	switch other, ok := file.In.(*Project); {
	case !ok:
		return main, nil
	case other.main == main:
		return other, nil
	default:
		return main.For(other.FS), nil
	}
}

// sceneFor returns a file that may be built under parent, and logs its warnings once.
func (p *Project) sceneFor(parent engine.Entity, name string) (*Scene, error) {
	s, err := p.Scene(name)
	if err != nil {
		return nil, err
	}
	if parent.World().Online() && !parent.Local() {
		if err := s.SharingFaults().Err(); err != nil {
			return nil, err
		}
	}
	for _, warning := range s.Warnings {
		if !p.warned[warning] {
			p.warned[warning] = true
			parent.World().Log(warning.Error())
		}
	}
	return s, nil
}

func (p *Project) instantiate(parent engine.Entity, s *Scene, overrides []engine.Override) (engine.Entity, error) {
	keepIDs := !s.IsPrefab
	isTaken := func(id uuid.UUID) bool {
		_, taken := parent.World().ByID(id)
		return taken
	}
	if slices.ContainsFunc(s.referredIDs, isTaken) {
		s, keepIDs = p.remapped(s), false // a second copy of a scene must not refer into the first
		s.plan()
	}
	e, err := parent.Instantiate(s.Plan, engine.Instance{Overrides: overrides, KeepIDs: keepIDs})
	if err != nil {
		return e, fmt.Errorf("%s: %w", p.Spell(s.Name), err)
	}
	return e, nil
}

// Spawn builds a file under parent. Once the file has been read, only texts and the engine allocate.
func Spawn(parent engine.Entity, file codec.File, overrides []engine.Override, texts []Text) (engine.Entity, error) {
	p, err := projectOf(parent, file)
	if err != nil {
		return engine.Entity{}, err
	}
	s, err := p.sceneFor(parent, file.Name)
	if err == nil && len(texts) > 0 {
		s, err = p.variantWithOptional(parent.World(), s, texts)
	}
	if err != nil {
		return engine.Entity{}, err
	}
	return p.instantiate(parent, s, overrides)
}

// Replace builds a file in place of parent's children at the tick's end. The last request for a parent wins.
func Replace(parent engine.Entity, file codec.File) error {
	p, err := projectOf(parent, file)
	if err != nil {
		return err
	}
	s, err := p.sceneFor(parent, file.Name)
	if err != nil {
		return err
	}
	w := parent.World()
	levels := Of(w).levels
	levels[parent] = s
	w.AtTickEnd(func() {
		if levels[parent] != s {
			return
		}
		delete(levels, parent)
		if !parent.Alive() {
			return
		}
		for child := range parent.EachChild {
			child.Destroy()
		}
		if history, ok := engine.ServiceOf[interface{ ForgetSteps() }](w); ok && !parent.Local() {
			history.ForgetSteps()
		}
		if _, err := p.instantiate(parent, s, nil); err != nil {
			w.Log(err.Error())
		}
	})
	return nil
}
