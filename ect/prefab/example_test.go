package prefab_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

// Monster is the component that the examples' files use.
type Monster struct {
	Health int
	Taunts prefab.Asset[Lines]
}

func (c Monster) System() MonsterSystem { return MonsterSystem{Health: c.Health} }

type MonsterSystem struct {
	ect.System[Monster]
	Health int
}

// Lines is an asset of the game's own: a text file.
type Lines []string

func (l *Lines) LoadAsset(fsys fs.FS, name string) error {
	data, err := fs.ReadFile(fsys, name)
	*l = strings.Split(string(data), "\n")
	return err
}

// start runs a small project without a window, as a test does. A game gives the same Config to app.Main.
func start() (g *apptest.Game, stop func()) {
	t := exampletest.New()
	files := fstest.MapFS{
		"cave.toml":  {Data: []byte(`entity = [{path = "Bat", prefab = "bat.toml"}]`)},
		"tower.toml": {Data: []byte(`entity = [{path = "Dragon", Monster = {health = 50, taunts = "taunts.txt"}}]`)},
		"bat.toml":   {Data: []byte(`root.Monster.health = 3`)},
		"taunts.txt": {Data: []byte("Turn back!\nYou again?")},
	}
	config := app.Config{Files: files, Scene: "cave.toml", Components: []ect.Definition{ect.Define(Monster{})}, SaveDir: t.TempDir()}
	return apptest.Start(t, config), t.Close
}

// A prefab is spawned as its file has it, or with changes.
func ExampleRef_Spawn() {
	g, stop := start()
	defer stop()

	bat := prefab.NewRef("bat.toml") // usually a field of a component, set in TOML
	giant, err := bat.Spawn(g.World().Root(), prefab.With(func(m *Monster) { m.Health *= 10 }))
	if err != nil {
		panic(err)
	}
	monster, _ := ect.Lookup[*MonsterSystem](giant)
	fmt.Println(giant, monster.Health)
	// Output: /bat 30
}

// Replace changes level. After an error the old level stays.
func ExampleRef_Replace() {
	g, stop := start()
	defer stop()
	root := g.World().Root()

	fmt.Println(prefab.NewRef("towre.toml").Replace(root))
	if err := prefab.NewRef("tower.toml").Replace(root); err != nil {
		panic(err)
	}
	g.Step(1)
	for e := range root.Children() {
		fmt.Println(e)
	}
	// Output:
	// towre.toml: there is no such file; did you mean "tower.toml"?
	// /Dragon
}

// An asset is loaded with the file that names it.
func ExampleAsset() {
	g, stop := start()
	defer stop()

	dragon, err := prefab.NewRef("tower.toml").Spawn(g.World().Root())
	if err != nil {
		panic(err)
	}
	monster, _ := ect.Lookup[*MonsterSystem](dragon)
	taunts := monster.Component().Taunts
	fmt.Printf("%s: %q\n", taunts, *taunts.Get())
	// Output: taunts.txt: ["Turn back!" "You again?"]
}

// A saved game holds the state of every system.
func ExampleSaveGame() {
	g, stop := start()
	defer stop()

	apptest.System[*MonsterSystem](g, "Bat").Health--
	prefab.SaveGame(g.World(), "quick", func(err error) { fmt.Println("error:", err) })
	g.Step(1)
	g.Entity("Bat").Destroy()

	if err := prefab.LoadGame(g.World(), "quick"); err != nil {
		panic(err)
	}
	fmt.Println("health:", apptest.System[*MonsterSystem](g, "Bat").Health)
	// Output:
	// error: <nil>
	// health: 2
}

// A tool edits a file, and its comments stay.
func ExampleDocument() {
	t := exampletest.New()
	defer t.Close()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "bat.toml"), []byte("[root]\nMonster.health = 3 # two hits\n"), 0o600); err != nil {
		panic(err)
	}

	doc, err := prefab.Open(dir, "bat.toml")
	if err != nil {
		panic(err)
	}
	if err := doc.Set(".", "Monster.health", 4); err != nil {
		panic(err)
	}
	fmt.Printf("%s", doc.Bytes())
	// Output:
	// [root]
	// Monster.health = 4 # two hits
}
