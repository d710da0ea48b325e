package main

import (
	"iter"

	"github.com/faiface/pixel"
)

// bird is what a boid shows to the others.
type bird struct{ position, heading pixel.Vec }

// grid sorts birds into square cells. Those beyond its edge go into the nearest cell.
type grid struct {
	side          float64
	columns, rows int
	cells         [][]bird
}

func (g *grid) reset(size pixel.Vec, side float64) {
	g.side, g.columns, g.rows = side, int(size.X/side)+1, int(size.Y/side)+1
	if len(g.cells) != g.columns*g.rows {
		g.cells = make([][]bird, g.columns*g.rows)
	}
	for i := range g.cells {
		g.cells[i] = g.cells[i][:0]
	}
}

func (g *grid) add(b bird) {
	column, row := g.cellOf(b.position)
	cell := &g.cells[row*g.columns+column]
	*cell = append(*cell, b)
}

// around yields the birds of a point's cell and of the eight that touch it.
func (g *grid) around(p pixel.Vec) iter.Seq[bird] {
	return func(yield func(bird) bool) {
		column, row := g.cellOf(p)
		for y := max(row-1, 0); y <= min(row+1, g.rows-1); y++ {
			for x := max(column-1, 0); x <= min(column+1, g.columns-1); x++ {
				for _, b := range g.cells[y*g.columns+x] {
					if !yield(b) {
						return
					}
				}
			}
		}
	}
}

func (g *grid) cellOf(p pixel.Vec) (column, row int) {
	return max(0, min(int(p.X/g.side), g.columns-1)), max(0, min(int(p.Y/g.side), g.rows-1))
}
