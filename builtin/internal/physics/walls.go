package physics

import (
	"cmp"
	"image"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// A shadow falls from the outline of what is solid, so a wall of many tiles is a few long sides. The outline is worked out for a
// square of cells when a light first reaches it, and is kept until the map changes.

const (
	chunkCells = 16
	// maxChunks bounds those that are kept, and those that one light may reach.
	maxChunks = 4096
)

// Walls is the outline of a map's solid tiles, in the map's coordinates. What is one-way, or lets light pass, is not part of it.
// The zero value is ready.
type Walls struct {
	terrain terrain
	chunks  map[image.Point]*wallChunk
	around  []pixel.Line // scratch: the sides of the polygons that hold a light
}

type wallChunk struct {
	sides   [2][]side    // of upright boxes: those that lie along x, and those along y
	slanted []pixel.Line // of polygons, in a map of diamonds or hexagons; see geom.Shape.AppendSides
	others  []geom.Shape // what is neither
}

// side is a stretch of a line that lies along one axis.
type side struct {
	at, from, to float64 // at is on the other axis
	facing       int     // 1 towards greater values of that axis, and -1 towards lesser
}

// AppendFarSides appends the sides near a box that face away from a light. A light that is in a tile, as a torch on a wall is,
// shines through that tile's faces.
func (w *Walls) AppendFarSides(sides []pixel.Line, m Map, light pixel.Vec, box pixel.Rect) []pixel.Line {
	w.follow(m)
	t := &w.terrain
	if t.content == nil || !geom.Meet(&box, &t.extent) {
		return sides
	}
	size := t.content.Grid.Size.Scaled(chunkCells)
	chunkOf := func(x, y float64) image.Point { return image.Pt(geom.Floor(x/size.X), geom.Floor(y/size.Y)) }
	low := chunkOf(max(box.Min.X, t.extent.Min.X), max(box.Min.Y, t.extent.Min.Y))
	high := chunkOf(min(box.Max.X, t.extent.Max.X), min(box.Max.Y, t.extent.Max.Y))
	if float64(high.X-low.X+1)*float64(high.Y-low.Y+1) > maxChunks {
		return sides
	}
	holder := geom.Nowhere()
	w.around = w.around[:0]
	t.findPiece(pixel.Rect{Min: light, Max: light}, func(shape geom.Shape, oneWay bool) bool {
		if !oneWay && shape.IsBox() {
			holder = geom.Union(holder, shape.Bounds)
		} else if !oneWay && t.content.Grid.Slanted() {
			w.around = appendIfAround(w.around, &shape, light)
		}
		return false
	})
	for at := low; at.Y <= high.Y; at.Y++ {
		for at.X = low.X; at.X <= high.X; at.X++ {
			c := w.chunk(at, size)
			sides = c.appendFarSides(sides, light, &box, &holder)
			if t.content.Grid.Slanted() {
				sides = appendFarSlanted(sides, c.slanted, light, &box, w.around)
			}
		}
	}
	return sides
}

// follow forgets the outline if the map has changed.
func (w *Walls) follow(m Map) {
	t := &w.terrain
	t.Map, t.opaqueOnly = m, true
	rules := m.rules()
	if t.content == m.EditIndex.Map && t.changes == m.Changes.count && t.placedBy.Equal(&rules) {
		return
	}
	t.content, t.changes, t.placedBy = m.EditIndex.Map, m.Changes.count, rules.Clone()
	t.measureExtent()
	w.chunks = map[image.Point]*wallChunk{}
}

func (c *wallChunk) appendFarSides(sides []pixel.Line, light pixel.Vec, box, holder *pixel.Rect) []pixel.Line {
	for _, s := range c.sides[0] {
		if s.isFar(light.Y, box.Min.Y, box.Max.Y, holder.Min.Y, holder.Max.Y) && s.from < box.Max.X && s.to > box.Min.X {
			sides = append(sides, pixel.L(pixel.V(s.from, s.at), pixel.V(s.to, s.at)))
		}
	}
	for _, s := range c.sides[1] {
		if s.isFar(light.X, box.Min.X, box.Max.X, holder.Min.X, holder.Max.X) && s.from < box.Max.Y && s.to > box.Min.Y {
			sides = append(sides, pixel.L(pixel.V(s.at, s.from), pixel.V(s.at, s.to)))
		}
	}
	for i := range c.others {
		if shape := &c.others[i]; geom.Meet(&shape.Bounds, box) {
			sides = shape.AppendFarSides(sides, light)
		}
	}
	return sides
}

// isFar reports whether s faces away from a light, lies between low and high, and is not in line with what holds the light.
func (s *side) isFar(light, low, high, holderLow, holderHigh float64) bool {
	return (s.at-light)*float64(s.facing) > 0 && low < s.at && s.at < high && (s.at < holderLow || s.at > holderHigh)
}

func (w *Walls) chunk(at image.Point, size pixel.Vec) *wallChunk {
	if c := w.chunks[at]; c != nil {
		return c
	}
	if len(w.chunks) >= maxChunks {
		clear(w.chunks)
	}
	c, corner := new(wallChunk), pixel.V(float64(at.X), float64(at.Y)).ScaledXY(size)
	area := pixel.Rect{Min: corner, Max: corner.Add(size)}
	var ends [2][]sideEnd
	w.terrain.findPiece(area, func(shape geom.Shape, oneWay bool) bool {
		switch r := shape.Bounds; {
		case oneWay:
		case shape.IsBox():
			ends[0] = appendEnds(ends[0], r, area)
			ends[1] = appendEnds(ends[1], transposed(r), transposed(area))
		case w.terrain.content.Grid.Slanted() && shape.IsPolygon():
			c.slanted = shape.AppendSides(c.slanted)
		default:
			c.others = append(c.others, shape)
		}
		return false
	})
	if w.terrain.content.Grid.Slanted() {
		c.slanted = outerSides(c.slanted, area)
	}
	c.sides, w.chunks[at] = [2][]side{joinSides(ends[0]), joinSides(ends[1])}, c
	return c
}

func transposed(r pixel.Rect) pixel.Rect { return pixel.R(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X) }

// sideEnd is where a box's side begins or ends on a line. It changes the number of boxes that lie on each hand of that line.
type sideEnd struct {
	at, along     float64
	before, after int
}

// appendEnds appends those of the two sides of a box that lie along x, as far as they are in an area.
func appendEnds(ends []sideEnd, box, area pixel.Rect) []sideEnd {
	from, to := max(box.Min.X, area.Min.X), min(box.Max.X, area.Max.X)
	if y := box.Min.Y; from < to && area.Min.Y <= y && y < area.Max.Y {
		ends = append(ends, sideEnd{y, from, 0, 1}, sideEnd{y, to, 0, -1})
	}
	if y := box.Max.Y; from < to && area.Min.Y <= y && y < area.Max.Y {
		ends = append(ends, sideEnd{y, from, 1, 0}, sideEnd{y, to, -1, 0})
	}
	return ends
}

// joinSides returns the stretches that have a box on one hand only.
func joinSides(ends []sideEnd) (sides []side) {
	slices.SortFunc(ends, func(a, b sideEnd) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.along, b.along)) })
	before, after := 0, 0
	for i := 1; i < len(ends); i++ {
		e, next := ends[i-1], ends[i]
		before, after = before+e.before, after+e.after
		facing := min(before, 1) - min(after, 1)
		if facing == 0 || next.at != e.at || next.along == e.along {
			continue
		}
		if last := len(sides) - 1; last >= 0 && sides[last].at == e.at && sides[last].to == e.along && sides[last].facing == facing {
			sides[last].to = next.along
		} else {
			sides = append(sides, side{e.at, e.along, next.along, facing})
		}
	}
	return sides
}

// EachCaster visits the slots of the colliders near a box that a filter selects and that cast shadows.
func (s *Space) EachCaster(f *Filter, box pixel.Rect, visit func(slot int)) {
	for _, c := range s.classes {
		if f.searches(c) {
			c.find(&box, func(slot int) bool {
				if s.selects(f, slot) && !*s.colliders[slot].OneWay {
					visit(slot)
				}
				return false
			})
		}
	}
}
