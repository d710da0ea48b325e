package main

import (
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ui"
)

func petals(g *apptest.Game, flower string) Petals {
	return apptest.System[*PetalsSystem](g, flower+"/Head").Component()
}

func flowers(g *apptest.Game) int { return len(slices.Collect(g.World().Group("flowers"))) }

func status(g *apptest.Game) string { return apptest.System[*ui.LabelSystem](g, "HUD/Status").Text }

func TestVariantsAndTheNestedOverride(t *testing.T) {
	g := apptest.Start(t, config())
	for flower, want := range map[string]Petals{
		"Garden/Daisy":       {12, 32, 11, 0xfff6eaff},
		"Garden/Poppy":       {5, 32, 30, 0xff5470ff},
		"Garden/MoonPoppy":   {5, 32, 30, 0x7cc7ffff},
		"Garden/West/Middle": {5, 32, 30, 0xff5470ff},
		"Garden/East/Middle": {5, 32, 30, 0xffc145ff},
	} {
		if got := petals(g, flower); got != want {
			t.Errorf("%s has %+v, want %+v", flower, got, want)
		}
	}
	if _, ok := g.World().Find("Garden/MoonPoppy/LeftLeaf"); ok {
		t.Error("the moon poppy has the leaf that it deletes")
	}

	g.Step(90)
	head := apptest.System[*builtin.TransformSystem](g, "Garden/East/Middle/Head").Matrix().Project(pixel.V(0, 20))
	if got := g.Picture().RGBAAt(int(head.X), 540-int(head.Y)); got != (color.RGBA{0xff, 0xc1, 0x45, 0xff}) {
		t.Errorf("the overridden petal is drawn in %v", got)
	}
}

func TestAFlowerGrowsUpToTheClick(t *testing.T) {
	g := apptest.Start(t, config())
	before, click := flowers(g), pixel.V(300, 300)
	g.ClickAt(click)
	g.Step(90)
	all := slices.Collect(g.Entity("Garden").Children())
	head := apptest.System[*builtin.TransformSystem](g, all[len(all)-1].Path()+"/Head").WorldPosition()
	if flowers(g) != before+1 || math.Abs(head.Y-click.Y) > 2 || math.Abs(head.X-click.X) > 20 {
		t.Errorf("there are %d flowers after %d, and the last one's head is at %v", flowers(g), before, head)
	}
}

func TestASavedGardenComesBackInAnotherRun(t *testing.T) {
	cfg := config()
	cfg.SaveDir = t.TempDir()
	g := apptest.Start(t, cfg)
	g.Click("HUD/Load")
	g.Step(1)
	if status(g) != "There is nothing to load yet" {
		t.Errorf("with no saved game, the status is %q", status(g))
	}
	g.ClickAt(pixel.V(300, 300))
	g.Step(20)
	g.Click("HUD/Save")
	g.Step(1)

	later := apptest.Start(t, cfg)
	later.Click("HUD/Load")
	later.Step(1)
	for _, game := range []*apptest.Game{g, later} {
		game.ClickAt(pixel.V(500, 250))
		game.Step(30)
		if flowers(game) != 11 || !strings.HasPrefix(status(game), "Saved ") {
			t.Errorf("there are %d flowers, and the status is %q", flowers(game), status(game))
		}
	}
	if later.Hash() != g.Hash() {
		t.Errorf("the loaded garden has gone another way:\n%s\nwant\n%s", later.Dump(), g.Dump())
	}
}

func TestASavedPrefabShowsInEveryInstance(t *testing.T) {
	dir := copyProject(t)
	g := apptest.Start(t, config(), "--watch", "--root", dir)
	g.Step(30)
	age := apptest.System[*PlantSystem](g, "Garden/Poppy").Age
	file := filepath.Join(dir, "prefabs", "poppy.toml")
	must(t, os.WriteFile(file, []byte(strings.Replace(read(t, file), `count = 5, width = 30, color = "#ff5470"`, `count = 7, color = "white"`, 1)), 0o666))
	await(t, g, func() bool { return petals(g, "Garden/Poppy").Count == 7 })
	for flower, want := range map[string]render.Color{"Garden/West/Middle": render.White, "Garden/East/Middle": 0xffc145ff, "Garden/MoonPoppy": 0x7cc7ffff} {
		if got := petals(g, flower); got.Count != 7 || got.Color != want {
			t.Errorf("%s has %+v, want 7 petals of %v", flower, got, want)
		}
	}
	if now := apptest.System[*PlantSystem](g, "Garden/Poppy").Age; now <= age {
		t.Errorf("the poppy's age went from %v to %v", age, now)
	}
}
