package builtin

import (
	"fmt"
	"image"

	"github.com/trellis/trellis/builtin/internal/maps"
)

// Fill is [TilemapSystem.SetTile] for the cells from first up to but not including end, as [TilemapSystem.Cells] gives them.
// Those that are off the map are left out.
func (s *TilemapSystem) Fill(layer string, first, end Cell, tile Tile) error {
	m, layers, err := s.layersToOverlay(layer)
	if err != nil {
		return err
	}
	if err := s.checkTile(m, layers[0], tile); err != nil {
		return err
	}
	for _, i := range layers {
		if cells := cellRange(first, end).Intersect(m.Layers[i].Cells); !cells.Empty() {
			s.editIndex.Fill((*tileEdits)(&s.edits), i, cells, uint32(tile))
			s.noteChange(i, cells)
		}
	}
	return nil
}

// Paint gives cells a terrain of the tileset, and chooses their tiles and their neighbours' so that the edges fit. A terrain is known
// by its name, or with its set's as in "Ground/Sand", and the empty name erases. Cells that are off the map are left out.
//
// With a corner set the cells get the terrain whole, and its border lies in their neighbours. With an edge or a mixed set they join
// the neighbours that have the same terrain. Among tiles that fit alike, a cell's place decides, in proportion to their probabilities.
func (s *TilemapSystem) Paint(layer, terrain string, cells ...Cell) error {
	m, layers, t, err := s.terrainToPaint(layer, terrain)
	if err != nil {
		return err
	}
	for _, i := range layers {
		s.noteChange(i, s.editIndex.Paint((*tileEdits)(&s.edits), i, t, func(yield func(image.Point) bool) {
			for _, cell := range cells {
				if image.Point(cell).In(m.Layers[i].Cells) && !yield(image.Point(cell)) {
					return
				}
			}
		}))
	}
	return nil
}

// FillTerrain is [TilemapSystem.Paint] for the cells from first up to but not including end.
func (s *TilemapSystem) FillTerrain(layer string, first, end Cell, terrain string) error {
	m, layers, t, err := s.terrainToPaint(layer, terrain)
	if err != nil {
		return err
	}
	for _, i := range layers {
		s.noteChange(i, s.editIndex.PaintRange((*tileEdits)(&s.edits), i, t, cellRange(first, end).Intersect(m.Layers[i].Cells)))
	}
	return nil
}

// Terrain returns the name of the terrain that a cell was painted with or that its tile shows, or nothing. For a border tile of
// a corner set it is the terrain that has most corners. In an IntGrid layer of LDtk it is the name of the value.
func (s *TilemapSystem) Terrain(layer string, cell Cell) string {
	if m := s.indexEdits(); m != nil {
		if i, ok := m.TileLayerAt(layer, image.Point(cell)); ok {
			if value := m.Layers[i].Value(s.gidAt(i, image.Point(cell))); value != nil {
				return value.Name
			}
			return s.editIndex.TerrainAt((*tileEdits)(&s.edits), i, image.Point(cell))
		}
	}
	return ""
}

func cellRange(first, end Cell) image.Rectangle {
	return image.Rectangle{Min: image.Point(first), Max: image.Point(end)}
}

func (s *TilemapSystem) terrainToPaint(layer, terrain string) (m *maps.Map, layers []int, t maps.Terrain, err error) {
	m, layers, err = s.layersToOverlay(layer)
	if err != nil {
		return nil, nil, t, err
	}
	if m.Layers[layers[0]].Stamped() && terrain != "" {
		return nil, nil, t, fmt.Errorf("%s: LDtk's rules do not run in a game, so nothing can be painted; use SetTile or Fill", s.source())
	}
	t, err = m.Terrain(terrain)
	if err != nil {
		return nil, nil, t, fmt.Errorf("%s: %w", s.source(), err)
	}
	return m, layers, t, nil
}

// layersToOverlay returns the map, and the index of a tile layer in each level, when many of its cells are about to change.
// It refuses an infinite map whose chunks lie too far apart.
func (s *TilemapSystem) layersToOverlay(layer string) (m *maps.Map, layers []int, err error) {
	s.claimEdits()
	m = s.indexEdits()
	if m != nil {
		layers = m.TileLayers(layer, s.changing)
		s.changing = layers
	}
	if len(layers) == 0 {
		return nil, nil, s.noTileLayer(m, layer)
	}
	limit := s.World().Limits().AssetSize / bytesPerCell
	for _, i := range layers {
		if cells := m.Layers[i].Cells; cells.Dx() > limit/max(cells.Dy(), 1) {
			return nil, nil, fmt.Errorf("%s spans %dx%d cells, and the limit for filling and painting is %d; use SetTile, or raise Config.Limits.AssetSize",
				s.source(), cells.Dx(), cells.Dy(), limit)
		}
	}
	return m, layers, nil
}
