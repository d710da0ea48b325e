package prefab_test

import (
	"slices"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/scenetest"
)

func shop(t *testing.T) *apptest.Game {
	return apptest.Start(t, scenetest.Config(scenetest.Files(
		"main.toml", "[[entity]]\npath = 'Shop'",
		"bat.toml", "[root]\nMover.Health.max = 1\nHealth = { max = 3, tags = ['small'] }",
		"boss.toml", "[root]\nprefab = 'bat.toml'\nHealth.max = 40",
		"nest.toml", "[root]\n[[entity]]\npath = 'Egg'\nHealth = {}")))
}

func TestComponentReadsAVariantWithoutSpawning(t *testing.T) {
	g := shop(t)
	before := g.Hash()
	for range 2 {
		health, err := prefab.Component[scenetest.Health](g.World(), prefab.NewRef("boss.toml"))
		if err != nil || health.Max != 40 || !slices.Equal(health.Tags, []string{"small"}) {
			t.Fatalf("got %+v, %v", health, err)
		}
		health.Tags[0] = "the caller's own"
	}
	if g.Hash() != before {
		t.Error("reading changed the world")
	}
}

func TestComponentReadsWhereItsRefCameFrom(t *testing.T) {
	w := shop(t).World()
	mod := scenetest.Files("door.toml", "[root]\nDoor.to = 'bat.toml'", "bat.toml", "[root]\nHealth.max = 7")
	e, err := prefab.Load(w.Root(), mod, "door.toml")
	if err != nil {
		t.Fatal(err)
	}
	door, _ := ect.Lookup[*scenetest.DoorSystem](e)
	if health, err := prefab.Component[scenetest.Health](w, door.Component().To); err != nil || health.Max != 7 {
		t.Errorf("got %+v, %v; want the mod's bat", health, err)
	}
}

func TestComponentSaysWhatIsMissing(t *testing.T) {
	w := shop(t).World()
	for ref, want := range map[prefab.Ref]string{
		{}:                         "the prefab.Ref names no file; set its key in the component's table, or make it with prefab.NewRef",
		prefab.NewRef("nest.toml"): "nest.toml: its root has no Health; add one to the prefab",
		prefab.NewRef("main.toml"): "main.toml: it is a scene, so it has no root to read; name a prefab",
	} {
		if _, err := prefab.Component[scenetest.Health](w, ref); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := prefab.Component[scenetest.Health](w, prefab.NewRef("gone.toml")); err == nil {
		t.Error("a missing file gave no error")
	}
}
