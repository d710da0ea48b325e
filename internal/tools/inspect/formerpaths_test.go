package inspect_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/engine"
)

func TestAPathThatWasNeverSavedIsNotKept(t *testing.T) {
	f := newFarm(t)
	farm := f.find("Farm")
	e, err := f.Create(farm.ID(), f.DefaultPlace(farm), "", nil)
	must(t, err)
	must(t, f.Rename(e.ID(), f.DefaultPlace(e), "Well"))
	must(t, f.MoveAll([]engine.Entity{e}, f.DefaultPlace, f.World.Root(), engine.Entity{}))
	f.changed("main.toml", "[[override]]", "[[entity]]\npath = \"Well\"\nTransform = {}\n\n[[override]]")
	must(t, f.Undo())
	same(t, "the entity after an undo", e.Path(), "/Farm/Well")
	must(t, f.Redo())
	same(t, "the entity after a redo", e.Path(), "/Well")

	f.save()
	must(t, f.Rename(e.ID(), f.DefaultPlace(e), "Spring"))
	f.changed("main.toml", "[[override]]", "[[entity]]\npath = \"Spring\"\nTransform = {}\nwas = [\"Well\"]\n\n[[override]]")
}

func TestAnUnsavedPathIsKeptForAnotherFileThatNamesIt(t *testing.T) {
	f := newFarm(t)
	dog := f.find("Farm/Dog")
	e, err := f.Create(dog.ID(), f.Places(dog)[1], "", nil)
	must(t, err)
	must(t, f.SetGroups(e.ID(), f.Places(e)[0], []string{"tails"}))
	must(t, f.keepsTies(func() error { return f.Rename(e.ID(), f.Places(e)[1], "Tail") }))
	same(t, "the groups from the scene's override", strings.Join(e.Groups(), " "), "tails")
}

func TestEntitiesOfASavedSceneKeepTheirPathsInANewPrefab(t *testing.T) {
	f := newFarm(t)
	_, err := f.SaveAsPrefab(f.ids("Farm/Pen"), f.DefaultPlace, "pen")
	must(t, err)
	cock := f.find("Farm/Pen/Cock")
	must(t, f.Rename(cock.ID(), f.Places(cock)[1], "Rooster"))
	if !strings.Contains(f.text("pen.toml"), `was = ["Cock"]`) {
		t.Errorf("saved games cannot find the entity in\n%s", f.text("pen.toml"))
	}
}

func TestAFileThatWasNeverSavedHasNoFormerPath(t *testing.T) {
	f := newFarm(t).editing()
	must(t, f.game.New("cave", true))
	text := f.text("cave.toml")
	f.rename("cave.toml", "levels/grotto")
	f.holds("levels/grotto.toml", text)
	f.trailIs("[main.toml levels/grotto.toml] levels/grotto.toml")
	must(t, f.Undo())
	f.trailIs("[main.toml cave.toml] cave.toml")
}

func TestASavedPathLeadsToTheEntityThatHadItLast(t *testing.T) {
	f := newFarm(t)
	for _, name := range []string{"First", "Second", "Unsaved"} {
		e, err := f.Create(f.World.Root().ID(), f.DefaultPlace(f.World.Root()), "", nil)
		must(t, err)
		if name != "Unsaved" {
			f.save()
		}
		must(t, f.Rename(e.ID(), f.DefaultPlace(e), name))
		if name != "Unsaved" {
			same(t, "the renamed entity", e.Path(), "/"+name)
		}
	}
	if text := f.text("main.toml"); strings.Count(text, "was = ") != 1 || !strings.Contains(text, "\"Second\"\nTransform = {}\nwas = [\"Entity\"]") {
		t.Errorf("the scene is\n%s", text)
	}
}
