package builtin_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestSpawnerKeepsToItsLimitAndTotal(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Spawner = { prefab = "dot.toml", every = "400ms", count = 2, limit = 3, total = 4 }`+
		logicNote("Spawner.Spawned", "dot")+logicNote("Spawner.Cleared", "cleared"))
	g.Step(50)
	if apptest.System[*builtin.SpawnerSystem](g, "It").Living() != 3 {
		t.Error("three should be alive")
	}
	g.Step(200)
	trace.want(t, "24 dot, 24 dot, 48 dot, 96 dot, 157 cleared")
}

func TestSpawnerPlacesAndAimsInTheWorld(t *testing.T) {
	t.Parallel()
	g, _ := logicGame(t, `
		Transform = { position = [100, 50], rotation = 90 }
		Spawner = { prefab = "dot.toml", every = 0, count = 20, area = [10, 0], aim = true, into = "/Bin" }
		[[entity]]
		path = "Bin"
		Transform = { position = [-30, 4], rotation = 30 }`)
	g.Step(100)
	if err := apptest.System[*builtin.SpawnerSystem](g, "It").Spawn(); err != nil {
		t.Fatal(err)
	}
	var heights []float64
	for dot := range g.Entity("Bin").Children() {
		place, _ := ect.Lookup[*builtin.TransformSystem](dot)
		at := place.WorldPosition()
		if math.Abs(at.X-100) > 1e-9 || math.Abs(at.Y-50) > 5 || math.Abs(place.WorldRotation()-90) > 1e-9 {
			t.Errorf("%s is at %v, facing %v", dot, at, place.WorldRotation())
		}
		heights = append(heights, at.Y)
	}
	if len(heights) != 20 || slices.Max(heights)-slices.Min(heights) < 5 {
		t.Errorf("the batch is at the heights %v", heights)
	}
}

func TestSpawnerWithNoTransformLeavesThePrefabsPlace(t *testing.T) {
	t.Parallel()
	g, _ := logicGame(t, `Spawner.prefab = "dot.toml"`)
	g.Step(60)
	if apptest.System[*builtin.TransformSystem](g, "/dot").Position != pixel.V(7, 7) {
		t.Error("the instance was moved")
	}
}

func TestSpawnerSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	logicFault(t, "Spawner = {}", `it has nothing to spawn; write prefab = "FILE.toml"`)
	g, _ := logicGame(t, `Spawner = { prefab = "dot.toml", every = "100ms", into = "../Log" }`)
	g.Entity("Log").Destroy()
	g.Step(60)
	if strings.Count(g.Log(), `/It: Spawner has stopped: into: there is nothing at "../Log"`) != 1 {
		t.Errorf("the log is %q", g.Log())
	}
}
