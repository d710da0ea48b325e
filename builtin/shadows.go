package builtin

import (
	"maps"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/physics"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// shadowCasters is the part of a [compositor] that finds the walls around each light.
type shadowCasters struct {
	layer     *LayerSystem // that is being drawn
	maps      []castingMap // of that layer, once a light has asked
	hasMaps   bool
	refreshed bool // the space has been brought up to date in this frame
	walls     []pixel.Line

	fraction float64
	frame    uint64
	motions  map[caster]casterMotion // of the maps, and the colliders near lights; a field in each collider would cost every crowd its memory
}

// caster has the entity too, since another's Transform may take a dead one's place.
type caster struct {
	entity    ect.Entity
	transform *TransformSystem
}

type casterMotion struct {
	Motion
	used uint64 // the latest frame in which it cast a shadow
}

type castingMap struct {
	tilemap          *TilemapSystem
	toWorld, toTiled pixel.Matrix
}

func (s *shadowCasters) beginFrame(fraction float64) {
	maps.DeleteFunc(s.motions, func(_ caster, m casterMotion) bool { return m.used != s.frame })
	s.refreshed, s.fraction, s.frame = false, fraction, s.frame+1
}

func (s *shadowCasters) beginLayer(layer *LayerSystem) { s.layer, s.hasMaps = layer, false }

// wallsAround returns the walls whose shadows may fall on a part of the world. They are good until the next call.
func (s *shadowCasters) wallsAround(owner *LightSystem, light *render.Light, shown pixel.Rect) []pixel.Line {
	at, reach := pixel.Rect{Min: light.At, Max: light.At}, light.Radius
	if light.Image != nil {
		reach *= math.Sqrt2 // Its square may turn.
	}
	box := geom.Grown(at, reach)
	if !geom.Meet(&box, &shown) {
		return nil
	}
	box, s.walls = box.Intersect(geom.Union(shown, at)), s.walls[:0]
	for i := range s.findMaps(owner.World()) {
		m, first := &s.maps[i], len(s.walls)
		s.walls = m.tilemap.walls.AppendFarSides(s.walls, m.tilemap.view(), m.toTiled.Project(light.At), geom.Project(&m.toTiled, box))
		for j := first; j < len(s.walls); j++ {
			s.walls[j] = pixel.L(m.toWorld.Project(s.walls[j].A), m.toWorld.Project(s.walls[j].B))
		}
	}
	if space, ok := ect.Service[*Space](owner.World()); ok && len(owner.Mask) > 0 {
		if !s.refreshed {
			space.side.refresh()
			s.refreshed = true
		}
		space.side.EachCaster(&physics.Filter{Mask: owner.Mask, Local: true}, box, func(slot int) {
			var shape geom.Shape
			seen := &space.side.poses[slot]
			pose := s.poseOf(seen.transform)
			seen.collider.shapeUnder(&pose, &shape)
			s.walls = shape.AppendFarSides(s.walls, light.At)
		})
	}
	return s.walls
}

// poseOf returns the matrix at which a sprite on a Transform is drawn in this frame.
func (s *shadowCasters) poseOf(t *TransformSystem) pixel.Matrix {
	if s.motions == nil {
		s.motions = map[caster]casterMotion{}
	}
	key, pose := caster{t.Entity(), t}, t.Matrix()
	motion := s.motions[key]
	motion.smooth(&pose, s.fraction, t)
	motion.used = s.frame
	s.motions[key] = motion
	return pose
}

func (s *shadowCasters) findMaps(world *ect.World) []castingMap {
	if s.hasMaps {
		return s.maps
	}
	clear(s.maps)
	s.maps, s.hasMaps = s.maps[:0], true
	for tilemap := range ect.All[*TilemapSystem](world) {
		if content := tilemap.current(); content != nil && layerOf(tilemap.Entity()) == s.layer {
			toWorld := fromTiled(content).Chained(s.poseOf(tilemap.transform.Get()))
			if toTiled, ok := geom.Invert(&toWorld); ok {
				s.maps = append(s.maps, castingMap{tilemap, toWorld, toTiled})
			}
		}
	}
	return s.maps
}
