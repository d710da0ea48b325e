package scene_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/scene"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/check"
)

// fixture is the project of format 1, in which a scene and a prefab can be swapped for others.
type fixture struct {
	files   fstest.MapFS
	catalog *engine.Catalog
}

func newFixture(t testing.TB) fixture {
	t.Helper()
	catalog, err := host.Config(Config(nil)).Catalog()
	if err != nil {
		t.Fatal(err)
	}
	x := fixture{fstest.MapFS{}, catalog}
	for _, name := range []string{"main.toml", "prefabs/hero.toml", "prefabs/knight.toml", "levels/cave.toml", "art/sign.txt"} {
		data, err := os.ReadFile("testdata/format1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		x.files[name] = &fstest.MapFile{Data: data}
	}
	return x
}

// try holds a load to what is true of any files, and reports whether they loaded.
func (x fixture) try(t *testing.T, main, prefab []byte) bool {
	t.Helper()
	files := maps.Clone(x.files)
	files["main.toml"], files["a.toml"] = &fstest.MapFile{Data: main}, &fstest.MapFile{Data: prefab}
	files["prefabs/hero.toml"] = files["a.toml"]
	newWorld := func() *engine.World {
		w := engine.NewWorld(engine.Options{Catalog: x.catalog})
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
	return err == nil
}

func FuzzLoad(f *testing.F) {
	x := newFixture(f)
	f.Add(x.files["main.toml"].Data, x.files["prefabs/hero.toml"].Data)
	f.Add([]byte("root.prefab = 'a.toml'\n[[override]]\npath = 'Sword'\ndelete = true\n[[entity]]\npath = 'Sword'\nprefab = 'a.toml'"), []byte(hero))
	_, cases := Cases(f, "testdata/faults.txt")
	for _, c := range cases {
		prefab := []byte(hero)
		if own := c.Files["a.toml"]; own != nil {
			prefab = own.Data
		}
		f.Add(c.Files["main.toml"].Data, prefab)
	}
	f.Fuzz(func(t *testing.T, main, prefab []byte) { x.try(t, main, prefab) })
}

// Random bytes seldom get past the parser. These slips keep the syntax: a line lost or moved, or one string for another.
func TestSlipsOfTheHand(t *testing.T) {
	x := newFixture(t)
	value := regexp.MustCompile(`= ("[^"\n]*")`)
	texts := [2]string{string(x.files["main.toml"].Data), string(x.files["prefabs/hero.toml"].Data)}
	values := value.FindAllString(texts[0]+texts[1]+`= "" = "." = "/" = ".." = "World/Hero/Pet" = "World/Squire/Blade"`, -1)
	const tries = 150
	random, loaded := rand.New(rand.NewPCG(1, 2)), 0
	for range tries {
		changed := texts
		for range 1 + random.IntN(3) {
			text := &changed[random.IntN(2)]
			lines := strings.SplitAfter(*text, "\n")
			i := random.IntN(len(lines))
			switch line := lines[i]; random.IntN(3) {
			case 0:
				lines[i] = ""
			case 1:
				lines[i] = ""
				lines = slices.Insert(lines, random.IntN(len(lines)), line)
			default:
				lines[i] = value.ReplaceAllLiteralString(line, values[random.IntN(len(values))])
			}
			*text = strings.Join(lines, "")
		}
		if !t.Run("", func(t *testing.T) {
			if x.try(t, []byte(changed[0]), []byte(changed[1])) {
				loaded++
			}
		}) {
			t.Fatalf("main.toml:\n%s\nprefabs/hero.toml:\n%s", changed[0], changed[1])
		}
	}
	if loaded < tries/10 {
		t.Errorf("only %d of the projects loaded", loaded)
	}
}
