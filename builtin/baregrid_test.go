package builtin_test

import (
	"math"
	"slices"

	"github.com/faiface/pixel"
)

// bareGrid is the crowd that a game would write for itself, and the baseline of the benchmarks: circles in flat arrays walk to
// the origin, are sorted into cells, and are pushed apart in four passes.
type bareGrid struct {
	x, y, sortedX, sortedY []float64
	cells, starts          []int32
}

func newBareGrid(spots []pixel.Vec) *bareGrid {
	n := len(spots)
	g := &bareGrid{sortedX: make([]float64, n), sortedY: make([]float64, n), cells: make([]int32, n)}
	for _, spot := range spots {
		g.x, g.y = append(g.x, spot.X), append(g.y, spot.Y)
	}
	return g
}

func (g *bareGrid) tick() {
	const side = 2 * crowdRadius
	extent := 0.0
	for i := range g.x {
		step := towardsOrigin(pixel.V(g.x[i], g.y[i]))
		g.x[i], g.y[i] = g.x[i]+step.X/60, g.y[i]+step.Y/60
		if far := math.Abs(g.x[i]) + math.Abs(g.y[i]); far > extent {
			extent = far
		}
	}
	half := int32(extent/side) + 2
	across := 2*half + 1
	g.starts = slices.Grow(g.starts[:0], int(across*across+1))[:across*across+1]
	clear(g.starts)
	for i := range g.x {
		g.cells[i] = int32(g.y[i]/side+float64(half))*across + int32(g.x[i]/side+float64(half))
		g.starts[g.cells[i]]++
	}
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	for i, cell := range g.cells {
		g.starts[cell]--
		g.sortedX[g.starts[cell]], g.sortedY[g.starts[cell]] = g.x[i], g.y[i]
	}
	g.x, g.y, g.sortedX, g.sortedY = g.sortedX, g.sortedY, g.x, g.y
	for range 4 {
		for cell := range across*(across-1) - 2 {
			for i := g.starts[cell]; i < g.starts[cell+1]; i++ {
				g.push(i, i+1, g.starts[cell+2])
				g.push(i, g.starts[cell+across-1], g.starts[cell+across+2])
			}
		}
	}
}

func (g *bareGrid) push(i, from, to int32) {
	const apart = 2 * crowdRadius
	x, y := g.x[i], g.y[i]
	for j := from; j < to; j++ {
		dx, dy := x-g.x[j], y-g.y[j]
		if square := dx*dx + dy*dy; square < apart*apart && square > 0 {
			distance := math.Sqrt(square)
			share := (apart - distance) / (2 * distance)
			x, y, g.x[j], g.y[j] = x+dx*share, y+dy*share, g.x[j]-dx*share, g.y[j]-dy*share
		}
	}
	g.x[i], g.y[i] = x, y
}

func (g *bareGrid) spots() (spots []pixel.Vec) {
	for i := range g.x {
		spots = append(spots, pixel.V(g.x[i], g.y[i]))
	}
	return spots
}

// spacing returns the least and the mean distance from a spot to the nearest other.
func spacing(spots []pixel.Vec) (least, mean float64) {
	spots = slices.SortedFunc(slices.Values(spots), func(a, b pixel.Vec) int { return int(math.Copysign(1, a.X-b.X)) })
	least = math.Inf(1)
	for i, a := range spots {
		nearest := math.Inf(1)
		for _, step := range []int{-1, 1} {
			for j := i + step; j >= 0 && j < len(spots) && math.Abs(spots[j].X-a.X) < nearest; j += step {
				nearest = min(nearest, a.To(spots[j]).Len())
			}
		}
		least, mean = min(least, nearest), mean+nearest/float64(len(spots))
	}
	return least, mean
}
