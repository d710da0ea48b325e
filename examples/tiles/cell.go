package main

import (
	"fmt"
	"math"

	"github.com/faiface/pixel"
)

const (
	side    = 40  // of a cell, in pixels
	caveTop = 552 // the y of the top edge of row 0
)

// Cell is a place in the cave, or a step between two. Rows count down from 0, the surface.
type Cell struct{ X, Y int }

// The steps to the four neighbours.
var west, east, north, south = Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}, Cell{0, 1}

func cellAt(p pixel.Vec) Cell {
	return Cell{int(math.Floor(p.X / side)), int(math.Floor((caveTop - p.Y) / side))}
}

func (c Cell) add(step Cell) Cell { return Cell{c.X + step.X, c.Y + step.Y} }

func (c Cell) center() pixel.Vec {
	return pixel.V(float64(c.X*side+side/2), float64(caveTop-c.Y*side-side/2))
}

// String returns the name of the cell's tile.
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X, c.Y) }

// scatter returns a number from -1 to 1 that is always the same for a cell and an n. Drawing uses it in place of Rand.
func (c Cell) scatter(n int) float64 {
	h := uint32(c.X)*0x9e3779b1 + uint32(c.Y)*0x85ebca6b + uint32(n)*0xc2b2ae35
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64((h^h>>13)%2001)/1000 - 1
}
