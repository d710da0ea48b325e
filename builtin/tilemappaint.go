package builtin

import (
	"fmt"
	"image"

	"github.com/trellis/trellis/builtin/internal/tmx"
)

// Fill is [TilemapSystem.SetTile] for the cells from first up to but not including end, as [TilemapSystem.Cells] gives them.
// Those that are off the map are left out.
func (s *TilemapSystem) Fill(layer string, first, end Cell, tile Tile) error {
	m, i, err := s.layerToOverlay(layer)
	if err != nil {
		return err
	}
	if err := s.checkTile(m, tile); err != nil {
		return err
	}
	if cells := cellRange(first, end).Intersect(m.Cells); !cells.Empty() {
		s.editIndex.Fill((*tileEdits)(&s.edits), i, cells, uint32(tile))
		s.noteChange(i, cells)
	}
	return nil
}

// Paint gives cells a terrain of the tileset, and chooses their tiles and their neighbours' so that the edges fit. A terrain is known
// by its name, or with its set's as in "Ground/Sand", and the empty name erases. Cells that are off the map are left out.
//
// With a corner set the cells get the terrain whole, and its border lies in their neighbours. With an edge or a mixed set they join
// the neighbours that have the same terrain. Among tiles that fit alike, a cell's place decides, in proportion to their probabilities.
func (s *TilemapSystem) Paint(layer, terrain string, cells ...Cell) error {
	m, i, t, err := s.terrainToPaint(layer, terrain)
	if err != nil {
		return err
	}
	s.noteChange(i, s.editIndex.Paint((*tileEdits)(&s.edits), i, t, func(yield func(image.Point) bool) {
		for _, cell := range cells {
			if image.Point(cell).In(m.Cells) && !yield(image.Point(cell)) {
				return
			}
		}
	}))
	return nil
}

// FillTerrain is [TilemapSystem.Paint] for the cells from first up to but not including end.
func (s *TilemapSystem) FillTerrain(layer string, first, end Cell, terrain string) error {
	m, i, t, err := s.terrainToPaint(layer, terrain)
	if err != nil {
		return err
	}
	s.noteChange(i, s.editIndex.PaintRange((*tileEdits)(&s.edits), i, t, cellRange(first, end).Intersect(m.Cells)))
	return nil
}

// Terrain returns the name of the terrain that a cell was painted with or that its tile shows, or nothing. For a border tile of
// a corner set it is the terrain that has most corners.
func (s *TilemapSystem) Terrain(layer string, cell Cell) string {
	if m := s.indexEdits(); m != nil {
		if i, ok := m.TileLayer(layer); ok {
			return s.editIndex.TerrainAt((*tileEdits)(&s.edits), i, image.Point(cell))
		}
	}
	return ""
}

func cellRange(first, end Cell) image.Rectangle {
	return image.Rectangle{Min: image.Point(first), Max: image.Point(end)}
}

func (s *TilemapSystem) terrainToPaint(layer, terrain string) (m *tmx.Map, index int, t tmx.Terrain, err error) {
	m, index, err = s.layerToOverlay(layer)
	if err != nil {
		return nil, 0, t, err
	}
	t, err = m.Terrain(terrain)
	if err != nil {
		return nil, 0, t, fmt.Errorf("%s: %w", s.source(), err)
	}
	return m, index, t, nil
}

// layerToOverlay is layerToChange for a change of many cells. It refuses an infinite map whose chunks lie too far apart.
func (s *TilemapSystem) layerToOverlay(layer string) (*tmx.Map, int, error) {
	m, i, err := s.layerToChange(layer)
	if limit := s.World().Limits().AssetSize / bytesPerCell; err == nil && m.Cells.Dx() > limit/max(m.Cells.Dy(), 1) {
		err = fmt.Errorf("%s spans %dx%d cells, and the limit for filling and painting is %d; use SetTile, or raise Config.Limits.AssetSize",
			s.source(), m.Cells.Dx(), m.Cells.Dy(), limit)
	}
	return m, i, err
}
