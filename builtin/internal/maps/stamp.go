package maps

import (
	"image"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
)

// Stamp is a tile as LDtk places it: a cell may have several, and they may lie off the grid. The stamps of a cell are its picture for as
// long as it holds what it has in the file.
type Stamp struct {
	GID     uint32
	Centre  pixel.Vec // from the corner of Cell
	Opacity float64
	cell    image.Point // from the layer's first
	below   int32       // 1 + the index of the cell's stamp before this one, or 0
}

type stamps struct {
	Stamps []Stamp // in the order of drawing
	Depth  int     // the most that a cell has
	tops   []int32 // by cell: 1 + the index of its last stamp, or 0
	depths []uint8
	loose  bool // one reaches out of its cell
}

// Stamped reports whether the layer's picture is stamps.
func (l *Layer) Stamped() bool { return HasLDtk && (l.Stamps != nil || l.Values != nil) }

// AddStamp puts a tile above all others, with its middle at a point of a layer that has cells.
func (l *Layer) AddStamp(gid uint32, t *Tile, centre pixel.Vec, opacity float64) {
	if l.tops == nil {
		l.tops, l.depths = make([]int32, len(l.gids)), make([]uint8, len(l.gids))
	}
	cell, last := l.Grid.CellAt(centre), l.stored.Max.Sub(image.Pt(1, 1))
	cell = image.Pt(min(max(cell.X, l.stored.Min.X), last.X), min(max(cell.Y, l.stored.Min.Y), last.Y))
	i, centre := l.indexOf(cell), l.Grid.Corner(cell).To(centre)
	l.Stamps = append(l.Stamps, Stamp{gid, centre, opacity, cell.Sub(l.stored.Min), l.tops[i]})
	l.tops[i], l.depths[i] = int32(len(l.Stamps)), min(l.depths[i], 254)+1 //nolint:gosec // A map's size is limited.
	box, own := t.box().Moved(centre), pixel.Rect{Max: l.Grid.Size}
	l.Depth, l.loose, l.Reach.Drawn = max(l.Depth, int(l.depths[i])), l.loose || !geom.Holds(&own, &box), geom.Union(l.Reach.Drawn, box)
}

// AppendStamps appends the indices of a cell's stamps, bottom first.
func (l *Layer) AppendStamps(indices []int, cell image.Point) []int {
	if l.tops == nil || !cell.In(l.stored) {
		return indices
	}
	first := len(indices)
	for n := l.tops[l.indexOf(cell)]; n > 0; n = l.Stamps[n-1].below {
		indices = append(indices, int(n-1))
	}
	slices.Reverse(indices[first:])
	return indices
}

// OrderStamps puts what AppendStamps gave for several cells in an order in which it may be drawn.
func (l *Layer) OrderStamps(indices []int) {
	if l.loose {
		slices.Sort(indices)
	}
}

// CornerOf returns the corner of a stamp's cell.
func (l *Layer) CornerOf(s *Stamp) pixel.Vec { return l.Grid.Corner(l.stored.Min.Add(s.cell)) }

// InCell returns the matrix from around the picture's centre to the coordinates of the stamp's cell.
func (s *Stamp) InCell() pixel.Matrix {
	m := mirror(s.GID, pixel.IM)
	m[4], m[5] = s.Centre.X, s.Centre.Y
	return m
}
