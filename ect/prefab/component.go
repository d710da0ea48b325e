package prefab

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// Component returns the component C of a prefab's root, as an instance would have it, and spawns nothing. So a shop can show
// what a tower costs, and a command's Validate can refuse it. Of several it takes the one that [With] would.
// The result is the caller's own copy. It is an error if the root has no C, or the file is a scene.
func Component[C any](w *ect.World, r Ref) (C, error) {
	var none C
	if r.IsZero() {
		return none, errors.New("the prefab.Ref names no file; set its key in the component's table, or make it with prefab.NewRef")
	}
	project := scene.Of((*engine.World)(w))
	if from, ok := r.file.In.(*scene.Project); ok && from != project {
		project = project.For(from.FS)
	}
	s, err := project.Scene(r.file.Name)
	if err != nil {
		return none, err
	}
	if !s.IsPrefab {
		return none, fmt.Errorf("%s: it is a scene, so it has no root to read; name a prefab", project.Spell(s.Name))
	}
	parts := s.Plan.Entities[0].Parts
	i := engine.PartOf(parts, reflect.TypeFor[C]())
	if i < 0 {
		return none, fmt.Errorf("%s: its root has no %s; add one to the prefab", project.Spell(s.Name), reflect.TypeFor[C]().Name())
	}
	return *parts[i].Kind.CloneData(parts[i].Data).(*C), nil //nolint:forcetypeassert // The part was found by C.
}
