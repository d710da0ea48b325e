package inspect_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/internal/scene"
)

func (f *farm) rename(from, to string) (notes string) {
	f.t.Helper()
	_, list, err := f.RenameFile(from, to)
	must(f.t, err)
	f.World.Step()
	return strings.Join(list, "\n")
}

func TestMovingAPrefabMendsItAndAllThatNameIt(t *testing.T) {
	f := newFarm(t)
	write(t, f.Dir, "main.go", "package main\n\n//go:embed *.toml all:prefabs\nvar pup = \"prefabs/pup.toml\"\n")
	write(t, f.Dir, "draft.toml", "[[entity]\nprefab = 'prefabs/pup.toml'\n")
	first, shown := onDisk(t, f.Dir), f.shows()
	same(t, "the notes", f.rename("prefabs/pup.toml", "young/puppy"), `draft.toml mentions prefabs/pup.toml, and was not mended since it has a fault
main.go:4 names prefabs/pup.toml; Go source is not mended
the //go:embed line of main.go does not cover young/puppy.toml, so a built game will lack it`)
	f.changed("main.toml", "prefabs/pup", "young/puppy", "prefabs/pup", "young/puppy")
	f.changed("items/egg.toml", "prefabs/pup", "young/puppy")
	f.changed("maps/field.tmx", "prefabs/pup", "young/puppy")
	f.holds("young/puppy.toml", "was = [\"/prefabs/pup.toml\"]\n\n"+strings.Replace(first["prefabs/pup.toml"], "dog", "../prefabs/dog", 1))
	same(t, "the world", f.shows(), strings.ReplaceAll(shown, "prefabs/pup", "young/puppy"))

	f.rename("young/puppy.toml", "prefabs/pup.toml")
	same(t, "moved back", f.text("prefabs/pup.toml"), first["prefabs/pup.toml"])
	must(t, f.Undo())
	_, err := f.Save()
	must(t, err)
	must(t, f.Undo())
	_, err = f.Save()
	must(t, err)
	sameFiles(t, "after the undo", onDisk(t, f.Dir), first)
}

func TestRenamingImagesDataFoldersAndTheOpenScene(t *testing.T) {
	f := newFarm(t)
	f.rename("art/dot.png", "art/R&D ü")
	f.changed("maps/soil.tsx", "dot.png", "R&amp;D ü.png")
	f.changed("prefabs/dog.toml", "dot.png", "R&D ü.png")
	f.rename("items/egg.toml", "items/eggs/")
	f.changed("items/golden.toml", "egg.toml", "eggs/egg.toml")
	f.rename("maps", "world/maps")
	f.rename("main.toml", "levels/farm")
	same(t, "the open scene", f.Scene, "levels/farm.toml")
	_, err := f.Save()
	must(t, err)
	same(t, "the saved files load to", openFarm(t, f.Dir, f.Scene).shows(), f.shows())
	if _, err := os.Stat(filepath.Join(f.Dir, "maps")); err == nil {
		t.Error("the emptied folder is still there")
	}
	must(t, f.Undo())
	same(t, "the open scene", f.Scene, "main.toml")
}

func TestATypedNameStaysInTheProjectAndOverwritesNothing(t *testing.T) {
	f := newFarm(t).editing()
	outside := t.TempDir()
	cases := map[string]string{
		"":                       "names no file",
		"../dog":                 "leaves the project",
		`a\..\..\dog`:            "leaves the project",
		"C:/dog":                 "names a drive",
		"a\nb":                   "control character",
		".unsaved/dog":           "hidden",
		"a\"b":                   "not a name that every system can store",
		"nul":                    "not a name that every system can store",
		"PREFABS/Pup":            "there is such a file, prefabs/pup.toml",
		"main.toml/dog":          "there is main.toml already",
		"Prefabs/cat":            "there is a folder prefabs",
		"lang/de":                "as a language",
		strings.Repeat("犬", 80):  "choose a shorter one",
		"empty":                  "there is such a file or folder",
		strings.Repeat("x", 300): "choose a shorter one",
	}
	must(t, os.Mkdir(filepath.Join(f.Dir, "empty.toml"), 0o777))
	if os.Symlink(outside, filepath.Join(f.Dir, "link")) == nil {
		cases["link/dog"] = "link"
	}
	for typed, want := range cases {
		_, _, err := f.RenameFile("prefabs/dog.toml", typed)
		refused(t, err, want)
		_, err = f.SaveAsPrefab(f.ids("Farm/Pen"), f.DefaultPlace, typed)
		refused(t, err, want)
		_, err = f.MakeVariant("prefabs/dog.toml", typed)
		refused(t, err, want)
		refused(t, f.game.New(typed, false), want)
	}
	same(t, "unsaved", fmt.Sprint(f.Unsaved()), "[]")
}

