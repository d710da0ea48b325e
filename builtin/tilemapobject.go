package builtin

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/ect"
)

// Object returns the upright box, in the world, around the map's first object with a name. That may also be the name of the
// entity that an object has spawned, or of a level in a whole world.
func (s *TilemapSystem) Object(name string) (pixel.Rect, bool) {
	if o, toWorld := s.object(name); o != nil {
		return geom.Project(&toWorld, o.Bounds()), true
	}
	return pixel.Rect{}, false
}

// ObjectPoints returns the points, in the world, of the map's first object with a name: those of a line or a polygon,
// the corners of a box, or the one of a point. It returns nil if there is no such object.
func (s *TilemapSystem) ObjectPoints(name string) []pixel.Vec {
	o, toWorld := s.object(name)
	if o == nil {
		return nil
	}
	points := o.Points()
	for i, p := range points {
		points[i] = toWorld.Project(p)
	}
	return points
}

func (s *TilemapSystem) object(name string) (*maps.Object, pixel.Matrix) {
	m := s.content()
	if m == nil {
		return nil, pixel.IM
	}
	for _, l := range m.Layers {
		if i := slices.IndexFunc(l.Objects, func(o *maps.Object) bool { return o.Name == name }); i >= 0 {
			return l.Objects[i], pixel.IM.Moved(l.Offset).Chained(s.toWorld(m))
		}
	}
	plans := s.plans().list
	if i := slices.IndexFunc(plans, func(p spawnPlan) bool { return p.name == name }); i >= 0 {
		return plans[i].object, pixel.IM.Moved(plans[i].layer.Offset).Chained(s.toWorld(m))
	}
	if i := slices.IndexFunc(m.Levels, func(l maps.Level) bool { return l.Name == name }); i >= 0 {
		return &maps.Object{Frame: pixel.IM, Box: m.Levels[i].Bounds}, s.toWorld(m)
	}
	return nil, pixel.IM
}

// ObjectProperty returns a property or a field of the object that spawned e, or an ancestor of e, spelled as Trellis's files would
// spell it. It works from OnInit on. A reference is a path from the spawned entity, which is empty if that object spawns nothing,
// and a point is a position under the map's entity.
func (s *TilemapSystem) ObjectProperty(e ect.Entity, name string) (string, bool) {
	objects := s.plans()
	for ; e.Alive() && e != s.Entity(); e = e.Parent() {
		at, known := objects.places[e]
		if !known || at >= len(s.spawned) || s.spawned[at].Entity != e {
			at = slices.IndexFunc(s.spawned, func(o spawnedObject) bool { return o.Entity == e })
		}
		if at < 0 {
			continue
		}
		plan := objects.byDigest[s.spawned[at].Digest]
		if plan == nil { // The map has changed, and the next update replaces the entity.
			break
		}
		p, ok := plan.object.Properties.Get(name)
		if !ok {
			p, ok = plan.object.Properties.Find(name)
		}
		return p.Spell(objects.speller(plan.layer)), ok
	}
	return "", false
}
