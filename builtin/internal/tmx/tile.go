package tmx

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/render"
)

// The top bits of a global id. The diagonal flip, which swaps x and y, comes first.
const (
	FlipX        = 1 << 31
	FlipY        = 1 << 30
	FlipDiagonal = 1 << 29
	Flags        = 0xf << 28 // The fourth bit turns hexagons, and means nothing here.
)

// Tile is one picture of a tileset.
type Tile struct {
	Image      *render.Image
	Frame      pixel.Rect
	Properties Properties
	Solidity   Solidity
	FeetBelow  float64      // how far below its bottom edge it stands in a y-sort
	Shapes     []geom.Shape // from Tiled's collision editor, around the picture's centre

	set    *tileset
	frames []frame
	period int64
}

type frame struct {
	tile *Tile
	end  int64
}

// At returns the tile that t shows so many milliseconds into its animation.
func (t *Tile) At(milliseconds int64) *Tile {
	if t.period == 0 {
		return t
	}
	milliseconds %= t.period
	for _, f := range t.frames {
		if milliseconds < f.end {
			return f.tile
		}
	}
	return t
}

// InCell returns the matrix from around the picture's centre to the coordinates of a cell, which start at its top left.
// A picture stands on its cell's bottom left corner.
func (t *Tile) InCell(gid uint32, grid pixel.Vec) pixel.Matrix {
	size := t.Frame.Size()
	if t.set.fitToGrid {
		size = grid
	}
	m := t.inBox(gid, size)
	m[5] += grid.Y
	return m
}

// inBox returns the matrix that puts the picture in a box whose bottom left corner is the origin.
func (t *Tile) inBox(gid uint32, size pixel.Vec) pixel.Matrix {
	x, y := size.X/t.Frame.W(), size.Y/t.Frame.H()
	if t.set.keepAspect {
		x, y = min(x, y), min(x, y)
	}
	m := pixel.Matrix{x, 0, 0, y}
	if gid&FlipDiagonal != 0 {
		m, size = pixel.Matrix{0, x, y, 0}, pixel.V(size.Y, size.X)
	}
	if gid&FlipX != 0 {
		m[0], m[2] = -m[0], -m[2]
	}
	if gid&FlipY != 0 {
		m[1], m[3] = -m[1], -m[3]
	}
	m[4], m[5] = size.X/2+t.set.offset.X*x, -size.Y/2+t.set.offset.Y*y
	return m
}

// box returns the picture's box around its centre.
func (t *Tile) box() pixel.Rect {
	half := t.Frame.Size().Scaled(0.5)
	return pixel.Rect{Min: half.Scaled(-1), Max: half}
}

// Blocks reports whether the tile is solid in a layer of some solidity. A no from either wins.
func (t *Tile) Blocks(layer Solidity) bool {
	return !layer.No && !t.Solidity.No && (layer.Yes || t.Solidity.Yes || len(t.Shapes) > 0)
}

// Reach says how far some tiles extend from the top left corners of their cells.
type Reach struct {
	Drawn, Solid pixel.Rect
	AnySolid     bool // one of the tiles is solid by itself
}

// add extends the reach by a tile, whichever way it is mirrored.
func (r *Reach) add(m *Map, gid uint32, t *Tile) {
	r.Solid = geom.Union(r.Solid, pixel.Rect{Max: m.Grid})
	r.AnySolid = r.AnySolid || t.Blocks(Solidity{})
	place := t.InCell(gid, m.Grid)
	r.Drawn = geom.Union(r.Drawn, geom.Project(&place, t.box()))
	for _, shape := range t.Shapes {
		mirrored := pixel.Rect{Min: shape.Bounds.Max.Scaled(-1), Max: shape.Bounds.Min.Scaled(-1)}
		r.Solid = geom.Union(r.Solid, geom.Project(&place, geom.Union(shape.Bounds, mirrored)))
	}
	for _, f := range t.frames {
		place = f.tile.InCell(gid, m.Grid)
		r.Drawn = geom.Union(r.Drawn, geom.Project(&place, f.tile.box()))
	}
}
