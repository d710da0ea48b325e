package maps

import (
	"image"

	"github.com/trellis/trellis/builtin/render"
)

// OfTiles returns a map of no cells, from which [Map.Blank] makes others.
func OfTiles(tiles *Tiles, grid Grid) *Map {
	tiles.reachIn(grid) // Games may share the map from here on.
	return &Map{Tiles: tiles, Grid: grid}
}

// CutTileset is [OfTiles] for a plain picture, which must have from 1 to [MaxTiles] frames. The first has the global id 1.
func CutTileset(picture *render.Image, sheet render.Sheet) *Map {
	tiles, set := &Tiles{}, &Tileset{}
	for i := range sheet.Len(picture) {
		tiles.Add(i+1, &Tile{Image: picture, Frame: sheet.Frame(picture, i), Set: set})
	}
	return OfTiles(tiles, Grid{Size: sheet.Frame(picture, 0).Size()})
}

// Blank returns a map of empty tile layers with m's grid and tiles.
func (m *Map) Blank(size image.Point, layers []string) *Map {
	blank := &Map{Tiles: m.Tiles, Grid: m.Grid, Cells: image.Rectangle{Max: size}}
	blank.Bounds = m.Grid.Bounds(blank.Cells)
	for _, name := range layers {
		l := NewLayer(name, nil)
		l.Tiled, l.Grid, l.Cells = true, m.Grid, blank.Cells
		blank.Layers = append(blank.Layers, l)
	}
	blank.Finish()
	return blank
}
