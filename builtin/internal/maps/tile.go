package maps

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
	Turn120      = 1 << 28 // for hexagons alone, which the diagonal flip turns by 60 degrees
	Flags        = 0xf << 28
)

// MaxTiles is more than any global id.
const MaxTiles = 1 << 20

// Tiles is the tiles and terrains of all the tilesets in a map's file. The zero Tiles has none.
type Tiles struct {
	TerrainFault error // what is wrong with the terrains

	list        []*Tile // by global id
	terrainSets []*TerrainSet
	reaches     map[Grid]Reach
}

// Tile returns the tile with a global id, whatever its flags, or nil.
func (ts *Tiles) Tile(gid uint32) *Tile {
	if id := gid &^ Flags; int(id) < len(ts.list) {
		return ts.list[id]
	}
	return nil
}

// Add gives a tile a global id, which is less than [MaxTiles].
func (ts *Tiles) Add(gid int, t *Tile) {
	ts.list = append(ts.list, make([]*Tile, max(0, gid+1-len(ts.list)))...)
	ts.list[gid] = t
}

// Next returns the global id after the last.
func (ts *Tiles) Next() uint32 { return uint32(max(len(ts.list), 1)) } //nolint:gosec // See MaxTiles.

// reachIn returns the reach of every tile on a grid. It writes nothing when it is asked about a grid again.
func (ts *Tiles) reachIn(g Grid) Reach {
	g = Grid{Orientation: g.Orientation, Size: g.Size}
	reach, known := ts.reaches[g]
	if known {
		return reach
	}
	reach.Solid.Max = g.Size
	for _, tile := range ts.list {
		if tile != nil {
			reach.Add(&g, 0, tile)
			reach.Add(&g, FlipDiagonal, tile)
			reach.Add(&g, Turn120, tile)
		}
	}
	if ts.reaches == nil {
		ts.reaches = map[Grid]Reach{}
	}
	ts.reaches[g] = reach
	return reach
}

// Tileset is what its tiles share.
type Tileset struct {
	Offset     pixel.Vec
	FitToGrid  bool
	KeepAspect bool
	Alignment  *pixel.Vec // of tile objects: where their position lies in their box, from 0 to 1. nil leaves it to the map
}

// Tile is one picture of a tileset.
type Tile struct {
	Set        *Tileset
	Class      string
	Image      *render.Image
	Frame      pixel.Rect
	Properties Properties
	Solidity   Solidity
	FeetBelow  float64      // how far below its bottom edge it stands in a y-sort
	Shapes     []geom.Shape // from Tiled's collision editor, around the picture's centre

	frames []frame
	period int64
}

type frame struct {
	tile *Tile
	end  int64
}

// AddFrame extends t's animation.
func (t *Tile) AddFrame(shown *Tile, milliseconds int) {
	t.period += int64(milliseconds)
	t.frames = append(t.frames, frame{shown, t.period})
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

// InCell returns the matrix from around the picture's centre to the coordinates of a cell, which start at its corner.
// A picture stands on the bottom left corner of the box around its cell.
func (t *Tile) InCell(gid uint32, g *Grid) pixel.Matrix {
	size := t.Frame.Size()
	if t.Set.FitToGrid {
		size = g.Size
	}
	m := t.inBox(gid, size, g.Orientation)
	m[5] += g.Size.Y
	return m
}

// inBox returns the matrix that puts the picture in a box whose bottom left corner is the origin.
func (t *Tile) inBox(gid uint32, size pixel.Vec, orientation Orientation) pixel.Matrix {
	x, y := size.X/t.Frame.W(), size.Y/t.Frame.H()
	if t.Set.KeepAspect {
		x, y = min(x, y), min(x, y)
	}
	m := pixel.Matrix{x, 0, 0, y}
	switch {
	case HasSlantedGrids && orientation == Hexagonal:
		m = turnHexagon(gid, mirror(gid, m))
		gid = 0
	case gid&FlipDiagonal != 0:
		m, size = pixel.Matrix{0, x, y, 0}, pixel.V(size.Y, size.X)
	}
	if gid&FlipX != 0 {
		m[0], m[2] = -m[0], -m[2]
	}
	if gid&FlipY != 0 {
		m[1], m[3] = -m[1], -m[3]
	}
	m[4], m[5] = size.X/2+t.Set.Offset.X*x, -size.Y/2+t.Set.Offset.Y*y
	return m
}

// mirror returns a matrix that only scales, under the flips along x and y.
func mirror(gid uint32, m pixel.Matrix) pixel.Matrix {
	if gid&FlipX != 0 {
		m[0] = -m[0]
	}
	if gid&FlipY != 0 {
		m[3] = -m[3]
	}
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

func (r *Reach) join(other *Reach) {
	*r = Reach{geom.Union(r.Drawn, other.Drawn), geom.Union(r.Solid, other.Solid), r.AnySolid || other.AnySolid}
}

// Add extends the reach by a tile, whichever way it is mirrored.
func (r *Reach) Add(g *Grid, gid uint32, t *Tile) {
	r.Solid = geom.Union(r.Solid, pixel.Rect{Max: g.Size})
	r.AnySolid = r.AnySolid || t.Blocks(Solidity{})
	place := t.InCell(gid, g)
	r.Drawn = geom.Union(r.Drawn, geom.Project(&place, t.box()))
	for _, shape := range t.Shapes {
		mirrored := pixel.Rect{Min: shape.Bounds.Max.Scaled(-1), Max: shape.Bounds.Min.Scaled(-1)}
		r.Solid = geom.Union(r.Solid, geom.Project(&place, geom.Union(shape.Bounds, mirrored)))
	}
	for _, f := range t.frames {
		place = f.tile.InCell(gid, g)
		r.Drawn = geom.Union(r.Drawn, geom.Project(&place, f.tile.box()))
	}
}
