package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
)

const open = '.'

// Cave fills itself with tiles, which are its children.
type Cave struct {
	Rows   []string        `help:"a character for each cell, from the surface down; a dot is open"`
	Legend map[string]Tile `help:"the tile that each other character stands for"`
}

// Validate refuses a ragged map, and a character that the legend lacks.
func (c Cave) Validate() error {
	if len(c.Rows) == 0 {
		return errors.New("it has no rows")
	}
	for y, row := range c.Rows {
		if got, want := len([]rune(row)), len([]rune(c.Rows[0])); got != want {
			return fmt.Errorf("row %d has %d cells, and row 0 has %d", y, got, want)
		}
		for _, r := range strings.ReplaceAll(row, string(open), "") {
			if _, ok := c.Legend[string(r)]; !ok {
				return fmt.Errorf("row %d has %q; add it to the legend", y, r)
			}
		}
	}
	return nil
}

func (Cave) System() CaveSystem { return CaveSystem{} }

type CaveSystem struct {
	ect.System[Cave]
	Size   Cell
	Gems   actions.Value[int] // still buried
	Broken actions.Action[Break]
}

// Break tells views of a tile that has been destroyed.
type Break struct {
	Tile
	Cell Cell
	How  Destruction
}

func (s *CaveSystem) OnInit() {
	cave := s.Component()
	for y, row := range cave.Rows {
		for x, r := range []rune(row) {
			s.Size = (Cell{x + 1, y + 1})
			if r != open {
				s.bury(Cell{x, y}, cave.Legend[string(r)])
			}
		}
	}
}

func (s *CaveSystem) bury(at Cell, tile Tile) {
	e := s.Entity().NewChild(at.String())
	if err := ect.Add(e, func(t *Tile) { *t = tile }); err != nil {
		panic(err)
	}
	placed, _ := ect.Lookup[*TileSystem](e)
	placed.Cell = at
	if tile.Loot == Gem {
		s.Gems.Set(s.Gems.Get() + 1)
	}
}

// At returns the tile in a cell.
func (s *CaveSystem) At(c Cell) (*TileSystem, bool) {
	e, _ := s.Entity().Find(c.String())
	return ect.Lookup[*TileSystem](e)
}

// IsOpen reports whether a miner can stand in a cell.
func (s *CaveSystem) IsOpen(c Cell) bool {
	_, filled := s.At(c)
	return !filled && c.X >= 0 && c.X < s.Size.X && c.Y >= 0 && c.Y < s.Size.Y
}

// IsExposed reports whether a cell has an open neighbour.
func (s *CaveSystem) IsExposed(c Cell) bool {
	return s.IsOpen(c.add(west)) || s.IsOpen(c.add(east)) || s.IsOpen(c.add(north)) || s.IsOpen(c.add(south))
}
