package builtin_test

import (
	"runtime"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestPathsNoticeAWallThatJoinsOrLeavesWhatTheyIgnore(t *testing.T) {
	g := startPhysics(t, physicsFiles("Goal 0 0", "Wall 50 0 Collider.size = [10, 100]", "Post 20 0 Collider.radius = 4"))
	wall := g.Entity("Wall")
	for i, parent := range []ect.Entity{g.Entity("Goal"), g.World().Root(), g.Entity("Goal")} {
		if err := wall.SetParent(parent); err != nil {
			t.Fatal(err)
		}
		points, _ := g.space.Path(pixel.ZV, pixel.V(100, 0), 2, builtin.Filter{Ignore: g.Entity("Goal")})
		if length := pathLength(points); length < 100 || length > 140 != (i == 1) {
			t.Errorf("with the wall at %s the path is %v long", wall, length)
		}
	}
}

func TestAPathFromVeryFarGivesUpInLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it searches until it gives up")
	}
	g := startPhysics(t, physicsFiles("Wall 50 0 Collider.size = [10, 100]"))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g.space.Path(pixel.V(4e6, 0), pixel.ZV, 2, anything)
	runtime.ReadMemStats(&after)
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 100 {
		t.Errorf("it allocated %d MiB", used)
	}
}
