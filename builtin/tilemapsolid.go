package builtin

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/tmx"
	"github.com/trellis/trellis/ect"
)

// terrain is what the space last saw of a Tilemap. Its grid is its own index.
type terrain struct {
	tilemap          *TilemapSystem
	transform        *TransformSystem
	entity           ect.Entity
	early            bool
	content          *tmx.Map // nil if there is nothing to meet
	toWorld, toTiled pixel.Matrix
}

func (s *Space) addTerrain(m *TilemapSystem, early bool) {
	if early && slices.ContainsFunc(s.terrains, func(t terrain) bool { return t.tilemap == m }) {
		return
	}
	s.terrains = append(s.terrains, terrain{tilemap: m, transform: m.transform.Get(), entity: m.Entity(), early: early})
	s.early = s.early || early
}

func (t *terrain) refresh() {
	if t.content = t.tilemap.indexEdits(); t.content == nil {
		return
	}
	var ok bool
	t.toWorld = fromTiled(t.content).Chained(t.transform.Matrix())
	if t.toTiled, ok = geom.Invert(&t.toWorld); !ok {
		t.content = nil
	}
}

// search calls found for each solid piece of the map near a box of the world.
func (t *terrain) search(box pixel.Rect, owner ranked, found func(obstacle)) {
	s, m := t.tilemap, t.content
	if m == nil || m != s.editIndex.of {
		return
	}
	near := geom.Project(&t.toTiled, box)
	for i, l := range m.Layers {
		solidity, reach := l.Solidity, s.reachOf(m, i)
		if l.Answers(s.Solid) {
			solidity.Yes, solidity.No = true, false
		}
		if !solidity.Yes && !reach.AnySolid {
			continue
		}
		near := near.Moved(l.Offset.Scaled(-1))
		offer := func(shape *geom.Shape, at pixel.Vec, oneWay bool) {
			if bounds := shape.Bounds.Moved(at); geom.Meet(&bounds, &near) {
				placed := shape.Moved(at.Add(l.Offset))
				found(obstacle{shape: placed.Under(&t.toWorld), owner: owner, oneWay: oneWay})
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
				gid := s.gidAt(m, i, cell)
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