func TestARenameThatWouldBreakAFileIsRefused(t *testing.T) {
	f := newFarm(t)
	write(t, f.Dir, "maps/all.world", `{"type": "world", "patterns": [{"regexp": "f(\\d)_(\\d)\\.tmx", "multiplierX": 1, "multiplierY": 1}]}`)
	write(t, f.Dir, "maps/f0_0.tmx", f.text("maps/field.tmx"))
	write(t, f.Dir, "levels/world.toml", "[[entity]]\npath = 'A'\nTransform = {}\nTilemap = { map = '../maps/all.world', level = 'f0_0' }\n")
	_, _, err := f.RenameFile("maps/f0_0.tmx", "maps/first")
	refused(t, err, "not all that names it can be mended:\nlevels/world.toml:4:")
}

func TestARenamedFolderIsNotedInGo(t *testing.T) {
	f := newFarm(t)
	write(t, f.Dir, "main.go", "package main\n\n//go:embed *.toml world\nvar all = list(\"items\") // of items\nvar b = \"old-items/a\" // items\n")
	same(t, "the notes", f.rename("items", "world/_items"), `main.go:4 names items; Go source is not mended
the //go:embed line of main.go does not cover world/_items/egg.toml, so a built game will lack it`)
}

func TestAProjectTooLargeToSearchRefusesARename(t *testing.T) {
	f := newFarm(t)
	files := fstest.MapFS{"main.toml": {}}
	for i := range 20_000 {
		files[fmt.Sprint("z", i)] = &fstest.MapFile{}
	}
	f.Files = files
	_, _, err := f.RenameFile("main.toml", "first")
	refused(t, err, "too many to find all that name it")
}

func TestAScenesFormerPathCanHoldData(t *testing.T) {
	f := newFarm(t)
	f.rename("prefabs/pup.toml", "prefabs/puppy")
	f.rename("items/egg.toml", "prefabs/pup")
}

func TestRenamingAPrefabKeepsTheNameThatASpawnWasGiven(t *testing.T) {
	f := newFarm(t)
	_, err := scene.Of(f.World).Load(f.find("Farm"), "prefabs/pup.toml")
	must(t, err)
	f.rename("prefabs/pup.toml", "prefabs/puppy")
	f.find("Farm/puppy")
	f.find("Field/Stray")
	must(t, f.Undo()) // The map's file is as it was loaded, so it spawns nothing anew.
	f.find("Field/Stray")
}

func TestANewFileAtAFormerPathTakesWhatNamesThat(t *testing.T) {
	f := newFarm(t)
	copied, err := f.Copy(f.ids("Farm/Pup"), f.DefaultPlace)
	must(t, err)
	f.rename("prefabs/pup.toml", "prefabs/puppy")
	_, _, err = f.Paste(copied, f.find("Field").ID(), f.DefaultPlace(f.find("Field")))
	must(t, err)
	_, err = f.MakeVariant("prefabs/dog.toml", "prefabs/pup")
	refused(t, err, `the alias "nose" is given to both`)
}

func TestAFileThatHasChangedOnDiskIsNotRenamed(t *testing.T) {
	f := newFarm(t)
	f.rename("art/dot.png", "art/spot")
	f.save()
	write(t, f.Dir, "art/spot.png", "the artist's new picture")
	_, _, err := f.RenameFile("art", "pictures")
	refused(t, err, "cannot rename art: art/spot.png has changed on disk since the game read it")
}
