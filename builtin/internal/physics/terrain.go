package physics

import (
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
}

// terrain is the space's record of a map. It is in no index, since its grid is one.
type terrain struct {
	Map
	entity           ect.Entity
	early            bool     // its system has yet to start
	content          *tmx.Map // nil if there is nothing to meet
	toWorld, toTiled pixel.Matrix
}

// AddMap puts a map after those that have been added since [Space.ClearRanks]. It is empty until it is placed.
func (s *Space) AddMap(m Map, early bool) {
	s.terrains = append(s.terrains, terrain{Map: m, entity: m.System.Entity(), early: early})
}

// PlaceMap gives the i'th map its content, which may be nil, and the matrix from Tiled's coordinates to the world's.
func (s *Space) PlaceMap(i int, content *tmx.Map, toWorld pixel.Matrix) {
	t := &s.terrains[i]
	toTiled, ok := geom.Invert(&toWorld)
	if !ok {
		content = nil
	}
	t.content, t.toWorld, t.toTiled = content, toWorld, toTiled
}

func (s *Space) mapAt(i int) member {
	return member{s.terrains[i].entity, int32(len(s.order) + i), NoSlot}
}

// search calls found for each solid piece of the map near a box of the world.
func (t *terrain) search(box pixel.Rect, owner member, found func(obstacle)) {
	m := t.content
	if m == nil || m != t.EditIndex.Map {
		return
	}
	near := geom.Project(&t.toTiled, box)
	for i, l := range m.Layers {
		solidity, reach := l.Solidity, t.EditIndex.Reach(i)
		if l.Answers(*t.Solid) {
			solidity.Yes, solidity.No = true, false
		}
		if !solidity.Yes && !reach.AnySolid {
			continue
		}
		near := near.Moved(l.Offset.Scaled(-1))
		offer := func(shape *geom.Shape, at pixel.Vec, oneWay bool) {
			if bounds := shape.Bounds.Moved(at); geom.Meet(&bounds, &near) {
				placed := shape.Moved(at.Add(l.Offset))
				found(obstacle{member: owner, shape: placed.Under(&t.toWorld), oneWay: oneWay})
			}
		}
		if !l.Tiled {
			l.WallMap.Search(near, func(id int) {
				if w := &l.Walls[id]; w.Solidity.Yes || solidity.Yes && !w.Solidity.No {
					offer(&w.Shape, pixel.ZV, w.Solidity.OneWay)
				}
			})
			continue
		}
		whole, cells := geom.Box(pixel.Rect{Max: m.Grid}), m.CellsNear(near, reach.Solid)
		for cell := cells.Min; cell.Y < cells.Max.Y; cell.Y++ {
			for cell.X = cells.Min.X; cell.X < cells.Max.X; cell.X++ {
				gid := t.EditIndex.At(t.Edits, i, cell)
				tile := m.Tile(gid)
				if tile == nil || !tile.Blocks(solidity) {
					continue
				}
				oneWay := solidity.OneWay || tile.Solidity.OneWay
				if len(tile.Shapes) == 0 {
					offer(&whole, m.Corner(cell), oneWay)
				}
				for j := range tile.Shapes {
					place := tile.InCell(gid, m.Grid)
					shape := tile.Shapes[j].Under(&place)
					offer(&shape, m.Corner(cell), oneWay)
				}
			}
		}
	}
}
