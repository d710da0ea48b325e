package physics

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/ect"
)

// Map points at the fields of a tilemap's system that count from the moment they are written.
type Map struct {
	System                 ect.AnySystem
	Layers                 *[]string
	Solid, OneWay, Spawned *[]string // see maps.Rules
	Edits                  maps.EditList
	EditIndex              *maps.EditIndex
	Changes                *TileChanges
}

func (m *Map) rules() maps.Rules {
	return maps.Rules{Solid: *m.Solid, OneWay: *m.OneWay, Spawned: *m.Spawned}
}

// TileChanges tells a space where a map's tiles have changed since it last looked. The zero TileChanges has seen none.
type TileChanges struct {
	count  uint64         `ect:"local"`
	latest [32]pixel.Rect `ect:"local"` // by count, modulo their number
	own    uint64         // the count, unless a rollback has taken changes back
}

// Note says that what is solid may have changed in a box of the map.
func (c *TileChanges) Note(area pixel.Rect) {
	c.latest[c.count%uint64(len(c.latest))] = area
	c.count++
	c.own++
}

// NoteUndone notes again each change that a rollback has taken back. Call it before the changes are read.
func (c *TileChanges) NoteUndone() {
	from, to := c.own, c.count
	if from == to {
		return
	}
	if to-from > uint64(len(c.latest))/2 {
		c.NoteAll()
		from = to
	}
	for ; from < to; from++ {
		c.Note(c.latest[from%uint64(len(c.latest))])
	}
	c.own = c.count
}

// NoteAll says that any cell may have changed.
func (c *TileChanges) NoteAll() {
	c.count += uint64(len(c.latest)) + 1
	c.own = c.count
}

// terrain is the space's record of a map. It is in no index, since its grid is one.
type terrain struct {
	Map
	entity       ect.Entity
	tag          uint64
	opaqueOnly   bool // what lets light pass is left out
	early, local bool // its system has yet to start; its entity is local

	// As it was last placed.
	content          *maps.Map // nil if there is nothing to meet
	toWorld, toTiled pixel.Matrix
	placedBy         maps.Rules
	layers           []string
	changes          uint64
	extent           pixel.Rect // of all that it could hold, in the map's coordinates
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

// PlaceMap gives the i'th map its content, which may be nil, and the matrix from the map's coordinates to the world's.
func (s *Space) PlaceMap(i int, content *maps.Map, toWorld pixel.Matrix) {
	t := s.terrains[i]
	toTiled, ok := geom.Invert(&toWorld)
	if !ok {
		content = nil
	}
	behind, kept := t.Changes.count-t.changes, uint64(len(t.Changes.latest))
	rules := t.rules()
	reshaped := content != t.content || behind > kept || !t.placedBy.Equal(&rules)
	if reshaped || toWorld != t.toWorld || t.local != t.entity.Local() || !slices.Equal(t.layers, *t.Layers) {
		s.disturb(t, t.extent)
		t.content, t.toWorld, t.toTiled, t.local = content, toWorld, toTiled, t.entity.Local()
		t.layers = append(t.layers[:0], *t.Layers...)
		if reshaped {
			t.measure()
			t.changes, t.placedBy = t.Changes.count, rules.Clone()
		}
		s.disturb(t, t.extent)
	}
	for ; t.changes < t.Changes.count && content != nil; t.changes++ {
		area := t.Changes.latest[t.changes%kept]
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
	t.extent = m.Bounds
	for _, l := range m.Layers {
		t.extent = geom.Union(t.extent, l.SolidExtent())
	}
}

// disturb says that what is solid has changed in a box of the map's coordinates.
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

// findPiece is find in the map's coordinates.
func (t *terrain) findPiece(near pixel.Rect, wanted func(shape geom.Shape, oneWay bool) bool) bool {
	m := t.content
	if m != t.EditIndex.Map {
		return false
	}
	rules := t.rules()
	for i, l := range m.Layers {
		if maps.HasLevels && len(m.Levels) > 1 && !geom.Meet(&near, &l.Extent) {
			continue
		}
		solidity, reach, numbers := l.SolidityWith(&rules), t.EditIndex.Reach(i), maps.HasLDtk && l.Values != nil
		if !solidity.Yes && !reach.AnySolid && !numbers || t.opaqueOnly && solidity.Clear {
			continue
		}
		near := near.Moved(l.Offset.Scaled(-1))
		offer := func(shape *geom.Shape, at pixel.Vec, oneWay bool) bool {
			bounds := shape.Bounds.Moved(at)
			return geom.Meet(&bounds, &near) && wanted(shape.Moved(at.Add(l.Offset)), oneWay)
		}
		if !l.Tiled {
			found := l.WallMap.Find(near, func(id int) bool {
				w := &l.Walls[id]
				solid := (w.Solidity.Yes || solidity.Yes && !w.Solidity.No) && !slices.Contains(rules.Spawned, w.Class)
				oneWay := w.Solidity.OneWay || l.Answers(rules.OneWay)
				return solid && (!t.opaqueOnly || !w.Solidity.Clear) && offer(&w.Shape, pixel.ZV, oneWay)
			})
			if found {
				return true
			}
			continue
		}
		cells := l.Grid.CellsNear(near, reach.Solid).Intersect(l.Cells)
		for cell := cells.Min; cell.Y < cells.Max.Y; cell.Y++ {
			for cell.X = cells.Min.X; cell.X < cells.Max.X; cell.X++ {
				gid := t.EditIndex.At(t.Edits, i, cell)
				var shapes []geom.Shape
				var solid, oneWay bool
				tile := m.Tile(gid)
				if numbers {
					solid, oneWay = l.ValueBlocks(gid, solidity, &rules)
				} else if tile != nil && tile.Blocks(solidity) && (!t.opaqueOnly || !tile.Solidity.Clear) {
					solid, oneWay, shapes = true, solidity.OneWay || tile.Solidity.OneWay, tile.Shapes
				}
				if !solid {
					continue
				}
				corner := l.Grid.Corner(cell)
				for j := 0; len(shapes) == 0 && j < len(l.Whole); j++ {
					if offer(&l.Whole[j], corner, oneWay) {
						return true
					}
				}
				for j := range shapes {
					place := tile.InCell(gid, &l.Grid)
					if shape := shapes[j].Under(&place); offer(&shape, corner, oneWay) {
						return true
					}
				}
			}
		}
	}
	return false
}
