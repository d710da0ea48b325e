package builtin

import (
	"errors"
	"fmt"
	"hash/fnv"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/tmx"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/names"
)

// spawnedObject is an object that has had its turn, whether its entity still lives or not.
type spawnedObject struct {
	Digest string
	Entity ect.Entity
}

// objectPlan is all that the spawn of an object depends on.
type objectPlan struct {
	name, prefab    string
	texts           [][2]string
	position, scale pixel.Vec
	rotation        float64
	size            pixel.Vec
	round           bool
}

// spawnObjects makes the spawned objects those of the map.
func (s *TilemapSystem) spawnObjects() error {
	if err := s.ownOffspring(); err != nil {
		return err
	}
	objects, plans := planObjects(contentOf(s.Map))
	digests, wanted := make([]string, len(plans)), map[string]bool{}
	for i := range plans {
		hash := fnv.New64a()
		fmt.Fprintf(hash, "%q %#v", s.Map, plans[i])
		digests[i] = strconv.FormatUint(hash.Sum64(), 36)
		wanted[digests[i]] = true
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
	for i, o := range objects {
		if !wanted[digests[i]] {
			continue
		}
		e, err := s.spawn(&plans[i])
		s.spawned = append(s.spawned, spawnedObject{digests[i], e})
		if err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				errs = append(errs, fmt.Errorf("%s: object %q: %s", o.Place, plans[i].name, line))
			}
		}
	}
	return errors.Join(errs...)
}

// ownOffspring refuses a map that one of its own objects has brought, which would go on without end.
func (s *TilemapSystem) ownOffspring() error {
	for e := s.Entity(); e.Alive(); e = e.Parent() {
		outer, ok := ect.Lookup[*TilemapSystem](e.Parent())
		if ok && outer.Map.String() == s.Map.String() && slices.ContainsFunc(outer.spawned, func(o spawnedObject) bool { return o.Entity == e }) {
			return fmt.Errorf("%s spawns itself without end, through its object %q; give that another prefab", s.Map, e.Name())
		}
	}
	return nil
}

func (s *TilemapSystem) spawn(plan *objectPlan) (ect.Entity, error) {
	ref, err := s.Map.Ref(plan.prefab)
	if err != nil {
		return ect.Entity{}, err
	}
	var overrides []prefab.Override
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

// planObjects returns the objects that spawn prefabs, in the order in which they do, and the plan of each.
func planObjects(m *tmx.Map) (objects []*tmx.Object, plans []objectPlan) {
	if m == nil {
		return nil, nil
	}
	offsets, files := map[*tmx.Object]pixel.Vec{}, map[string]bool{}
	for _, l := range m.Layers {
		for _, o := range l.Objects {
			if o.Prefab != "" {
				objects, offsets[o], files[prefabName(o)] = append(objects, o), l.Offset, true
			}
		}
	}
	// An instance bears its file's name for a moment, and a reference to an object of that name must not catch it then.
	late := func(o *tmx.Object) int {
		if files[o.Name] {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(objects, func(a, b *tmx.Object) int { return late(a) - late(b) })
	names, byID := nameObjects(objects)
	for i, o := range objects {
		plan := objectPlan{
			name: names[i], prefab: o.Prefab, texts: objectOverrides(o, byID), size: o.Size, round: o.Round,
			position: fromTiled(m).Project(o.Centre().Add(offsets[o])), rotation: 0 - o.Rotation, scale: pixel.V(1, 1),
		}
		if o.Tile != nil {
			plan.size = o.Tile.Frame.Size()
			plan.scale = pixel.V(sign(o.GID&tmx.FlipX != 0)*o.Size.X/plan.size.X, sign(o.GID&tmx.FlipY != 0)*o.Size.Y/plan.size.Y)
		}
		plans = append(plans, plan)
	}
	return objects, plans
}

func prefabName(o *tmx.Object) string {
	return strings.TrimSuffix(path.Base(o.Prefab), path.Ext(o.Prefab))
}

// nameObjects gives each object a name of its own that is fit for a path. One that has no name, or not the first
// with its name, is told by its id, as in "coin#12".
func nameObjects(objects []*tmx.Object) (names []string, byID map[string]string) {
	taken, byID := map[string]bool{}, map[string]string{}
	fit := strings.NewReplacer("/", "_", ":", "_", "@", "_")
	for _, o := range objects {
		base := o.Name
		if strings.Trim(base, ".") == "" {
			base = prefabName(o)
		}
		name := fit.Replace(base)
		for n := o.ID; taken[name] || base != o.Name && n == o.ID; n++ {
			name = fit.Replace(base) + "#" + strconv.Itoa(n)
		}
		taken[name], byID[strconv.Itoa(o.ID)], names = true, name, append(names, name)
	}
	return names, byID
}

// objectOverrides returns the keys and values that an object's properties stand for.
func objectOverrides(o *tmx.Object, names map[string]string) (texts [][2]string) {
	reference := func(id string) string {
		if name, ok := names[id]; ok && id != "0" {
			return "../" + name
		}
		return ""
	}
	for _, p := range o.Overrides() {
		if value := p.Spell(reference); value != "" || p.Type == "string" {
			texts = append(texts, [2]string{p.Name, value})
		}
	}
	return texts
}
