package maps

import (
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// Orientation is the shape of a grid's cells, and how they are numbered.
type Orientation uint8

// The orientations.
const (
	Orthogonal Orientation = iota
	Isometric              // diamonds; x runs down to the right, and y down to the left
	Staggered              // diamonds in rows or columns, every other of which is shifted
	Hexagonal              // likewise, with hexagons
)

// Grid says where cells are. It has no end.
type Grid struct {
	Orientation Orientation
	Size        pixel.Vec // of the box around a cell

	Leftward bool // orthogonal: rows are drawn from the right
	Upward   bool // orthogonal: the bottom row is drawn first

	Left float64 // isometric: the x of the box around cell (0, 0)

	StaggerX bool    // columns are shifted down, and not rows to the right
	Even     bool    // the even ones are shifted
	Pitch    float64 // from one such column or row to the next
}

// Slanted reports whether g is not orthogonal.
func (g *Grid) Slanted() bool { return HasSlantedGrids && g.Orientation != Orthogonal }

// isLike reports whether two grids have the same cells.
func (g Grid) isLike(other *Grid) bool {
	g.Leftward, g.Upward = other.Leftward, other.Upward
	return g == *other
}

// Corner returns the top left corner of the box around a cell.
func (g *Grid) Corner(cell image.Point) pixel.Vec {
	if g.Slanted() {
		return g.slantedCorner(cell)
	}
	return pixel.V(float64(cell.X)*g.Size.X, float64(cell.Y)*g.Size.Y)
}

// Centre returns the middle of a cell.
func (g *Grid) Centre(cell image.Point) pixel.Vec { return g.Corner(cell).Add(g.Size.Scaled(0.5)) }

// Feet returns where a tile stands in a y-sort, from its cell's corner. Who walks round a diamond or a hexagon gets in front of it
// at its middle.
func (g *Grid) Feet() pixel.Vec {
	if g.Slanted() {
		return g.Size.Scaled(0.5)
	}
	return pixel.V(g.Size.X/2, g.Size.Y)
}

// CellAt returns the cell that holds a point.
func (g *Grid) CellAt(p pixel.Vec) image.Point {
	if g.Slanted() {
		return g.slantedCellAt(p)
	}
	return image.Pt(geom.Floor(p.X/g.Size.X), geom.Floor(p.Y/g.Size.Y))
}

// CellsNear returns a range with all the cells whose tiles may meet a box, if they keep within reach of their cells' corners.
func (g *Grid) CellsNear(box, reach pixel.Rect) image.Rectangle {
	box = geom.Grown(box, geom.Slop)
	low, high := box.Min.Sub(reach.Max), box.Max.Sub(reach.Min)
	if g.Slanted() {
		return g.slantedCellsWithCornersIn(low, high)
	}
	return image.Rectangle{
		Min: image.Pt(geom.Floor(low.X/g.Size.X), geom.Floor(low.Y/g.Size.Y)),
		Max: image.Pt(geom.Floor(high.X/g.Size.X)+1, geom.Floor(high.Y/g.Size.Y)+1),
	}
}

// Cover returns the box that the tiles of a range of cells may fill, if they keep within reach of their cells' corners.
func (g *Grid) Cover(cells image.Rectangle, reach pixel.Rect) pixel.Rect {
	first, last := cells.Min, cells.Max.Sub(image.Pt(1, 1))
	corners := pixel.Rect{Min: g.Corner(first), Max: g.Corner(last)}
	if g.Slanted() && !cells.Empty() {
		corners = g.slantedCorners(first, last)
	}
	return pixel.Rect{Min: corners.Min.Add(reach.Min), Max: corners.Max.Add(reach.Max)}
}

// Bounds returns the box around a range of cells.
func (g *Grid) Bounds(cells image.Rectangle) pixel.Rect {
	if !g.Slanted() || cells.Empty() {
		return pixel.Rect{Min: g.Corner(cells.Min), Max: g.Corner(cells.Max)}
	}
	return g.Cover(cells, pixel.Rect{Max: g.Size})
}

// pieces returns a cell as one or two convex shapes, from its corner.
func (g *Grid) pieces() []geom.Shape {
	if g.Slanted() {
		return g.slantedPieces()
	}
	return []geom.Shape{geom.Box(pixel.Rect{Max: g.Size})}
}

// Run is some cells that are drawn one after the other.
type Run struct {
	First, Step image.Point
	Count       int
}

// Runs returns the number of runs in which a range of cells is drawn.
func (g *Grid) Runs(cells image.Rectangle) int {
	switch {
	case !g.Slanted() || cells.Empty():
	case g.Orientation == Isometric:
		return cells.Dx() + cells.Dy() - 1
	case g.StaggerX:
		return 2 * cells.Dy()
	}
	return cells.Dy()
}

// Run returns the i'th of those. On a grid that is not orthogonal they go from the top of the picture down, each from the left.
func (g *Grid) Run(cells image.Rectangle, i int) Run {
	run := Run{cells.Min.Add(image.Pt(0, i)), image.Pt(1, 0), cells.Dx()}
	switch {
	case !g.Slanted():
		if g.Leftward {
			run.First.X, run.Step.X = cells.Max.X-1, -1
		}
		if g.Upward {
			run.First.Y = cells.Max.Y - 1 - i
		}
	case g.Orientation == Isometric:
		y := min(i, cells.Dy()-1)
		run = Run{cells.Min.Add(image.Pt(i-y, y)), image.Pt(1, -1), min(y+1, cells.Dx()-(i-y))}
	case g.StaggerX:
		x := g.shift(cells.Min.X) ^ i&1
		run = Run{cells.Min.Add(image.Pt(x, i/2)), image.Pt(2, 0), (cells.Dx() - x + 1) / 2}
	}
	return run
}

// Neighbour returns the cell that is a step away, as terrains see it. In staggered rows or columns the steps are those of an
// isometric grid: (0, -1) leads up and to the right.
func (g *Grid) Neighbour(cell, step image.Point) image.Point {
	if g.staggers() {
		return g.staggeredNeighbour(cell, step)
	}
	return cell.Add(step)
}
