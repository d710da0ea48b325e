package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
)

// spawnedObject is an object that has had its turn, whether its entity still lives or not.
type spawnedObject struct {
	Digest string
	Entity ect.Entity
}

// spawnObjects makes the spawned objects those of the map.
func (s *TilemapSystem) spawnObjects() error {
	if err := s.ownOffspring(); err != nil {
		return err
	}
	objects, wanted := s.plans(), map[string]bool{}
	for digest := range objects.byDigest {
		wanted[digest] = true
	}
	s.spawned = slices.DeleteFunc(s.spawned, func(old spawnedObject) bool {
		stays := wanted[old.Digest]
		delete(wanted, old.Digest)
		if !stays {
			old.Entity.Destroy()
		}
		return !stays
	})
	var errs []error
	for i := range objects.list {
		plan := &objects.list[i]
		if !wanted[plan.digest] {
			continue
		}
		e, err := s.spawn(plan)
		s.spawned = append(s.spawned, spawnedObject{plan.digest, e})
		if err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				errs = append(errs, fmt.Errorf("%s: object %q: %s", plan.object.Place, plan.name, line))
			}
		}
	}
	for at, o := range s.spawned {
		objects.places[o.Entity] = at
	}
	return errors.Join(errs...)
}

// ownOffspring refuses a map that one of its own objects has brought, which would go on without end.
func (s *TilemapSystem) ownOffspring() error {
	for e := s.Entity(); e.Alive(); e = e.Parent() {
		outer, ok := ect.Lookup[*TilemapSystem](e.Parent())
		if ok && outer.mapKey() == s.mapKey() && slices.ContainsFunc(outer.spawned, func(o spawnedObject) bool { return o.Entity == e }) {
			return fmt.Errorf("%s spawns itself without end, through its object %q; give that another prefab", s.Map, e.Name())
		}
	}
	return nil
}

func (s *TilemapSystem) spawn(plan *spawnPlan) (ect.Entity, error) {
	ref, err := plan.ofClass, plan.fault
	if ref.IsZero() && err == nil {
		ref, err = s.Map.Ref(plan.prefab)
	}
	if err != nil {
		return ect.Entity{}, err
	}
	var overrides []prefab.Override
	for _, text := range plan.optional {
		overrides = append(overrides, prefab.Override(scene.Override(s.Map.WithText(text[0], text[1])).Optional()))
	}
	for _, text := range plan.texts {
		if names.Equal(text[0], "Transform.position") {
			return ect.Entity{}, fmt.Errorf("the object's place is its position; remove the property %q, and move the object", text[0])
		}
		overrides = append(overrides, s.Map.WithText(text[0], text[1]))
	}
	e, err := ref.Spawn(s.Entity(), append(overrides, prefab.With(func(t *Transform) {
		t.Position, t.Rotation, t.Scale = plan.position, t.Rotation+plan.rotation, t.Scale.ScaledXY(plan.scale)
	}))...)
	if err != nil {
		return ect.Entity{}, err
	}
	e.SetName(plan.name)
	for system := range e.Systems() {
		switch c, ok := system.(*ColliderSystem); {
		case !ok || !c.unmeasured():
		case plan.round:
			c.Radius = max(plan.size.X, plan.size.Y) / 2
		default:
			c.Size = plan.size
		}
	}
	return e, nil
}
