package maps

import (
	"image"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// The grids that are not orthogonal. A staggered grid is a hexagonal one whose hexagons have two sides of no length. Both are worked
// out for shifted rows, and shifted columns are that with x and y swapped.

func (g *Grid) staggers() bool { return HasSlantedGrids && g.Orientation >= Staggered }

// shift is 1 for a row that is shifted by half a cell, and otherwise 0.
func (g *Grid) shift(row int) int {
	if g.Even {
		row++
	}
	return row & 1
}

func (g *Grid) swapped(p pixel.Vec) pixel.Vec {
	if g.StaggerX {
		return pixel.V(p.Y, p.X)
	}
	return p
}

func (g *Grid) swappedCell(cell image.Point) image.Point {
	if g.StaggerX {
		return image.Pt(cell.Y, cell.X)
	}
	return cell
}

// tip returns how far a cell reaches in between those of the row before it.
func (g *Grid) tip() float64 { return max(g.swapped(g.Size).Y-g.Pitch, 0) }

// Share returns how much of the box around a cell the cell fills, on a grid that is not orthogonal.
func (g *Grid) Share() float64 {
	stride := g.Stride()
	return 2 * stride.X * stride.Y / (g.Size.X * g.Size.Y)
}

// Stride returns the way from the middle of a cell to that of its neighbour below and to the right, on a grid that is not orthogonal.
func (g *Grid) Stride() pixel.Vec {
	if g.Orientation == Isometric {
		return g.Size.Scaled(0.5)
	}
	return g.swapped(pixel.V(g.swapped(g.Size).X/2, g.Pitch))
}

func (g *Grid) slantedCorner(cell image.Point) pixel.Vec {
	if g.Orientation == Isometric {
		return pixel.V(float64(cell.X-cell.Y)*g.Size.X/2+g.Left, float64(cell.X+cell.Y)*g.Size.Y/2)
	}
	cell = g.swappedCell(cell)
	return g.swapped(pixel.V(float64(2*cell.X+g.shift(cell.Y))*g.swapped(g.Size).X/2, float64(cell.Y)*g.Pitch))
}

func (g *Grid) slantedCellAt(p pixel.Vec) image.Point {
	if g.Orientation == Isometric {
		x, y := (p.X-g.Left)/g.Size.X-0.5, p.Y/g.Size.Y
		return image.Pt(geom.Floor(y+x), geom.Floor(y-x))
	}
	p = g.swapped(p)
	row := geom.Floor(p.Y / g.Pitch)
	columnsIn := func(row int) float64 { return p.X/g.swapped(g.Size).X - float64(g.shift(row))/2 }
	x := columnsIn(row)
	if fromMiddle := math.Abs(2*(x-math.Floor(x)) - 1); p.Y-float64(row)*g.Pitch < fromMiddle*g.tip() {
		row--
	}
	return g.swappedCell(image.Pt(geom.Floor(columnsIn(row)), row))
}

func (g *Grid) slantedCellsWithCornersIn(low, high pixel.Vec) image.Rectangle {
	if g.Orientation == Isometric {
		left, right, top, bottom := (low.X-g.Left)/g.Size.X, (high.X-g.Left)/g.Size.X, low.Y/g.Size.Y, high.Y/g.Size.Y
		return image.Rectangle{
			Min: image.Pt(geom.Floor(top+left), geom.Floor(top-right)),
			Max: image.Pt(geom.Floor(bottom+right)+1, geom.Floor(bottom-left)+1),
		}
	}
	low, high = g.swapped(low), g.swapped(high)
	width := g.swapped(g.Size).X
	return image.Rectangle{
		Min: g.swappedCell(image.Pt(geom.Floor(low.X/width), geom.Floor(low.Y/g.Pitch))),
		Max: g.swappedCell(image.Pt(geom.Floor(high.X/width)+1, geom.Floor(high.Y/g.Pitch)+1)),
	}
}

// slantedCorners returns the box around the corners of the cells from first to last. The outermost are at the ends of that range,
// or next to its first cell.
func (g *Grid) slantedCorners(first, last image.Point) pixel.Rect {
	box := geom.Nowhere()
	for _, x := range [...]int{first.X, min(first.X+1, last.X), last.X} {
		for _, y := range [...]int{first.Y, min(first.Y+1, last.Y), last.Y} {
			corner := g.slantedCorner(image.Pt(x, y))
			box = geom.Union(box, pixel.Rect{Min: corner, Max: corner})
		}
	}
	return box
}

func (g *Grid) slantedPieces() (pieces []geom.Shape) {
	size, tip := g.swapped(g.Size), g.tip()
	at := func(x, y float64) pixel.Vec { return g.swapped(pixel.V(x, y)) }
	top, bottom := at(size.X/2, 0), at(size.X/2, size.Y)
	if g.Orientation == Isometric || 2*tip >= size.Y {
		return append(pieces, geom.Polygon(top, at(size.X, size.Y/2), bottom, at(0, size.Y/2)))
	}
	for _, x := range [...]float64{0, size.X} {
		pieces = append(pieces, geom.Polygon(top, at(x, tip), at(x, size.Y-tip), bottom))
	}
	return pieces
}

func (g *Grid) staggeredNeighbour(cell, step image.Point) image.Point {
	cell, step = g.swappedCell(cell), g.swappedCell(image.Pt(step.X-step.Y, step.X+step.Y)) // now in half cells and rows
	row := cell.Y + step.Y
	return g.swappedCell(image.Pt((2*cell.X+g.shift(cell.Y)+step.X-g.shift(row))/2, row))
}

// turnHexagon returns the mirroring and turning of a hexagonal tile, whose flags for the diagonal and for 120 degrees add up.
func turnHexagon(gid uint32, m pixel.Matrix) pixel.Matrix {
	const sin60 = 0.8660254037844386
	sin, cos := 0.0, 1.0
	switch gid & (FlipDiagonal | Turn120) {
	case FlipDiagonal:
		sin, cos = sin60, 0.5
	case Turn120:
		sin, cos = sin60, -0.5
	case FlipDiagonal | Turn120:
		cos = -1
	}
	return m.Chained(pixel.Matrix{cos, sin, -sin, cos})
}
