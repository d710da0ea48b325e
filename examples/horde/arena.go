package main

import (
	"errors"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Arena paints a new churchyard on the Tilemap beside it: a hedge round square plots, with paths between them.
// Each plot is a pond, a thicket, a field of graves or a meadow.
type Arena struct {
	Graves []builtin.Tile `help:"the tiles that stand in rows"`
	Litter []builtin.Tile `help:"the tiles that lie about in meadows"`
	Stump  builtin.Tile   `help:"the litter that a tree stands on"`
	Tree   prefab.Ref     `help:"stands on each stump, and in thickets"`
	Torch  prefab.Ref     `help:"stands among graves, and where paths cross"`
}

// Lengths in cells.
const (
	rim  = 8  // from the map's edge to the first plot
	plot = 16 // the side of a plot
)

func (a Arena) Validate() error {
	if len(a.Graves) == 0 || len(a.Litter) == 0 {
		return errors.New("graves and litter each need at least one tile")
	}
	return nil
}

func (Arena) System() ArenaSystem { return ArenaSystem{} }

type ArenaSystem struct {
	ect.System[Arena]
	Map validation.Sibling[*builtin.TilemapSystem]
}

// OnInit is not called for a restored game, whose map is in the save.
func (s *ArenaSystem) OnInit() {
	m := s.Map.Get()
	first, end := m.Cells()
	err := errors.Join(
		m.FillTerrain("Ground", first, end, "hedge"),
		m.FillTerrain("Ground", builtin.Cell{X: rim - 1, Y: rim - 1}, builtin.Cell{X: end.X - rim + 1, Y: end.Y - rim + 1}, "grass"),
		m.Paint("Ground", "dirt", s.paths(end)...),
	)
	for y := rim + plot/2; y < end.Y-rim; y += plot {
		for x := rim + plot/2; x < end.X-rim; x += plot {
			err = errors.Join(err, s.fillPlot(builtin.Cell{X: x, Y: y}), s.place(s.Component().Torch, builtin.Cell{X: x - plot/2 + 3, Y: y - plot/2 + 3}))
		}
	}
	if err != nil {
		ect.Fail(s, err)
	}
}

// IsOpen reports whether a monster can be put at a point.
func (s *ArenaSystem) IsOpen(at pixel.Vec) bool {
	m := s.Map.Get()
	return m.WorldBounds().Contains(at) && !m.SolidAt(m.CellAt(at))
}

// paths returns winding lines between the plots, and a clearing in the middle.
func (s *ArenaSystem) paths(end builtin.Cell) []builtin.Cell {
	cells := s.blob(builtin.Cell{X: end.X / 2, Y: end.Y / 2}, 3)
	for line := rim + plot; line < min(end.X, end.Y)-rim; line += plot {
		phase := 2 * math.Pi * s.Rand().Float64()
		for along := rim + 2; along < min(end.X, end.Y)-rim-2; along++ {
			across := line + int(math.Round(1.2*math.Sin(float64(along)/4+phase)))
			cells = append(cells, builtin.Cell{X: along, Y: across}, builtin.Cell{X: across, Y: along})
		}
	}
	return cells
}

func (s *ArenaSystem) fillPlot(centre builtin.Cell) (err error) {
	m, random := s.Map.Get(), s.Rand()
	put := func(dx, dy int, tiles []builtin.Tile) {
		cell, tile := builtin.Cell{X: centre.X + dx, Y: centre.Y + dy}, tiles[random.IntN(len(tiles))]
		err = errors.Join(err, m.SetTile("Props", cell, tile))
		if tile == s.Component().Stump {
			err = errors.Join(err, s.place(s.Component().Tree, cell))
		}
	}
	switch random.IntN(4) {
	case 0:
		return m.Paint("Ground", "water", s.blob(centre, 2+1.4*random.Float64())...)
	case 1:
		return errors.Join(m.Paint("Ground", "hedge", s.blob(centre, 1.5+1.5*random.Float64())...), s.place(s.Component().Tree, centre))
	case 2:
		for i := range 9 {
			put(3*(i%3-1), 3*(i/3-1), s.Component().Graves)
		}
		err = errors.Join(err, s.place(s.Component().Torch, builtin.Cell{X: centre.X + 1, Y: centre.Y - 1}))
	default:
		for range 3 {
			put(random.IntN(9)-4, random.IntN(9)-4, s.Component().Litter)
		}
	}
	return err
}

// place stands a prefab in a cell, and shows one of four frames by where that is.
func (s *ArenaSystem) place(what prefab.Ref, cell builtin.Cell) error {
	at := s.Map.Get().CellCenter(cell)
	_, err := what.Spawn(s.Entity(), builtin.At(at), prefab.With(func(p *builtin.Sprite) { p.Frame = (cell.X + cell.Y/3) % 4 }))
	return err
}

// blob returns the cells of a disc whose edge swells and shrinks by a quarter.
func (s *ArenaSystem) blob(centre builtin.Cell, radius float64) (cells []builtin.Cell) {
	phase, lobes := 2*math.Pi*s.Rand().Float64(), float64(2+s.Rand().IntN(2))
	for dy := -plot / 2; dy < plot/2; dy++ {
		for dx := -plot / 2; dx < plot/2; dx++ {
			if v := pixel.V(float64(dx), float64(dy)); v.Len() < radius*(1+0.25*math.Sin(lobes*v.Angle()+phase)) {
				cells = append(cells, builtin.Cell{X: centre.X + dx, Y: centre.Y + dy})
			}
		}
	}
	return cells
}
