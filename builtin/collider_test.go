package builtin_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
)

func TestEachEnteredGetsOneExited(t *testing.T) {
	for name, c := range map[string]struct {
		part func(*physicsGame)
		want []string
	}{
		"moved":              {func(g *physicsGame) { g.transform("B").Position.X = 100 }, []string{"A-B", "B-A"}},
		"shrunk":             {func(g *physicsGame) { g.collider("B").Radius = 1 }, []string{"A-B", "B-A"}},
		"relayered":          {func(g *physicsGame) { g.collider("A").Mask = []string{"x"} }, []string{"A-B"}},
		"entity disabled":    {func(g *physicsGame) { g.Entity("B").SetEnabled(false) }, []string{"B-A", "A-B"}},
		"component disabled": {func(g *physicsGame) { g.collider("B").SetEnabled(false) }, []string{"B-A", "A-B"}},
		"destroyed":          {func(g *physicsGame) { g.Entity("B").Destroy() }, []string{"B-A", "A-B"}},
		"removed":            {func(g *physicsGame) { g.collider("B").Remove() }, []string{"B-A", "A-B"}},
		"unbound":            {func(g *physicsGame) { g.transform("B").Remove() }, []string{"B-A", "A-B"}},
		"restarted":          {func(g *physicsGame) { g.Entity("B").SetEnabled(false); g.Entity("B").SetEnabled(true) }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			g := startPhysics(t, physicsFiles("A 0 0 Collider.size = [10, 10]", "B 8 0 Collider = {radius = 5, trigger = true}", "Script 0 0 Script = {}"))
			g.watch("A", "B")
			g.wantTick("A+B", "B+A")
			g.wantTick()
			if a, b := g.collider("A"), g.Entity("B"); !a.Touching(b) || !slices.Equal(slices.Collect(a.Contacts()), []ect.Entity{b}) {
				t.Error("A does not list B")
			}
			g.script().update = func() { g.script().update = nil; c.part(g) }
			g.wantTick(c.want...)
			g.wantTick()
		})
	}
}

func TestWhoNoticesWhom(t *testing.T) {
	g := startPhysics(t, physicsFiles(
		`Hero 0 0 Collider = {size = [10, 10], layers = ["player"]}; "Collider#hurt" = {radius = 4, trigger = true, layers = ["player"]}`,
		`Coin 0 0 Collider = {radius = 2, trigger = true, mask = ["player"], layers = ["coin"]}`,
		`Wall 10 0 Collider = {size = [10, 10], mask = ["default"]}`,
		`Beside -10 0 Collider = {size = [10, 10], trigger = true}`,
		`Spark 0 4 Collider = {radius = 1, mask = ["player"]}; local = true`))
	g.watch("Hero", "Coin", "Wall", "Beside", "Spark")
	g.wantTick("Hero+Coin", "Coin+Hero", "Hero+Wall", "Spark+Hero")
}

func TestOneBulletHitsOneEnemy(t *testing.T) {
	g := startPhysics(t, physicsFiles("Bullet 0 0 Collider = {radius = 9, trigger = true}", "A -8 0 Collider.radius = 2", "B 8 0 Collider.radius = 2"))
	g.watch("Bullet", "A", "B")
	g.collider("Bullet").Entered.Subscribe(nil, func(ect.Entity) { g.Entity("Bullet").Destroy() })
	g.wantTick("Bullet+A", "A+Bullet", "Bullet-A")
	g.wantTick("A-Bullet")
}

func TestATriggerTracksACrowd(t *testing.T) {
	entities, entered := []string{"Zone 0 0 Collider = {radius = 500, trigger = true}"}, []string{}
	for i := range 40 {
		entities, entered = append(entities, fmt.Sprintf("E%d %d 0 Collider.radius = 1", i, 10*i)), append(entered, fmt.Sprint("Zone+E", i))
	}
	g := startPhysics(t, physicsFiles(append(entities, "Late 900 0 Collider.radius = 1")...))
	g.watch("Zone")
	g.wantTick(entered...)
	g.Entity("E30").Destroy()
	g.transform("E3").Position.Y, g.transform("Late").Position.X = 900, -9
	g.wantTick("Zone-E3", "Zone-E30", "Zone+Late")
	g.wantTick()
}

func TestContactsSurviveASnapshot(t *testing.T) {
	files := physicsFiles("A 0 0 Collider.radius = 5", "B 8 0 Collider.radius = 5", "C -8 0 Collider.radius = 5")
	saved := filepath.Join(t.TempDir(), "save")
	g := startPhysics(t, files, "--snapshot", saved)
	g.Step(2)
	g.Close()
	g = startPhysics(t, files, "--restore", saved)
	g.watch("A", "B")
	g.wantTick()
	g.Entity("B").SetEnabled(false)
	g.wantTick("B-A", "A-B")
}

func TestColliderShapes(t *testing.T) {
	g := startPhysics(t, physicsFiles(
		`Sprite 10 0 Collider = {}; Sprite = {image = "tiles.png", sheet.size = [16, 32], offset = [0, 16]}`,
		`Ball 0 0 Collider = {}; Shape.radius = 3`,
		`Arm 100 0 Transform.rotation = 90; Transform.scale = [-2, 1]`,
		`Arm/Hand 5 0 Collider = {size = [4, 2], offset = [1, 0]}`))
	for path, want := range map[string]pixel.Rect{"Sprite": pixel.R(2, 0, 18, 32), "Ball": pixel.R(-3, -3, 3, 3), "Arm/Hand": pixel.R(99, -16, 101, -8)} {
		if got := g.collider(path).WorldBounds(); got != want {
			t.Errorf("%s fills %v, want %v", path, got, want)
		}
	}
}

func TestColliderFaults(t *testing.T) {
	for keys, want := range map[string]string{
		"size = [-1, 1]":                 "size cannot be negative",
		"size = [1, 1], radius = 1":      "it has both a size and a radius; keep size for a box, or radius for a circle",
		"trigger = true, one_way = true": "a trigger stops nothing, so it cannot be one_way",
	} {
		_, err := apptest.TryStart(t, physicsConfig(physicsFiles("A 0 0 Collider = {"+keys+"}")))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "main.toml:4:") {
			t.Errorf("%s: got %v, want %q", keys, err, want)
		}
	}
}
