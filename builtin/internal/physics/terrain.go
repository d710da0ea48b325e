package physics

import (
	"image"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/tmx"
	"github.com/trellis/trellis/ect"
)

// Map points at the fields of a tilemap's system that count from the moment they are written.
type Map struct {
	System        ect.AnySystem
	Solid, Layers *[]string
	Edits         tmx.EditList
	EditIndex     *tmx.EditIndex
	Changes       *TileChanges
}

// TileChanges tells a space where a map's tiles have changed since it last looked. The zero TileChanges has seen none.
type TileChanges struct {
	count  uint64
	latest [32]image.Rectangle // by count, modulo their number
}

// Note says that some cells have changed.
func (c *TileChanges) Note(cells image.Rectangle) {
	c.latest[c.count%uint64(len(c.latest))] = cells
	c.count++
}

// NoteAll says that any cell may have changed.
func (c *TileChanges) NoteAll() { c.count += uint64(len(c.latest)) + 1 }

// terrain is the space's record of a map. It is in no index, since its grid is one.
type terrain struct {
	Map
	entity       ect.Entity
	tag          uint64
	opaqueOnly   bool // what lets light pass is left out
	early, local bool // its system has yet to start; its entity is local

	// As it was last placed.
	content          *tmx.Map // nil if there is nothing to meet
	toWorld, toTiled pixel.Matrix
	solid, layers    []string
	changes          uint64
	reach            pixel.Rect // of any tile of any layer, from the corner of its cell
	extent           pixel.Rect // of all that it could hold, in Tiled's coordinates
	open             openCells
}

// RankMap puts a map after those that have been ranked since [Space.ClearRanks]. A new one is empty until it is placed.
func (s *Space) RankMap(m Map, early bool) {
	i := slices.IndexFunc(s.unranked, func(t *terrain) bool { return t.System == m.System && t.entity == m.System.Entity() })
	if i < 0 {
		s.terrains = append(s.terrains, &terrain{Map: m, entity: m.System.Entity(), tag: s.newTag()})
	} else {
		s.terrains = append(s.terrains, s.unranked[i])
		s.unranked = slices.Delete(s.unranked, i, i+1)
	}
	s.terrains[len(s.terrains)-1].early = early
}

// UnrankMap takes the rank of the i'th map away. [Space.RankMap] must follow for it.
func (s *Space) UnrankMap(i int) {
	s.unranked = append(s.unranked, s.terrains[i])
	s.terrains = slices.Delete(s.terrains, i, i+1)
}

// MapPresent is [Space.Present] for the i'th map.
func (s *Space) MapPresent(i int) bool { return present(s.terrains[i].System, s.terrains[i].early) }

// DropUnrankedMaps forgets the maps that have not been ranked since [Space.ClearRanks].
func (s *Space) DropUnrankedMaps() {
	for _, t := range s.unranked {
		s.disturb(t, t.extent)
	}
	clear(s.unranked)
	s.unranked = s.unranked[:0]
}

// PlaceMap gives the i'th map its content, which may be nil, and the matrix from Tiled's coordinates to the world's.
func (s *Space) PlaceMap(i int, content *tmx.Map, toWorld pixel.Matrix) {
	t := s.terrains[i]
	toTiled, ok := geom.Invert(&toWorld)
	if !ok {
		content = nil
	}
	behind, kept := t.Changes.count-t.changes, uint64(len(t.Changes.latest))
	reshaped := content != t.content || behind > kept || !slices.Equal(t.solid, *t.Solid)
	if reshaped || toWorld != t.toWorld || t.local != t.entity.Local() || !slices.Equal(t.layers, *t.Layers) {
		s.disturb(t, t.extent)
		t.content, t.toWorld, t.toTiled, t.local = content, toWorld, toTiled, t.entity.Local()
		t.solid, t.layers = append(t.solid[:0], *t.Solid...), append(t.layers[:0], *t.Layers...)
		if reshaped {
			t.measure()
			t.changes = t.Changes.count
		}
		s.disturb(t, t.extent)
	}
	for ; t.changes < t.Changes.count && content != nil; t.changes++ {
		area := t.areaOf(t.Changes.latest[t.changes%kept])
		t.open.forget(area)
		s.disturb(t, area)
	}
}

// measure works out what follows from the content alone.
func (t *terrain) measure() {
	t.open.reset(t.content)
	t.measureExtent()
}

