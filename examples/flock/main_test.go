package main

import (
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestSameFlightOnOneCoreAndMany(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var hashes []string
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		g := apptest.Start(t, config())
		before := g.Hash()
		g.Step(4)
		if n := len(slices.Collect(ect.All[*BoidSystem](g.World()))); n != 10000 || g.Hash() == before {
			t.Fatalf("%d boids run, and the hash went from %s to %s", n, before, g.Hash())
		}
		hashes = append(hashes, g.Hash())
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes differ: %v", hashes)
	}
}

func TestBoidsFallInWithTheirNeighbours(t *testing.T) {
	small := config()
	small.Size, small.Scene = pixel.V(300, 300), "small.toml"
	boid, _ := files.ReadFile("boid.toml")
	picture, _ := files.ReadFile("boid.png")
	small.Files = fstest.MapFS{
		"small.toml": {Data: []byte(`entity = [{path = "Flock", Flock = {boid = "boid.toml", count = 300}}]`)},
		"boid.toml":  {Data: boid}, "boid.png": {Data: picture},
	}
	g := apptest.Start(t, small)
	flock := apptest.System[*FlockSystem](g, "Flock")
	// agreement is 0 for random headings, and 1 when all that are near each other fly the same way.
	agreement := func() float64 {
		var sum, pairs float64
		for body := range ect.All[*builtin.TransformSystem](g.World()) {
			for other := range flock.grid.around(body.Position) {
				if other.position != body.Position {
					sum, pairs = sum+other.heading.Dot(body.Forward()), pairs+1
				}
			}
		}
		return sum / pairs
	}
	before := agreement()
	g.Step(180)
	if !(before < 0.2 && agreement() > 0.6) {
		t.Errorf("their agreement went from %.2f to %.2f", before, agreement())
	}
}
