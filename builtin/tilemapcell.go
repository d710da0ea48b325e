package builtin

import (
	"fmt"
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/tmx"
)

// Cell is a place in a map's grid, as Tiled shows it: X counts columns from the left, and Y rows from the top.
type Cell struct{ X, Y int }

// Tile is what a cell holds: Tiled's global id, which is the tile's id plus its tileset's firstgid, and any flips. 0 is empty.
type Tile uint32

// Flips, to be or-ed with a tile. The diagonal one swaps x and y, and comes before the others.
const (
	TileFlipX        Tile = tmx.FlipX
	TileFlipY        Tile = tmx.FlipY
	TileFlipDiagonal Tile = tmx.FlipDiagonal
)

// Unflipped returns t without its flips.
func (t Tile) Unflipped() Tile { return t &^ tmx.Flags }

// tileEdit is a cell that differs from the map's file.
type tileEdit struct {
	Layer string
	Cell  Cell
	Tile  Tile
}

// tileEdits is a Tilemap's edits as a tmx.EditList.
type tileEdits []tileEdit

func (e *tileEdits) GID(at int) (uint32, bool) {
	if at >= len(*e) {
		return 0, false
	}
	return uint32((*e)[at].Tile), true
}

// Cells returns the map's top left cell, and the one past its bottom right. The first is (0, 0) unless the map is infinite.
func (s *TilemapSystem) Cells() (first, end Cell) {
	if m := contentOf(s.Map); m != nil {
		return Cell(m.Cells.Min), Cell(m.Cells.Max)
	}
	return Cell{}, Cell{}
}

// CellAt returns the cell at a point of the world, which may be off the map. The offsets of layers do not count.
func (s *TilemapSystem) CellAt(p pixel.Vec) Cell {
	if m := contentOf(s.Map); m != nil {
		return Cell(m.CellAt(s.toWorld(m).Unproject(p)))
	}
	return Cell{}
}

// CellCenter returns the middle of a cell, in the world.
func (s *TilemapSystem) CellCenter(cell Cell) pixel.Vec {
	if m := contentOf(s.Map); m != nil {
		return s.toWorld(m).Project(m.Corner(image.Point(cell)).Add(m.Grid.Scaled(0.5)))
	}
	return pixel.ZV
}

// Tile returns what a cell of a tile layer holds, and 0 off the map or if there is no such layer. A layer is known by its
// name, or by its path through its groups, as in "Cave/Walls".
func (s *TilemapSystem) Tile(layer string, cell Cell) Tile {
	if m := s.indexEdits(); m != nil {
		if i, ok := m.TileLayer(layer); ok {
			return Tile(s.gidAt(i, image.Point(cell)))
		}
	}
	return 0
}

// SetTile changes a cell of this entity's map at once, for drawing and collisions alike. Snapshots keep the change.
// It refuses a layer, a cell or a tile that the map does not have.
func (s *TilemapSystem) SetTile(layer string, cell Cell, tile Tile) error {
	s.claimEdits()
	m, i, ok := s.indexEdits(), 0, false
	if m != nil {
		i, ok = m.TileLayer(layer)
	}
	switch {
	case !ok:
		return noLayer(s.Map, layer, true)
	case !image.Point(cell).In(m.Cells):
		return fmt.Errorf("cell (%d, %d) is off the map, whose cells go from (%d, %d) to (%d, %d)",
			cell.X, cell.Y, m.Cells.Min.X, m.Cells.Min.Y, m.Cells.Max.X-1, m.Cells.Max.Y-1)
	case tile != 0 && m.Tile(uint32(tile)) == nil:
		return fmt.Errorf("no tileset of %s has tile %d", s.Map, tile.Unflipped())
	}
	s.changes.Note(image.Rect(cell.X, cell.Y, cell.X+1, cell.Y+1))
	if at, ok := s.editIndex.Find(i, image.Point(cell)); ok {
		s.edits[at].Tile = tile
	} else if uint32(tile) != m.Layers[i].At(image.Point(cell)) {
		s.editIndex.Add(i, image.Point(cell), len(s.edits))
		s.edits = append(s.edits, tileEdit{m.Layers[i].Path, cell, tile})
	}
	return nil
}

// TileProperty returns a custom property that a tile has in its tileset, spelled as Trellis's files would spell it.
func (s *TilemapSystem) TileProperty(tile Tile, name string) (string, bool) {
	if m := contentOf(s.Map); m != nil && m.Tile(uint32(tile)) != nil {
		p, ok := m.Tile(uint32(tile)).Properties.Get(name)
		return p.Value, ok
	}
	return "", false
}

// claimEdits drops the edits that were made to another map.
func (s *TilemapSystem) claimEdits() {
	if name := s.Map.String(); name != s.edited {
		s.edited, s.edits, s.editIndex = name, nil, tmx.EditIndex{}
	}
}

// indexEdits returns the map, or nil, with editIndex made for it.
func (s *TilemapSystem) indexEdits() *tmx.Map {
	m := contentOf(s.Map)
	if m == nil || m == s.editIndex.Map {
		return m
	}
	s.editIndex = tmx.NewEditIndex(m)
	s.changes.NoteAll()
	for at, edit := range s.edits {
		if i, ok := m.TileLayer(edit.Layer); ok && s.edited == s.Map.String() {
			s.editIndex.Add(i, image.Point(edit.Cell), at)
		}
	}
	return m
}

// gidAt returns what a cell holds now. Call indexEdits first.
func (s *TilemapSystem) gidAt(layer int, cell image.Point) uint32 {
	return s.editIndex.At((*tileEdits)(&s.edits), layer, cell)
}
