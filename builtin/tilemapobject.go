package builtin

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/tmx"
)

// Object returns the upright box, in the world, around the map's first object with a name.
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

func (s *TilemapSystem) object(name string) (*tmx.Object, pixel.Matrix) {
	if m := contentOf(s.Map); m != nil {
		for _, l := range m.Layers {
			if i := slices.IndexFunc(l.Objects, func(o *tmx.Object) bool { return o.Name == name }); i >= 0 {
				return l.Objects[i], pixel.IM.Moved(l.Offset).Chained(s.toWorld(m))
			}
		}
	}
	return nil, pixel.IM
}
