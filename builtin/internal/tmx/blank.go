package tmx

import (
	"errors"
	"image"
	"io/fs"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

// ReadTileset reads a .tsx file, as a map of no cells whose grid is the size of its tiles. The first tile has the global id 1.
func ReadTileset(fsys fs.FS, name string) (*Map, error) {
	root, err := parseFile(fsys, name, "tileset")
	if err != nil {
		return nil, err
	}
	r := newReader(fsys)
	r.m.Grid = pixel.V(float64(r.required(root, "tilewidth")), float64(r.required(root, "tileheight")))
	r.readTileset(root, 1)
	if r.m.terrainFault != nil {
		r.report(r.m.terrainFault)
	}
	if len(r.faults) > 0 {
		return nil, errors.Join(r.faults...)
	}
	r.m.measureTiles()
	return &r.m, nil
}

// CutTileset is [ReadTileset] for a plain picture, which must have from 1 to [MaxTiles] frames.
func CutTileset(picture *render.Image, sheet render.Sheet) *Map {
	m, set := &Map{Grid: sheet.Frame(picture, 0).Size(), tiles: []*Tile{nil}}, &tileset{}
	for i := range sheet.Len(picture) {
		m.tiles = append(m.tiles, &Tile{Image: picture, Frame: sheet.Frame(picture, i), set: set})
	}
	m.measureTiles()
	return m
}

// Blank returns a map of empty tile layers with m's grid and tiles.
func (m *Map) Blank(size image.Point, layers []string) *Map {
	blank := *m
	blank.Cells, blank.Layers = image.Rectangle{Max: size}, nil
	for _, name := range layers {
		blank.Layers = append(blank.Layers, &Layer{
			Name: name, Path: name, groups: []string{name}, Tiled: true,
			Visible: true, Opacity: 1, Tint: render.White, Parallax: pixel.V(1, 1),
		})
	}
	return &blank
}
