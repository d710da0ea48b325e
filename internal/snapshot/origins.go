package snapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// errGone is the cause when a later version of the game no longer has a file, or an entity in it.
var errGone = errors.New("the game no longer has it")

// origins links entities to the files that they were built from, which hot reload, prefab.Save and local subtrees need.
type origins struct {
	project *scene.Project
	plans   map[string]*foundPlan
	missing map[string]bool // the files that saved references name, and the game lacks
}

type foundPlan struct {
	scene   *scene.Scene
	indexes map[string]int // by path
	err     error
}

func originsOf(w *engine.World) *origins {
	return &origins{project: scene.Of(w), plans: map[string]*foundPlan{}, missing: map[string]bool{}}
}

func recordOrigin(entity *engine.PlanEntity) originRecord {
	origin := scene.OriginOf(entity)
	if origin == nil {
		return originRecord{}
	}
	r := originRecord{File: origin.Scene.Name, Path: origin.Path()}
	for _, text := range origin.Scene.Texts {
		r.Texts = append(r.Texts, textRecord{text.Key, text.Value, text.From.Name})
	}
	return r
}

// find follows the `was` of entities that have been renamed since.
func (o *origins) find(r originRecord) (*engine.Plan, int, error) {
	key := r.File
	if len(r.Texts) > 0 {
		key = fmt.Sprintf("%q%q", r.File, r.Texts)
	}
	found := o.plans[key]
	if found == nil {
		found = o.load(r)
		o.plans[key] = found
	}
	if found.err != nil {
		return nil, 0, found.err
	}
	if present, ok := found.scene.Root.Resolve(r.Path); ok {
		if index, ok := found.indexes[present]; ok {
			return found.scene.Plan, index, nil
		}
	}
	return nil, 0, fmt.Errorf("%q in %s: %w", r.Path, r.File, errGone)
}

func (o *origins) load(r originRecord) *foundPlan {
	if !fs.ValidPath(r.File) {
		return &foundPlan{err: errGone}
	}
	file, err := o.project.Prefab(r.File)
	if err != nil {
		return &foundPlan{err: missingFile(r.File)}
	}
	project := o.project
	if other, ok := file.In.(*scene.Project); ok {
		project = other
	}
	var texts []scene.Text
	for _, text := range r.Texts {
		texts = append(texts, scene.Text{Key: text.Key, Value: text.Value, From: codec.File{Name: text.From}})
	}
	s, err := project.Variant(file.Name, texts)
	if err != nil {
		return &foundPlan{err: err}
	}
	found := &foundPlan{scene: s, indexes: make(map[string]int, len(s.Plan.Entities))}
	for i := range s.Plan.Entities {
		found.indexes[scene.OriginOf(&s.Plan.Entities[i]).Path()] = i
	}
	return found
}

// Prefab implements codec.Files. A file that has gone is an error only when it is spawned.
func (o *origins) Prefab(name string) (codec.File, error) {
	file, err := o.project.Prefab(name)
	if err != nil {
		o.missing[name] = true
	}
	return file, nil
}

// Asset implements codec.Files.
func (o *origins) Asset(t reflect.Type, name string) (codec.File, reflect.Value, error) {
	return o.project.Asset(t, name)
}

func missingFile(name string) error {
	return fmt.Errorf("%s: %w; if it was renamed, write was = [%s] at the top of the new file", name, errGone, tomldoc.Quote("/"+name))
}

// notes says what will fail to spawn.
func (o *origins) notes() (notes []string) {
	for _, name := range slices.Sorted(maps.Keys(o.missing)) {
		notes = append(notes, fmt.Sprintf("nothing can be spawned from %v", missingFile(name)))
	}
	return notes
}
