package scene_test

import (
	"errors"
	"maps"
	"os"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/check"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/scene"
	. "github.com/trellis/trellis/internal/scene/scenetest" //nolint:revive // The components read as a game's own.
	"github.com/trellis/trellis/internal/tomldoc"
)

// FuzzLoad tries a scene and a prefab, among the other files of the format's fixture.
func FuzzLoad(f *testing.F) {
	fixture := fstest.MapFS{}
	for _, name := range []string{"main.toml", "prefabs/hero.toml", "prefabs/knight.toml", "levels/cave.toml", "art/sign.txt"} {
		data, err := os.ReadFile("testdata/format1/" + name)
		if err != nil {
			f.Fatal(err)
		}
		fixture[name] = &fstest.MapFile{Data: data}
	}
	f.Add(fixture["main.toml"].Data, fixture["prefabs/hero.toml"].Data)
	f.Add([]byte("root.prefab = 'a.toml'\n[[override]]\npath = 'Sword'\ndelete = true\n[[entity]]\npath = 'Sword'\nprefab = 'a.toml'"), []byte(hero))
	_, cases := Cases(f, "testdata/faults.txt")
	for _, c := range cases {
		prefab := []byte(hero)
		if own := c.Files["a.toml"]; own != nil {
			prefab = own.Data
		}
		f.Add(c.Files["main.toml"].Data, prefab)
	}
	catalog, err := host.NewProgram("game", host.Config(Config(nil)), nil, nil).Catalog()
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, main, prefab []byte) {
		files := maps.Clone(fixture)
		files["main.toml"], files["a.toml"] = &fstest.MapFile{Data: main}, &fstest.MapFile{Data: prefab}
		files["prefabs/hero.toml"] = files["a.toml"]
		newWorld := func() *engine.World {
			w := engine.NewWorld(engine.Options{Catalog: catalog})
			t.Cleanup(w.Close)
			scene.Attach(w, files)
			return w
		}
		load := func() (*engine.World, error) {
			w := newWorld()
			_, err := scene.Of(w).Load(w.Root(), "main.toml")
			w.Settle()
			return w, err
		}
		w, err := load()
		if again, _ := load(); again.Hash() != w.Hash() {
			t.Fatal("two loads differ")
		}
		report := check.Files(newWorld(), []string{"main.toml"}, "main.toml")
		if err != nil {
			if faults, ok := errors.AsType[tomldoc.Faults](err); !ok || faults[0].File == "" {
				t.Fatalf("the error names no file: %v", err)
			}
			if len(outline(ect.Entity(w.Root()))) > 0 || report.Faults.Err() == nil {
				t.Fatalf("something was built, or check passed, despite %v", err)
			}
		}
		for e := range w.Root().Subtree() {
			byPath, _ := w.Root().Find(e.Path())
			if byID, _ := w.ByID(e.ID()); byPath != e || byID != e {
				t.Fatalf("%q is not found by its path and its id", e.Path())
			}
		}
	})
}
