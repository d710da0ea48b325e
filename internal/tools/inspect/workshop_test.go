package inspect_test

import (
	"fmt"
	"testing"
)

func (f *farm) trailIs(want string) {
	f.t.Helper()
	same(f.t, "the trail and the open file", fmt.Sprint(f.game.Workshop.Trail(), " ", f.Scene), want)
}

func TestUndoingTheOpenFileGoesBack(t *testing.T) {
	f := newFarm(t).editing()
	_, err := f.SaveAsPrefab(f.ids("Farm/Pen"), f.DefaultPlace, "pen")
	must(t, err)
	must(t, f.game.Open("pen.toml"))
	must(t, f.game.New("cave", false))
	f.trailIs("[main.toml pen.toml cave.toml] cave.toml")
	must(t, f.Undo())
	f.trailIs("[main.toml pen.toml] pen.toml")
	must(t, f.Undo())
	f.trailIs("[main.toml] main.toml")
	same(t, "unsaved", fmt.Sprint(f.Unsaved()), "[]")
}

func TestTheEditorFollowsRenamedFiles(t *testing.T) {
	f := newFarm(t).editing()
	must(t, f.game.Open("prefabs/dog.toml"))
	f.rename("main.toml", "farm")
	f.rename("prefabs", "animals")
	must(t, f.game.PlayMain())
	same(t, "the file that is played", f.Scene, "farm.toml")
	must(t, f.game.Stop())
	f.trailIs("[farm.toml animals/dog.toml] animals/dog.toml")
	f.save()

	f = openFarm(t, f.Dir, "main.toml").editing() // as the game's Go still has it
	f.trailIs("[farm.toml] farm.toml")
	_, err := f.Create(f.World.Root().ID(), f.DefaultPlace(f.World.Root()), "", nil)
	must(t, err)
}

func TestAnEmptySceneCanBeOpenedAfterARename(t *testing.T) {
	f := newFarm(t)
	write(t, f.Dir, "levels/barn.toml", "")
	f.rename("levels/barn.toml", "shed")
	same(t, "what can be opened", fmt.Sprint(f.Openable()), "[main.toml prefabs/dog.toml prefabs/pup.toml shed.toml]")
}
