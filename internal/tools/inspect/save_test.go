package inspect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/tools/inspect"
)

func TestAnInterruptedSaveStopsAtAFileThatHasChanged(t *testing.T) {
	f := newFarm(t)
	f.rename("art/dot.png", "art/spot")
	f.BeginSave()
	write(t, f.Dir, "main.toml", f.text("levels/barn.toml"))
	saved, err := inspect.FinishSave(f.Dir)
	refused(t, err, "cannot finish the save of main.toml: it has changed since; your version is in .unsaved/main.toml.")
	same(t, "saved", fmt.Sprint(saved), "[art/spot.png items/egg.toml]")
	if files := onDisk(t, f.Dir); files["art/dot.png"] == "" || files["main.toml"] != files["levels/barn.toml"] {
		t.Error("the old image has gone, or the changed scene has been overwritten")
	}
}

func TestFilesThatWereEditedTogetherAreSavedTogether(t *testing.T) {
	f := newFarm(t).editing()
	must(t, f.ApplyOverrides(f.ids("Farm/Dog"), f.DefaultPlace))
	must(t, f.game.Open("levels/barn.toml"))
	must(t, f.Rename(f.find("Barn").ID(), f.DefaultPlace(f.find("Barn")), "Shed"))
	first := onDisk(t, f.Dir)
	write(t, f.Dir, "prefabs/dog.toml", first["prefabs/dog.toml"]+"# theirs\n")
	saved, err := f.Save()
	refused(t, err, "main.toml waits for that")
	same(t, "saved", fmt.Sprint(saved), "[levels/barn.toml]")
	same(t, "the scene, whose overrides the prefab has not got", onDisk(t, f.Dir)["main.toml"], first["main.toml"])
}

func TestARemovalMakesRoomForANewFile(t *testing.T) {
	for _, c := range []struct{ from, to, order string }{
		{"art/dot.png", "art/Dot.png", "[art/Dot.png art/dot.png "}, // On some disks the two are one file.
		{"levels/barn.toml", "levels/barn.toml/barn.toml", "[levels/barn.toml/barn.toml levels/barn.toml]"},
	} {
		f := newFarm(t)
		first := onDisk(t, f.Dir)
		between, _, err := f.RenameFile(c.from, "between")
		must(t, err)
		f.save()
		f.rename(between, c.to)
		f.save()
		must(t, f.Undo())
		must(t, f.Undo())
		if order := fmt.Sprint(f.BeginSave()); !strings.HasPrefix(order, c.order) {
			t.Errorf("the order of the save is %s, want %s", order, c.order)
		}
		f.save()
		sameFiles(t, "after undoing both", onDisk(t, f.Dir), first)
	}
}

func TestTheEditsToAHiddenFileAreOfferedAgain(t *testing.T) {
	const name = "testdata/yard.toml"
	dir := t.TempDir()
	write(t, dir, name, "[[entity]]\npath = 'A'\n")
	f := openFarm(t, dir, name)
	must(t, f.Rename(f.find("A").ID(), f.DefaultPlace(f.find("A")), "B"))
	same(t, "left over", fmt.Sprint(openFarm(t, dir, name).Leftovers().Files()), "["+name+"]")
}
