package maps_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/maps"
)

func grids() []maps.Grid {
	all := []maps.Grid{{Size: pixel.V(16, 12), Leftward: true, Upward: true}, {Orientation: maps.Isometric, Size: pixel.V(64, 32), Left: 96}}
	for i := range 4 {
		all = append(all,
			maps.Grid{Orientation: maps.Staggered, Size: pixel.V(32, 32), Pitch: 16, StaggerX: i&1 != 0, Even: i&2 != 0},
			maps.Grid{Orientation: maps.Hexagonal, Size: pixel.V(28, 24), Pitch: 17, StaggerX: i&1 != 0, Even: i&2 != 0})
	}
	return all
}

func TestRangesOfCellsAgreeWithEachCell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, g := range grids() {
		for range 50 {
			cells := image.Rect(0, 0, 1+random.IntN(5), 1+random.IntN(5)).Add(image.Pt(random.IntN(9)-6, random.IntN(9)-6))
			box := pixel.R(0, 0, 60*random.Float64(), 60*random.Float64()).Moved(pixel.V(200*random.Float64()-100, 200*random.Float64()-100))
			near, bounds, seen, lowest := g.CellsNear(box, pixel.Rect{Max: g.Size}), geom.Nowhere(), map[image.Point]bool{}, math.Inf(-1)
			for i := range g.Runs(cells) {
				run := g.Run(cells, i)
				for j := range run.Count {
					cell := run.First.Add(run.Step.Mul(j))
					own := pixel.Rect{Max: g.Size}.Moved(g.Corner(cell))
					if seen[cell] || !cell.In(cells) || g.CellAt(g.Centre(cell)) != cell || geom.Meet(&own, &box) && !cell.In(near) || g.Slanted() && own.Min.Y < lowest {
						t.Fatalf("%+v: %v of %v is drawn twice or out of turn, is not at its middle, or is not near %v", g, cell, cells, box)
					}
					seen[cell], bounds, lowest = true, geom.Union(bounds, own), own.Min.Y
				}
			}
			if len(seen) != cells.Dx()*cells.Dy() || bounds != g.Bounds(cells) {
				t.Fatalf("%+v: %v has %d cells in %v, and Bounds gives %v", g, cells, len(seen), bounds, g.Bounds(cells))
			}
		}
	}
}

func TestNeighboursAreThoseOfAnIsometricGrid(t *testing.T) {
	for _, g := range grids()[1:] {
		for i := range 16 * 9 {
			cell, step := image.Pt(i%4-2, i/4%4-2), image.Pt(i/16%3-1, i/48-1)
			want := pixel.V(float64(step.X-step.Y), float64(step.X+step.Y)).ScaledXY(g.Stride())
			if got := g.Corner(cell).To(g.Corner(g.Neighbour(cell, step))); got != want {
				t.Fatalf("%+v: the step %v from %v leads %v, want %v", g, step, cell, got, want)
			}
		}
	}
}

func TestLayingOutKeepsEachTileInItsPlace(t *testing.T) {
	for _, g := range grids() {
		var levels []maps.Placed
		for i, at := range []pixel.Vec{{}, {X: 131, Y: -77}, {X: -96, Y: 48}} {
			g.Left *= float64(i + 1)
			m := maps.OfTiles(&maps.Tiles{}, g).Blank(image.Pt(3, 3), []string{"Ground"})
			levels = append(levels, maps.Placed{Name: strconv.Itoa(i), Map: m, At: at})
		}
		world := maps.LayOut(levels)
		for i, l := range world.Layers {
			for _, cell := range []image.Point{{}, {1, 1}, {2, 1}} {
				if got, want := world.Grid.Corner(l.Cells.Min.Add(cell)).Add(l.Offset), levels[i].Map.Grid.Corner(cell).Add(levels[i].At); got != want || !l.Cells.In(world.Cells) {
					t.Errorf("%+v: %v of level %d is at %v, want %v", g, cell, i, got, want)
				}
			}
		}
	}
}
