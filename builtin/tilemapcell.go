package builtin

import (
	"cmp"
	"fmt"
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/tmx"
)

// Cell is a place in a map's grid, as Tiled shows it: X counts columns from the left, and Y rows from the top.
type Cell struct{ X, Y int }

// alone returns the range of c and no other cell.
func (c Cell) alone() image.Rectangle { return image.Rect(c.X, c.Y, c.X+1, c.Y+1) }

// Tile is what a cell holds: Tiled's global id, which is the tile's id plus its tileset's firstgid, and any flips. 0 is empty.
// In a map without a file it is the tile's id plus 1.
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

func (e *tileEdits) SetGID(at int, gid uint32) {
	if at < len(*e) {
		(*e)[at].Tile = Tile(gid)
	}
}

// Cells returns the map's top left cell, and the one past its bottom right. The first is (0, 0) unless the map is infinite.
func (s *TilemapSystem) Cells() (first, end Cell) {
	if m := s.content(); m != nil {
		return Cell(m.Cells.Min), Cell(m.Cells.Max)
	}
	return Cell{}, Cell{}
}

// CellAt returns the cell at a point of the world, which may be off the map. The offsets of layers do not count.
func (s *TilemapSystem) CellAt(p pixel.Vec) Cell {
	if m := s.content(); m != nil {
		return Cell(m.CellAt(s.toWorld(m).Unproject(p)))
	}
	return Cell{}
}

// CellCenter returns the middle of a cell, in the world.
func (s *TilemapSystem) CellCenter(cell Cell) pixel.Vec {
	if m := s.content(); m != nil {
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
	m, i, err := s.layerToChange(layer)
	if err != nil {
		return err
	}
	if !image.Point(cell).In(m.Cells) {
		return fmt.Errorf("cell (%d, %d) is off the map, whose cells go from (%d, %d) to (%d, %d)",
			cell.X, cell.Y, m.Cells.Min.X, m.Cells.Min.Y, m.Cells.Max.X-1, m.Cells.Max.Y-1)
	}
	if err := s.checkTile(m, tile); err != nil {
		return err
	}
	s.noteChange(i, cell.alone())
	switch at, edited := s.editIndex.Find(i, image.Point(cell)); {
	case m == s.built || s.editIndex.Overlaid(i, image.Point(cell)):
		s.editIndex.Set((*tileEdits)(&s.edits), i, image.Point(cell), uint32(tile))
	case edited:
		s.edits[at].Tile = tile
	case uint32(tile) != m.Layers[i].At(image.Point(cell)):
		s.editIndex.Add(i, image.Point(cell), len(s.edits))
		s.edits = append(s.edits, tileEdit{m.Layers[i].Path, cell, tile})
	}
	return nil
}

// SolidAt reports whether a tile layer holds a tile in a cell that is solid, if only in part or from above. Off the map none does.
// Solid objects and the offsets of layers do not count.
func (s *TilemapSystem) SolidAt(cell Cell) bool {
	m := s.indexEdits()
	if m == nil {
		return false
	}
	for i, l := range m.Layers {
		if tile := m.Tile(s.gidAt(i, image.Point(cell))); tile != nil && tile.Blocks(l.SolidityWith(s.Solid)) {
			return true
		}
	}
	return false
}

// layerToChange returns the map, and the index of a tile layer whose cells are about to change.
func (s *TilemapSystem) layerToChange(layer string) (*tmx.Map, int, error) {
	s.claimEdits()
	m := s.indexEdits()
	if m == nil {
		return nil, 0, cmp.Or(s.blankFault, noLayer(nil, "", layer, true))
	}
	i, ok := m.TileLayer(layer)
	if !ok {
		return nil, 0, noLayer(m, s.Map.String(), layer, true)
	}
	return m, i, nil
}

func (s *TilemapSystem) checkTile(m *tmx.Map, tile Tile) error {
	switch {
	case tile == 0 || m.Tile(uint32(tile)) != nil:
		return nil
	case m == s.built:
		return fmt.Errorf("%s has no tile %d; a tile is its id in the tileset plus 1", s.Tileset, tile.Unflipped())
	}
	return fmt.Errorf("no tileset of %s has tile %d", s.Map, tile.Unflipped())
}

// noteChange tells the space and the overview that some cells of a layer may hold other tiles.
func (s *TilemapSystem) noteChange(layer int, cells image.Rectangle) {
	if !cells.Empty() {
		s.changes.Note(cells)
		s.overview.Changed(layer, cells)
	}
}

// TileProperty returns a custom property that a tile has in its tileset, spelled as Trellis's files would spell it.
func (s *TilemapSystem) TileProperty(tile Tile, name string) (string, bool) {
	if m := s.content(); m != nil && m.Tile(uint32(tile)) != nil {
		p, ok := m.Tile(uint32(tile)).Properties.Get(name)
		return p.Value, ok
	}
	return "", false
}

// claimEdits drops the edits that were made to another map.
func (s *TilemapSystem) claimEdits() {
	if name := s.Map.String(); name != s.edited {
		s.edited, s.edits, s.overlays, s.editIndex = name, nil, nil, tmx.EditIndex{}
	}
}

// indexEdits returns the map, or nil, with editIndex made for it.
func (s *TilemapSystem) indexEdits() *tmx.Map {
	m := s.content()
	if m == nil || m == s.editIndex.Map {
		return m
	}
	overlays := &s.overlays
	if s.edited != s.Map.String() {
		overlays = new([]tmx.Overlay)
	}
	s.editIndex = tmx.NewEditIndex(m, overlays)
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
