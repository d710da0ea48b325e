package physics

import (
	"image"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/maps"
)

// openCells has a bit for each cell that anything solid reaches into, in an orthogonal grid with the size of a map's own.
// Most bodies are on open floor, and this tells
// them so without a look at any layer. It is worked out block by block as it is asked, so queries, which may run on several
// cores, must not use it.
type openCells struct {
	grid    maps.Grid
	cells   image.Rectangle
	perUnit pixel.Vec
	across  int          // blocks in a row
	blocks  []*cellBlock // nil where none has been needed
}

const blockSide = 32

type cellBlock struct {
	rows  [blockSide]uint32
	known bool
}

// A piece counts without a rim of this many cells, so that a whole tile marks one cell and not nine. A box that is asked
// about is grown by more.
const cellRim = 1e-4

func (o *openCells) reset(m *maps.Map) {
	const mostBlocks = 1 << 20 // An infinite map's chunks may lie very far apart.
	*o = openCells{}
	if m == nil {
		return
	}
	grid, cells := maps.Grid{Size: m.Grid.Size}, m.Cells
	if m.Grid.Slanted() {
		cells = grid.CellsNear(m.Bounds, pixel.Rect{})
	}
	across, down := cells.Dx()/blockSide+1, cells.Dy()/blockSide+1
	if down <= mostBlocks/across {
		*o = openCells{grid, cells, pixel.V(1/grid.Size.X, 1/grid.Size.Y), across, make([]*cellBlock, across*down)}
	}
}

// span returns the cells under a box of the map's coordinates with a rim added, counted from the first of the map.
func (o *openCells) span(box *pixel.Rect, rim float64) (left, top, right, bottom int) {
	return geom.Floor(box.Min.X*o.perUnit.X-rim) - o.cells.Min.X, geom.Floor(box.Min.Y*o.perUnit.Y-rim) - o.cells.Min.Y,
		geom.Floor(box.Max.X*o.perUnit.X+rim) - o.cells.Min.X, geom.Floor(box.Max.Y*o.perUnit.Y+rim) - o.cells.Min.Y
}

// forget has the blocks under a box of the map's coordinates worked out again.
func (o *openCells) forget(box pixel.Rect) {
	left, top, right, bottom := o.span(&box, 1)
	for y := max(top, 0) / blockSide; y <= min(bottom, o.cells.Dy()-1)/blockSide && len(o.blocks) > 0; y++ {
		for x := max(left, 0) / blockSide; x <= min(right, o.cells.Dx()-1)/blockSide; x++ {
			if b := o.blocks[y*o.across+x]; b != nil {
				b.known = false
			}
		}
	}
}

// isOpen reports whether it is sure that nothing solid of the map is near a box of the world. The map must be as it was last placed.
func (t *terrain) isOpen(box *pixel.Rect) bool {
	if t.content == nil {
		return true
	}
	m, o := &t.toTiled, &t.open
	x, y, w, h := box.Min.X*0.5+box.Max.X*0.5, box.Min.Y*0.5+box.Max.Y*0.5, box.W()*0.5, box.H()*0.5
	x, y = m[0]*x+m[2]*y+m[4], m[1]*x+m[3]*y+m[5]
	w, h = math.Abs(m[0]*w)+math.Abs(m[2]*h)+cellRim, math.Abs(m[1]*w)+math.Abs(m[3]*h)+cellRim
	near := pixel.R(x-w, y-h, x+w, y+h)
	left, top, right, bottom := o.span(&near, 3*cellRim)
	if left < 0 || top < 0 || right >= o.cells.Dx() || bottom >= o.cells.Dy() || right-left >= blockSide || bottom-top >= blockSide {
		return !geom.Meet(&near, &t.extent)
	}
	columns := (uint64(1)<<(right-left+1) - 1) << (left % blockSide) // of two blocks side by side
	for y := top; y <= bottom; y++ {
		solid := uint64(t.block(left/blockSide, y/blockSide).rows[y%blockSide])
		if columns>>blockSide != 0 {
			solid |= uint64(t.block(left/blockSide+1, y/blockSide).rows[y%blockSide]) << blockSide
		}
		if solid&columns != 0 {
			return false
		}
	}
	return true
}

func (t *terrain) block(x, y int) *cellBlock {
	if b := t.open.blocks[y*t.open.across+x]; b != nil && b.known {
		return b
	}
	return t.fillBlock(x, y)
}

func (t *terrain) fillBlock(x, y int) *cellBlock {
	o := &t.open
	if o.blocks[y*o.across+x] == nil {
		o.blocks[y*o.across+x] = &cellBlock{}
	}
	b, first := o.blocks[y*o.across+x], o.cells.Min.Add(image.Pt(x, y).Mul(blockSide))
	*b = cellBlock{known: true}
	area := pixel.Rect{Min: o.grid.Corner(first), Max: o.grid.Corner(first.Add(image.Pt(blockSide, blockSide)))}
	t.findPiece(geom.Grown(area, 1), func(shape geom.Shape, _ bool) bool {
		left, top, right, bottom := o.span(&shape.Bounds, -cellRim)
		left, right = min(left, right)-x*blockSide, max(left, right)-x*blockSide // A thin piece has no cell left within its rim.
		top, bottom = min(top, bottom)-y*blockSide, max(top, bottom)-y*blockSide
		for row := max(top, 0); row <= min(bottom, blockSide-1); row++ {
			for column := max(left, 0); column <= min(right, blockSide-1); column++ {
				b.rows[row] |= 1 << column
			}
		}
		return false
	})
	return b
}