func (t *terrain) measureExtent() {
	m := t.content
	if m == nil {
		return
	}
	t.reach, t.extent = pixel.Rect{Max: m.Grid}, geom.Nowhere()
	for _, l := range m.Layers {
		if l.Tiled {
			t.reach = geom.Union(t.reach, geom.Union(m.Reach.Solid, l.Reach.Solid).Moved(l.Offset))
		}
		for i := range l.Walls {
			t.extent = geom.Union(t.extent, l.Walls[i].Shape.Bounds.Moved(l.Offset))
		}
	}
	t.extent = geom.Union(t.extent, t.areaOf(m.Cells))
}

// areaOf returns the box that the tiles of some cells may fill, in Tiled's coordinates.
func (t *terrain) areaOf(cells image.Rectangle) pixel.Rect {
	return pixel.Rect{Min: t.content.Corner(cells.Min).Add(t.reach.Min), Max: t.content.Corner(cells.Max.Sub(image.Pt(1, 1))).Add(t.reach.Max)}
}

// disturb says that what is solid has changed in a box of Tiled's coordinates.
func (s *Space) disturb(t *terrain, area pixel.Rect) {
	if t.content == nil {
		return
	}
	box := geom.Project(&t.toWorld, area)
	s.wakeNear(box, s.classes)
	if s.Watcher != nil {
		s.Watcher(box, t.entity, t.layers, t.local)
	}
}

// mapAt returns the i'th map. Its slot is -1 - i.
func (s *Space) mapAt(i int) member {
	return member{s.terrains[i].entity, s.ranked + int32(i), int32(-1 - i)}
}

// find calls wanted for each solid piece of the map near a box of the world, until it returns true, and reports whether it has.
func (t *terrain) find(box pixel.Rect, owner member, wanted func(obstacle) bool) bool {
	if t.content == nil {
		return false
	}
	return t.findPiece(geom.Project(&t.toTiled, box), func(shape geom.Shape, oneWay bool) bool {
		shape.Apply(&t.toWorld)
		return wanted(obstacle{member: owner, shape: shape, oneWay: oneWay})
	})
}

// findPiece is find in Tiled's coordinates.
func (t *terrain) findPiece(near pixel.Rect, wanted func(shape geom.Shape, oneWay bool) bool) (found bool) {
	m := t.content
	if m != t.EditIndex.Map {
		return false
	}
	for i, l := range m.Layers {
		solidity, reach := l.SolidityWith(*t.Solid), t.EditIndex.Reach(i)
		if !solidity.Yes && !reach.AnySolid || t.opaqueOnly && solidity.Clear {
			continue
		}
		near := near.Moved(l.Offset.Scaled(-1))
		offer := func(shape *geom.Shape, at pixel.Vec, oneWay bool) bool {
			bounds := shape.Bounds.Moved(at)
			return geom.Meet(&bounds, &near) && wanted(shape.Moved(at.Add(l.Offset)), oneWay)
		}
		if !l.Tiled {
			found = l.WallMap.Find(near, func(id int) bool {
				w := &l.Walls[id]
				solid := w.Solidity.Yes || solidity.Yes && !w.Solidity.No
				return solid && (!t.opaqueOnly || !w.Solidity.Clear) && offer(&w.Shape, pixel.ZV, w.Solidity.OneWay)
			})
			if found {
				return true
			}
			continue
		}
		whole, cells := geom.Box(pixel.Rect{Max: m.Grid}), m.CellsNear(near, reach.Solid)
		for cell := cells.Min; cell.Y < cells.Max.Y; cell.Y++ {
			for cell.X = cells.Min.X; cell.X < cells.Max.X; cell.X++ {
				gid := t.EditIndex.At(t.Edits, i, cell)
				tile := m.Tile(gid)
				if tile == nil || !tile.Blocks(solidity) || t.opaqueOnly && tile.Solidity.Clear {
					continue
				}
				oneWay := solidity.OneWay || tile.Solidity.OneWay
				if len(tile.Shapes) == 0 && offer(&whole, m.Corner(cell), oneWay) {
					return true
				}
				for j := range tile.Shapes {
					place := tile.InCell(gid, m.Grid)
					if shape := tile.Shapes[j].Under(&place); offer(&shape, m.Corner(cell), oneWay) {
						return true
					}
				}
			}
		}
	}
	return false
}
