package builtin

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/tiled"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect/prefab"
)

// Tileset is the tiles of a [Tilemap] that has no map file: a tileset of the Tiled editor, or a plain picture.
type Tileset struct {
	tiles    *maps.Map     // of Tiled's file
	picture  *render.Image // otherwise
	maxCells int
}

// bytesPerCell is what a cell of one layer counts against the limit on an asset's size.
const bytesPerCell = 4

// LoadAsset reads a .tsx or .tsj file and its images, or a picture.
func (t *Tileset) LoadAsset(fsys fs.FS, name string) (err error) {
	loaded := Tileset{maxCells: prefab.LimitsOf(fsys).AssetSize / bytesPerCell}
	switch strings.ToLower(path.Ext(name)) {
	case ".tmx", ".tmj", ".world", ".ldtk":
		err = errors.New("this is a map, and not a tileset; name it in the key map")
	case ".tsx", ".xml", ".tsj", ".json":
		loaded.tiles, err = tiled.ReadTileset(fsys, name)
	default:
		loaded.picture = new(render.Image)
		err = loaded.picture.LoadAsset(fsys, name)
	}
	if err == nil {
		*t = loaded
	}
	return err
}

// blankMap is all that a map without a file is made from.
type blankMap struct {
	tileset Tileset
	sheet   render.Sheet
	size    [2]int
	layers  []string
}

const maxTileLayers = 256

func blankMapOf(tileset prefab.Asset[Tileset], sheet render.Sheet, size [2]int, layers []string) blankMap {
	b := blankMap{sheet: sheet, size: size, layers: layers}
	if t := tileset.Get(); t != nil {
		b.tileset = *t
	}
	return b
}

func (b *blankMap) equal(other *blankMap) bool {
	return b.tileset == other.tileset && b.sheet == other.sheet && b.size == other.size && slices.Equal(b.layers, other.layers)
}

// build returns the map, which is nil if there is no tileset.
func (b *blankMap) build() (*maps.Map, error) {
	layers, tiles := b.layers, b.tileset.tiles
	if len(layers) == 0 {
		layers = []string{"Ground"}
	}
	if tiles == nil && b.tileset.picture == nil {
		return nil, nil //nolint:nilnil // A Tilemap may be empty.
	}
	if err := errors.Join(b.checkSheet(), b.checkSize(len(layers)), checkTileLayers(layers)); err != nil {
		return nil, err
	}
	if tiles == nil {
		tiles = maps.CutTileset(b.tileset.picture, b.sheet)
	}
	return tiles.Blank(image.Pt(b.size[0], b.size[1]), layers), nil
}

func (b *blankMap) checkSheet() error {
	picture, sheet := b.tileset.picture, b.sheet
	switch {
	case picture == nil && sheet != render.Sheet{}:
		return errors.New("a .tsx file says itself how its picture is cut; remove sheet")
	case picture == nil:
	case !(sheet.Size.X >= 1 && sheet.Size.Y >= 1):
		return errors.New("a tileset that is a picture needs the size of a tile, as in sheet.size = [16, 16]")
	case !(sheet.Margin >= 0 && sheet.Spacing >= 0):
		return errors.New("sheet.margin and sheet.spacing must be at least 0")
	case sheet.Len(picture) < 1 || sheet.Len(picture) >= maps.MaxTiles:
		return fmt.Errorf("sheet cuts the %vx%v picture into %d tiles, and there must be from 1 to %d",
			picture.Bounds().W(), picture.Bounds().H(), sheet.Len(picture), maps.MaxTiles-1)
	}
	return nil
}

func (b *blankMap) checkSize(layers int) error {
	const maxSide = 1 << 16
	switch columns, rows := b.size[0], b.size[1]; {
	case min(columns, rows) < 1 || max(columns, rows) > maxSide:
		return fmt.Errorf("size is [%d, %d]; with a tileset it must be the columns and rows, each from 1 to %d", columns, rows, maxSide)
	case columns > b.tileset.maxCells/layers/rows:
		return fmt.Errorf("size [%d, %d] makes %d cells in all layers, and the limit is %d; make it smaller, or raise Config.Limits.AssetSize",
			columns, rows, int64(columns)*int64(rows)*int64(layers), b.tileset.maxCells)
	}
	return nil
}

func checkTileLayers(names []string) error {
	if len(names) > maxTileLayers {
		return fmt.Errorf("tile_layers has %d names, and the limit is %d", len(names), maxTileLayers)
	}
	for i, name := range names {
		if name == "" || slices.Contains(names[:i], name) {
			return fmt.Errorf("tile_layers has %q as name %d; give each layer a name of its own", name, i+1)
		}
	}
	return nil
}
