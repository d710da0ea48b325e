package builtin

import (
	"cmp"
	"fmt"
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
)

// Cell is a place in a map's grid, as Tiled shows it: X counts columns from the left, and Y rows from the top.
type Cell struct{ X, Y int }

// alone returns the range of c and no other cell.
func (c Cell) alone() image.Rectangle { return image.Rect(c.X, c.Y, c.X+1, c.Y+1) }

// Tile is what a cell holds: Tiled's global id, which is the tile's id plus its tileset's firstgid, and any flips. 0 is empty.
// In a map without a file it is the tile's id plus 1, and in an IntGrid layer of LDtk the value.
type Tile uint32

// Flips, to be or-ed with a tile. The diagonal one swaps x and y, and comes before the others. On a hexagonal map it
// turns the tile by 60 degrees clockwise instead, after the others, and TileTurn120 by 120 more.
const (
	TileFlipX        Tile = maps.FlipX
	TileFlipY        Tile = maps.FlipY
	TileFlipDiagonal Tile = maps.FlipDiagonal
	TileTurn120      Tile = maps.Turn120
)

// Unflipped returns t without its flips.
func (t Tile) Unflipped() Tile { return t &^ maps.Flags }

// tileEdit is a cell that differs from the map's file.
type tileEdit struct {
	Layer string
	Cell  Cell
	Tile  Tile
}

// tileEdits is a Tilemap's edits as a maps.EditList.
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

// Cells returns the map's top left cell, and the one past its bottom right. The first is (0, 0) unless the map is infinite
// or a whole world.
func (s *TilemapSystem) Cells() (first, end Cell) {
	if m := s.content(); m != nil {
		return Cell(m.Cells.Min), Cell(m.Cells.Max)
	}
	return Cell{}, Cell{}
}

// CellAt returns the cell at a point of the world, which may be off the map. The offsets of layers do not count.
func (s *TilemapSystem) CellAt(p pixel.Vec) Cell {
	if m := s.content(); m != nil {
		return Cell(m.Grid.CellAt(s.toWorld(m).Unproject(p)))
	}
	return Cell{}
}

// CellCenter returns the middle of a cell, in the world.
func (s *TilemapSystem) CellCenter(cell Cell) pixel.Vec {
	if m := s.content(); m != nil {
		return s.toWorld(m).Project(m.Grid.Centre(image.Point(cell)))
	}
	return pixel.ZV
}

// Tile returns what a cell of a tile layer holds, and 0 off the map or if there is no such layer. A layer is known by its
// name, or by its path through its groups, as in "Cave/Walls".
func (s *TilemapSystem) Tile(layer string, cell Cell) Tile {
	if m := s.indexEdits(); m != nil {
		if i, ok := m.TileLayerAt(layer, image.Point(cell)); ok {
			return Tile(s.gidAt(i, image.Point(cell)))
		}
	}
	return 0
}

// SetTile changes a cell of this entity's map at once, for drawing and collisions alike. Snapshots keep the change.
// It refuses a layer, a cell or a tile that the map does not have.
func (s *TilemapSystem) SetTile(layer string, cell Cell, tile Tile) error {
	s.claimEdits()
	m := s.indexEdits()
	if m == nil {
		return s.noTileLayer(m, layer)
	}
	i, ok := m.TileLayerAt(layer, image.Point(cell))
	if !ok {
		return s.noTileLayer(m, layer)
	}
	if cells := m.Layers[i].Cells; !image.Point(cell).In(cells) {
		if len(m.Levels) > 1 {
			return fmt.Errorf("cell (%d, %d) is in no level that has the layer %q", cell.X, cell.Y, layer)
		}
		return fmt.Errorf("cell (%d, %d) is off the map, whose cells go from (%d, %d) to (%d, %d)",
			cell.X, cell.Y, cells.Min.X, cells.Min.Y, cells.Max.X-1, cells.Max.Y-1)
	}
	if err := s.checkTile(m, i, tile); err != nil {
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
	rules := maps.Rules{Solid: s.Solid, OneWay: s.OneWay}
	for i, l := range m.Layers {
		if !l.Tiled {
			continue
		}
		gid := s.gidAt(i, l.CellUnder(m, image.Point(cell)))
		if gid == 0 {
			continue
		}
		solidity := l.SolidityWith(&rules)
		solidValue, _ := l.ValueBlocks(gid, solidity, &rules)
		if tile := m.Tile(gid); solidValue || tile != nil && tile.Blocks(solidity) {
			return true
		}
	}
	return false
}

// noTileLayer returns the error of a change to a layer that m, which may be nil, lacks.
func (s *TilemapSystem) noTileLayer(m *maps.Map, layer string) error {
	if m == nil {
		return cmp.Or(s.contentFault(), noLayer(nil, "", layer, true))
	}
	return noLayer(m, s.Map.String(), layer, true)
}

func (s *TilemapSystem) checkTile(m *maps.Map, layer int, tile Tile) error {
	switch l := m.Layers[layer]; {
	case tile == 0 || l.Value(uint32(tile)) != nil:
		return nil
	case l.Values != nil:
		return fmt.Errorf("the IntGrid layer %q of %s has no value %d", l.Name, s.Map, tile)
	case m.Tile(uint32(tile)) != nil:
		return nil
	case m == s.built:
		return fmt.Errorf("%s has no tile %d; a tile is its id in the tileset plus 1", s.Tileset, tile.Unflipped())
	}
	return fmt.Errorf("no tileset of %s has tile %d", s.Map, tile.Unflipped())
}

// noteChange tells the space and the overview that some cells of a layer may hold other tiles.
func (s *TilemapSystem) noteChange(layer int, cells image.Rectangle) {
	if !cells.Empty() {
		s.changes.Note(s.editIndex.Map.Layers[layer].SolidArea(cells))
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
	if !s.ownsEdits() {
		s.edited, s.edits, s.overlays, s.editIndex = s.mapKey(), nil, nil, maps.EditIndex{}
	}
}

func (s *TilemapSystem) ownsEdits() bool { return s.edited == s.mapKey() }

// indexEdits returns the map, or nil, with editIndex made for it.
func (s *TilemapSystem) indexEdits() *maps.Map {
	s.changes.NoteUndone()
	m := s.content()
	if m == nil || m == s.editIndex.Map {
		return m
	}
	overlays := &s.overlays
	if !s.ownsEdits() {
		overlays = new([]maps.Overlay)
	}
	s.editIndex = maps.NewEditIndex(m, overlays)
	s.changes.NoteAll()
	for at, edit := range s.edits {
		if i, ok := m.TileLayer(edit.Layer); ok && s.ownsEdits() {
			s.editIndex.Add(i, image.Point(edit.Cell), at)
		}
	}
	return m
}

// gidAt returns what a cell holds now. Call indexEdits first.
func (s *TilemapSystem) gidAt(layer int, cell image.Point) uint32 {
	return s.editIndex.At((*tileEdits)(&s.edits), layer, cell)
}
