package ui

import "github.com/trellis/trellis/ui/internal/layout"

// Row places its entity's children side by side, from the left.
type Row struct {
	Gap     float64   `min:"0" help:"pixels between children"`
	Padding float64   `min:"-1" help:"pixels inside the box; -1 is the theme's in a panel, and elsewhere none"`
	Align   Alignment `help:"up and down: start, center, end or stretch"`
	Justify Alignment `help:"along the row: start, center, end, or stretch to spread the children out"`
}

// System returns the state in which a Row starts.
func (r Row) System() RowSystem { return RowSystem{Row: r} }

// RowSystem holds a [Row]'s live values.
type RowSystem struct {
	widget[Row]
	Row
}

func (s *RowSystem) configure(n *node) {
	n.setFlow(layout.Flow{Kind: layout.Row, Gap: s.Gap, Across: layout.Align(s.Align), Along: layout.Align(s.Justify)}, s.Padding)
}

// Column places its entity's children one below the other. So does any box that has no [Row] or [Grid].
type Column struct {
	Gap     float64   `min:"0" help:"pixels between children"`
	Padding float64   `min:"-1" help:"pixels inside the box; -1 is the theme's in a panel, and elsewhere none"`
	Align   Alignment `help:"left and right: start, center, end or stretch"`
	Justify Alignment `help:"along the column: start, center, end, or stretch to spread the children out"`
}

// System returns the state in which a Column starts.
func (c Column) System() ColumnSystem { return ColumnSystem{Column: c} }

// ColumnSystem holds a [Column]'s live values.
type ColumnSystem struct {
	widget[Column]
	Column
}

func (s *ColumnSystem) configure(n *node) {
	n.setFlow(layout.Flow{Gap: s.Gap, Across: layout.Align(s.Align), Along: layout.Align(s.Justify)}, s.Padding)
}

// Grid places its entity's children in cells of one width, row by row.
type Grid struct {
	Columns   int     `min:"0" help:"0 is as many as fit"`
	CellWidth float64 `min:"0" help:"the least width of a cell; 0 is the widest child's"`
	Gap       float64 `min:"0" help:"pixels between cells"`
	Padding   float64 `min:"-1" help:"pixels inside the box; -1 is the theme's in a panel, and elsewhere none"`
}

// System returns the state in which a Grid starts.
func (g Grid) System() GridSystem { return GridSystem{Grid: g} }

// GridSystem holds a [Grid]'s live values.
type GridSystem struct {
	widget[Grid]
	Grid
}

func (s *GridSystem) configure(n *node) {
	n.setFlow(layout.Flow{Kind: layout.Grid, Gap: s.Gap, Columns: s.Columns, CellWidth: s.CellWidth}, s.Padding)
}

func (n *node) setFlow(flow layout.Flow, padding float64) {
	n.Flow, n.hasFlow = flow, true
	n.Padding, n.hasPadding = max(padding, 0), padding >= 0
}

// Alignment places the children of a [Row] or [Column] on one axis.
type Alignment uint8

// The alignments. The start is the left or the top.
const (
	AlignStretch = Alignment(layout.Stretch)
	AlignStart   = Alignment(layout.Start)
	AlignCenter  = Alignment(layout.Center)
	AlignEnd     = Alignment(layout.End)
)

const alignmentNames enumNames = "stretch start center end"

// String returns the name that files use.
func (a Alignment) String() string { return alignmentNames.name(uint8(a)) }

// MarshalText returns the name that files use.
func (a Alignment) MarshalText() ([]byte, error) { return alignmentNames.marshal(uint8(a)) }

// UnmarshalText reads a name, whatever its case.
func (a *Alignment) UnmarshalText(text []byte) error {
	return alignmentNames.unmarshal((*uint8)(a), text, "an alignment")
}
