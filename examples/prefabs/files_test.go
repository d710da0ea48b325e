package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func copyProject(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, files))
	return dir
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	return string(data)
}

// await plays until something has happened. The limit only keeps a broken test from hanging.
func await(t *testing.T, g *apptest.Game, happened func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		g.Step(1)
		if time.Now().After(limit) {
			t.Fatal("waited in vain")
		}
	}
}

func keepPlanter(east ect.Entity, dir string) error {
	if left, ok := east.Find("Left"); ok {
		left.Destroy()
	}
	return prefab.Save(east, dir, "prefabs/gold_planter.toml")
}

func TestAnInstanceIsSavedAsAVariant(t *testing.T) {
	dir, g := copyProject(t), apptest.Start(t, config())
	g.Step(30) // What has grown and swayed is state, and is not written.
	must(t, keepPlanter(g.Entity("Garden/East"), dir))
	const want = `
format = 1

[root]
prefab = "planter.toml"
Transform.position = [820, 0]

[[override]]
path = "Left"
delete = true

[[override]]
path = "Middle/Head"
Petals.color = "#ffc145"
`
	if got := read(t, filepath.Join(dir, "prefabs", "gold_planter.toml")); got != want[1:] {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}

func editGarden(w *ect.World, dir string) error {
	doc, err := prefab.Open(dir, "main.toml")
	if err != nil {
		return err
	}
	doc.Bind(w) // From here on, an edit that would break the file is refused.
	if err := doc.Set("Garden/Poppy", "Transform.position", pixel.V(250, 0)); err != nil {
		return err
	}
	if err := doc.Set("Garden/East/Middle/Head", "Petals.color", "orchid"); err != nil {
		return err
	}
	return doc.Save()
}

func TestADocumentChangesOneLineForEachValue(t *testing.T) {
	dir := copyProject(t)
	file := filepath.Join(dir, "main.toml")
	want := strings.NewReplacer("[220, 0]", "[250, 0]", `Petals.color = "#ffc145"`, `Petals.color = "orchid"`).Replace(read(t, file))
	must(t, editGarden(apptest.Start(t, config()).World(), dir))
	if got := read(t, file); got != want || !strings.Contains(got, "orchid") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
