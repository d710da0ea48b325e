package prefab_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/testkit/scenetest"
	"github.com/trellis/trellis/internal/tools/reload"
)

// Weapon is a data asset.
type Weapon struct {
	Name    string
	Damage  int `min:"0"`
	Reach   float64
	Shot    prefab.RefTo[*builtin.TransformSystem]
	Becomes prefab.Data[Weapon]
	Tags    map[string]int
}

func (w Weapon) Validate() error {
	if next := w.Becomes.Get(); next != nil && next.Name == w.Name {
		return errors.New("it becomes a weapon of the same name")
	}
	return nil
}

type Potion struct{ Heals int }

// Knight holds a weapon, and counts those that it has had.
type Knight struct {
	Weapon prefab.Data[Weapon]
	Steed  prefab.RefTo[*builtin.BodySystem]
}

func (k Knight) System() KnightSystem { return KnightSystem{Weapon: k.Weapon} }

type KnightSystem struct {
	ect.System[Knight]
	Weapon prefab.Data[Weapon]
	Owned  map[prefab.Data[Weapon]]int
}

const knightScene = "[[entity]]\npath = 'Knight'\nalias = 'knight'\nKnight.weapon = 'sword.toml'\n"

// armoury is the fixtures of the format, with a scene and more files.
func armoury(t *testing.T, more map[string]string) app.Config {
	t.Helper()
	files := fstest.MapFS{"main.toml": {Data: []byte(knightScene)}, "better/potion.toml": {Data: []byte("[Potion]\nheals = 2")}}
	for _, name := range []string{"sword.toml", "spark.toml", "better/longsword.toml"} {
		data, err := fs.ReadFile(os.DirFS("../../internal/scene/testdata/data1"), name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	for name, text := range more {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return app.Config{Files: files, Scene: "main.toml", Components: []ect.Definition{
		ect.Define(Knight{}), prefab.DefineData(Weapon{Reach: 1.5, Tags: map[string]int{"metal": 1}}).Was("Arm"), prefab.DefineData(Potion{}),
	}}
}

func TestDataHasDefaultsVariantsAndRings(t *testing.T) {
	g := apptest.Start(t, armoury(t, nil))
	sword := apptest.System[*KnightSystem](g, "Knight").Weapon
	long := sword.Get().Becomes
	for got, want := range map[string]string{
		fmt.Sprint(*sword.Get()): "{Sword 3 1.5 spark.toml better/longsword.toml map[metal:1 sharp:1]}",
		fmt.Sprint(*long.Get()):  "{Longsword 3 1.5 spark.toml sword.toml map[long:2 metal:1 sharp:1]}",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if long.Get().Becomes != sword {
		t.Error("the ring does not close")
	}
	for folder, want := range map[string]string{"": "[better/longsword.toml sword.toml] <nil>", "/better/": "[better/longsword.toml] <nil>", "beter": `[] there is no folder "beter"; did you mean "better"?`} {
		if got := fmt.Sprint(prefab.ListData[Weapon](g.World(), folder)); got != want {
			t.Errorf("the folder %q gives %s, want %s", folder, got, want)
		}
	}
	if _, err := prefab.LoadData[Knight](g.World(), "sword.toml"); err == nil || !strings.Contains(err.Error(), "prefab.DefineData(Knight{})") {
		t.Errorf("a type that is not defined gives %v", err)
	}
}

func TestDataAsPeopleSaveIt(t *testing.T) {
	g := apptest.Start(t, armoury(t, map[string]string{"sword.toml": "\ufeff[arm]\r\nName = 'Old'\r\nshot = '.\\spark.toml'\r\n"}))
	if got := apptest.System[*KnightSystem](g, "Knight").Weapon.Get(); got.Name != "Old" || got.Shot.String() != "spark.toml" {
		t.Errorf("got %+v", got)
	}
}

func TestFaultsInData(t *testing.T) {
	for text, want := range map[string]string{
		"[Potion]":                         "main.toml:4:17: Knight.weapon: sword.toml is a Potion, not a Weapon",
		"[root]":                           "sword.toml is not a Weapon: it has no table [Weapon]",
		"[Weapon]\ndamge = 1":              `sword.toml:2:1: Weapon has no field "damge"; did you mean "damage"?`,
		"[Weapon]\ndamage = -1":            "sword.toml:2:10: Weapon.damage must be at least 0",
		"[Weapon]\nbecomes = 'sword.toml'": "sword.toml:1:2: Weapon: it becomes a weapon of the same name",
		"[Weapon]\nbecomes = 'better/potion.toml'": "sword.toml:2:11: Weapon.becomes: better/potion.toml is a Potion, not a Weapon",
		"[Weapon]\nshot = 'sprak.toml'":            `there is no file "sprak.toml"; did you mean "spark.toml"?`,
		"base = 'better/longsword.toml'\n[Weapon]": "in a cycle: sword.toml -> better/longsword.toml -> sword.toml",
		"base = 'swrd.toml'\n[Weapon]":             `sword.toml:1:8: there is no file "swrd.toml"`,
		"damage = 1\n[Weapon]":                     `sword.toml:1:1: a data file has no key "damage"`,
		"format = 2\n[Weapon]":                     "the file has format 2, and this game reads up to 1",
		"[Weapon\n":                                "sword.toml:1:",
	} {
		if _, err := apptest.TryStart(t, armoury(t, map[string]string{"sword.toml": text})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestCheckAndTheSchemaKnowData(t *testing.T) {
	if status, out, log := scenetest.Command(t, armoury(t, nil), "check"); status != 0 || !strings.Contains(out+log, "5 files") {
		t.Errorf("check ends with %d: %s%s", status, out, log)
	}
	for want, files := range map[string]map[string]string{
		`unused.toml:2:1: Potion has no field "heal"`:                                     {"unused.toml": "[Potion]\nheal = 1"},
		"sword.toml: Weapon.shot: spark.toml has no Transform on its top entity":          {"spark.toml": "[root]"},
		"main.toml:5:16: /Knight: Knight.steed: spark.toml has no Body on its top entity": {"main.toml": knightScene + "Knight.steed = 'spark.toml'"},
	} {
		if status, out, log := scenetest.Command(t, armoury(t, files), "check"); status != 1 || !strings.Contains(out+log, want) {
			t.Errorf("check ends with %d: %s%swant %s", status, out, log, want)
		}
	}

	_, schema, _ := scenetest.Command(t, armoury(t, nil), "schema")
	validate := scenetest.Validator(t, schema)
	if err := validate([]byte("base = 'a.toml'\n[Weapon]\ndamage = 2")); err != nil || validate([]byte("[Weapon]\ndamage = 'x'")) == nil {
		t.Errorf("the schema refuses a good file with %v, or takes a bad one", err)
	}
	_, out, _ := scenetest.Command(t, armoury(t, nil), "components", "Weapon")
	for _, want := range []string{"Weapon (data asset)", "prefab with a Transform", "Weapon file"} {
		if !strings.Contains(out, want) {
			t.Errorf("the description lacks %q:\n%s", want, out)
		}
	}
}

func TestStateHoldsDataThroughASaveAndAReload(t *testing.T) {
	g := apptest.Start(t, armoury(t, nil))
	reloader := reload.Of((*engine.World)(g.World()))
	knight := func() *KnightSystem { return apptest.System[*KnightSystem](g, "Knight") }
	before, long := g.Hash(), knight().Weapon.Get().Becomes
	knight().Weapon, knight().Owned = long, map[prefab.Data[Weapon]]int{long: 2}
	if g.Hash() == before {
		t.Error("the hash does not cover it")
	}
	wantDamage := func(when string, want int) {
		t.Helper()
		k := knight()
		if k.Weapon.Get().Name != "Longsword" || k.Weapon.Get().Damage != want || k.Owned[k.Weapon] != 2 {
			t.Errorf("%s, the knight has %+v and owns %v", when, k.Weapon.Get(), k.Owned)
		}
	}
	prefab.SaveGame(g.World(), "slot", nil)
	g.Step(1)
	knight().Weapon = prefab.Data[Weapon]{}
	if err := prefab.LoadGame(g.World(), "slot"); err != nil {
		t.Fatal(err)
	}
	g.Step(1)
	wantDamage("restored", 3)

	if err := reloader.Apply("sword.toml", []byte("[Weapon]\ndamage = 9")); err != nil {
		t.Fatal(err)
	}
	wantDamage("with its base reloaded", 9)
	if err := reloader.Apply("sword.toml", []byte("[Weapon]\ndamage = -9")); err == nil {
		t.Error("a broken file was applied")
	}
	wantDamage("after a broken reload", 9)
}

func TestTypedShortcuts(t *testing.T) {
	g := apptest.Start(t, armoury(t, nil))
	root := g.World().Root()
	knight, ok := ect.Find[*KnightSystem](root, "@knight")
	if _, other := ect.Find[*builtin.BodySystem](root, "Knight"); !ok || other {
		t.Fatalf("found the knight: %v, and a body: %v", ok, other)
	}
	if _, ok := ect.Find[*KnightSystem](root, "Nobody"); ok {
		t.Error("found a knight on nobody")
	}
	shot := knight.Weapon.Get().Shot
	if spark, err := shot.Spawn(root); err != nil || spark.Entity().Path() != "/spark" {
		t.Errorf("spawned %v, %v", spark, err)
	}
	before := g.Hash()
	if _, err := prefab.Spawn[*builtin.BodySystem](shot.Ref(), root); err == nil || !strings.Contains(err.Error(), "spark.toml has no Body") || g.Hash() != before {
		t.Errorf("a prefab without the system gives %v, or changes the world", err)
	}
}

func TestReseed(t *testing.T) {
	next := func(g *apptest.Game) uint64 { return apptest.System[*KnightSystem](g, "Knight").Rand().Uint64() }
	fresh, old := apptest.Start(t, armoury(t, nil), "--seed", "7"), apptest.Start(t, armoury(t, nil), "--seed", "1")
	next(old)
	old.World().Reseed(7)
	if old.Hash() != fresh.Hash() || next(old) != next(fresh) {
		t.Error("a reseeded game differs from a new one with that seed")
	}
}
