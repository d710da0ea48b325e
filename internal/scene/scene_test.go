package scene_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
)

func start(t *testing.T, pairs ...string) *apptest.Game {
	t.Helper()
	return apptest.Start(t, Config(Files(pairs...)))
}

func want[T any](t *testing.T, got, wanted T) {
	t.Helper()
	if !reflect.DeepEqual(got, wanted) {
		t.Errorf("got  %+v\nwant %+v", got, wanted)
	}
}

// outline lists each entity with its components.
func outline(e ect.Entity) (lines []string) {
	for child := range e.Children() {
		line := child.Path()
		for s := range child.Systems() {
			line += " " + ect.NameOf(s)
		}
		lines = append(append(lines, line), outline(child)...)
	}
	return lines
}

func health(g *apptest.Game, path string) *HealthSystem {
	return apptest.System[*HealthSystem](g, path)
}

func target(g *apptest.Game, path string) string {
	return apptest.System[*ChaseSystem](g, path).Target.Get().Entity().Path()
}

const hero = `
[root]
groups = ["actors"]
Health = { max = 20, title = "hero", tags = ["a", "b"] }
Mover.speed = 120
Mover.Leap.height = 48

[[entity]]
path = "Sword"
Health.max = 3

[[entity]]
path = "Pet"
Mover = {}
Chase.target = "../Sword"

[[connect]]
from = ".:Mover/Leap.Landed"
to = "Sword:Health.Take"
`

func TestVariantsChain(t *testing.T) {
	g := start(t, "p/hero.toml", hero,
		"p/knight.toml", `
[root]
prefab = "hero.toml"
groups = ["armed", "actors"]
Stuff = { box = { width = 1, max_height = 2 }, prices = { a = 1, b = 2 }, at = [3, 4] }
Mover.Leap.height = 10
[[entity]]
path = "Sword/Gem"`,
		"king.toml", `
[root]
prefab = "p/knight.toml"
Path = {}
Health.tags = ["c"]
Stuff = { box.width = 5, prices.b = 7, at.y = 9 }
[[override]]
path = "Sword/Gem"
Health = {}`,
		"main.toml", `entity = [{ path = "K", prefab = "king.toml", Mover.speed = 2 }, { path = "H", prefab = "p/hero.toml" }]`)
	want(t, outline(g.World().Root()), []string{
		"/K Health Mover Leap Stuff Path", "/K/Sword Health", "/K/Sword/Gem Health", "/K/Pet Mover Chase",
		"/H Health Mover Leap", "/H/Sword Health", "/H/Pet Mover Chase",
	})
	want(t, health(g, "K").Component(), Health{Max: 20, Regrows: true, Title: "hero", Tags: []string{"c"}})
	want(t, health(g, "H").Component().Tags, []string{"a", "b"})
	want(t, apptest.System[*LeapSystem](g, "K").Component().Height, 10)
	want(t, apptest.System[*LeapSystem](g, "H").Component().Height, 48)
	stuff := apptest.System[*StuffSystem](g, "K").Component()
	want(t, []any{stuff.Box.Width, stuff.Box.MaxHeight, stuff.Prices, stuff.At.X, stuff.At.Y}, []any{5, 2, map[string]int{"a": 1, "b": 7}, 3.0, 9.0})
	want(t, slices.Collect(g.World().Group("armed")), []ect.Entity{g.Entity("K")})
	want(t, len(slices.Collect(g.World().Group("actors"))), 2)
}

func TestADeepOverrideChangesOneInstance(t *testing.T) {
	g := start(t, "hero.toml", hero, "party.toml", "[root]\n[[entity]]\npath = 'Hero'\nprefab = 'hero.toml'", "main.toml", `
entity = [{ path = "A", prefab = "party.toml" }, { path = "B", prefab = "party.toml" }]
override = [{ path = "A/Hero/Sword", Health = { max = 0, regrows = false, title = "" }, enabled = false }]`)
	want(t, health(g, "A/Hero/Sword").Component(), Health{})
	want(t, health(g, "B/Hero/Sword").Component(), Health{Max: 3, Regrows: true, Title: "mortal"})
	want(t, []bool{g.Entity("A/Hero/Sword").Enabled(), g.Entity("B/Hero/Sword").Enabled()}, []bool{false, true})
}

func TestRemoveAndDelete(t *testing.T) {
	g := start(t, "hero.toml", hero, "main.toml", `
entity = [
  { path = "A", prefab = "hero.toml", remove = ["Mover/Leap"], Path = {} },
  { path = "B", prefab = "hero.toml", remove = ["mover", "Health"], Health.regrows = false },
  { path = "C", prefab = "hero.toml" },
  { path = "C/Sword", Path = {} },
]
override = [{ path = "A/Pet", delete = true }, { path = "B/Pet", remove = ["Chase"] }, { path = "C/Sword", delete = true }, { path = "C/Pet", delete = true }]`)
	want(t, outline(g.World().Root()), []string{
		"/A Health Mover Path", "/A/Sword Health", "/B Health", "/B/Sword Health", "/B/Pet Mover", "/C Health Mover Leap", "/C/Sword Path",
	})
	want(t, health(g, "B").Component(), Health{Max: 10, Title: "mortal"})
	apptest.System[*LeapSystem](g, "C").Landed.Execute(1) // its connection went with the old sword
}

func TestANestedComponentJoinsItsOwnParent(t *testing.T) {
	g := start(t, "a.toml", "[root]\nMover.Leap = {}\nPath.Range.Health = {}", "main.toml", `
[[entity]]
path = "A"
prefab = "a.toml"
Mover."Leap#high".height = 9
Mover.Leap.Stuff.enabled = false
Path.Range.Health.max = 4`)
	var dump struct {
		Entities []struct {
			Components map[string]struct{ Status string }
		}
	}
	if err := json.Unmarshal(g.Dump(), &dump); err != nil {
		t.Fatal(err)
	}
	want(t, outline(g.World().Root()), []string{"/A Mover Leap Stuff Leap#high Path Range Health"})
	want(t, dump.Entities[0].Components["Mover/Leap/Stuff"].Status, "disabled")
	want(t, dump.Entities[0].Components["Path/Range/Health"].Status, "running")
	want(t, health(g, "A").Now, 4)
}

func TestReferencesStayInTheirInstance(t *testing.T) {
	const id = "0b1e7a52-9c3d-4f60-8a11-2d4e6f708192"
	body := `
[[entity]]
path = "Prey"
id = "` + id + `"
Health = {}
[[entity]]
path = "Pack"
Mover = {}
Chase.target = "` + id + `"
Watch.many = ["../Prey", "/Prey"]
Waves.list = [{ road = "/Prey", count = 1 }]`
	for name, text := range map[string]string{"a prefab": "[root]" + body, "a scene": body} {
		t.Run(name, func(t *testing.T) {
			g := start(t, "x.toml", text, "main.toml", `entity = [{ path = "A", prefab = "x.toml" }, { path = "B", prefab = "x.toml" }]`)
			for _, holder := range []string{"C", "D"} {
				if _, err := spawn(g.World().Root().NewChild(holder), "x.toml"); err != nil {
					t.Fatal(err)
				}
			}
			g.Step(1)
			ids := map[uuid.UUID]bool{}
			for chase := range ect.All[*ChaseSystem](g.World()) {
				pack := chase.Entity()
				prey, _ := pack.Find("../Prey")
				watch, _ := ect.Lookup[*WatchSystem](pack)
				waves, _ := ect.Lookup[*WavesSystem](pack)
				road, _ := waves.Component().List[0].Road.Resolve(pack)
				for _, got := range []ect.Entity{chase.Target.Get().Entity(), watch.Many.Get()[0].Entity(), watch.Many.Get()[1].Entity(), road} {
					want(t, got.Path(), prey.Path())
				}
				ids[pack.ID()], ids[prey.ID()] = true, true
			}
			want(t, len(ids), 8)
		})
	}
}

func TestAnInstanceRefersOutOfItself(t *testing.T) {
	g := start(t, "hero.toml", hero, "main.toml", `
entity = [{ path = "W" }, { path = "W/A", prefab = "hero.toml" }, { path = "W/B", prefab = "hero.toml", alias = "boss" }, { path = "Z", Health = {} }]
override = [{ path = "W/A/Pet", Chase.target = "@boss" }, { path = "W/B/Pet", Chase.target = "/Z" }]`)
	want(t, []string{target(g, "W/A/Pet"), target(g, "W/B/Pet")}, []string{"/W/B", "/Z"})
}

func TestIDs(t *testing.T) {
	const id = "0b1e7a52-9c3d-4f60-8a11-2d4e6f708192"
	a := start(t, "main.toml", `entity = [{ path = "A" }, { path = "A/B" }, { path = "C", id = "`+strings.ToUpper(id)+`" }]`)
	b := start(t, "main.toml", `entity = [{ path = "New" }, { path = "A" }, { path = "A/New" }, { path = "A/B" }]`)
	want(t, a.Entity("C").ID().String(), id)
	want(t, a.Entity("A/B").ID(), b.Entity("A/B").ID())
	want(t, a.Entity("A/B").ID(), uuid.NewSHA1(uuid.NewSHA1(uuid.Nil, []byte("A")), []byte("B")))
}

func TestFormerNamesStillLand(t *testing.T) {
	g := start(t, "hero.toml", `
[root]
[[entity]]
path = "Arm"
was = ["Limb"]
[[entity]]
path = "Arm/Blade"
was = ["Sword", "/Back/Sword"]
Health = {}`, "main.toml", `
[[entity]]
path = "H"
prefab = "hero.toml"
[[entity]]
path = "H/Limb/Ring"
[[override]]
path = "H/Limb/Sword"
Life.hp = 5
[[entity]]
path = "Bat"
Mover = {}
Chase.prey = "../H/Back/Sword"
[[connect]]
from = "H/Arm/Sword:Life.Hit"
to = "H/Arm/Blade:Health.Take"`)
	want(t, target(g, "Bat"), "/H/Arm/Blade")
	health(g, "H/Arm/Blade").Hurt.Execute(2)
	want(t, health(g, "H/Arm/Blade").Now, 3)
	g.Entity("H/Arm/Ring")
	want(t, g.Log(), `main.toml:5:8: warning: "H/Limb" is now "H/Arm"; write the new name
main.toml:7:8: warning: "H/Limb/Sword" is now "H/Arm/Blade"; write the new name
main.toml:8:1: warning: "Life" is now called "Health"; write the new name
main.toml:8:6: warning: "hp" is now called "max"; write the new name
main.toml:12:7: warning: "prey" is now called "target"; write the new name
main.toml:12:14: warning: "H/Back/Sword" is now "H/Arm/Blade"; write the new name
main.toml:14:8: warning: "H/Arm/Sword" is now "H/Arm/Blade"; write the new name
main.toml:14:8: warning: "Life" is now called "Health"; write the new name
main.toml:14:8: warning: "Hit" is now called "Hurt"; write the new name
`)
}

func TestALivingNameBeatsAFormerOne(t *testing.T) {
	g := start(t, "a.toml", `root = {}
entity = [{ path = "New", was = "Old", Health = {} }, { path = "Old", Health = {} }]`,
		"main.toml", "entity = [{ path = 'A', prefab = 'a.toml' }]\noverride = [{ path = 'A/Old', Health.max = 1 }]")
	want(t, []int{health(g, "A/New").Now, health(g, "A/Old").Now}, []int{10, 1})
	want(t, g.Log(), "")
}

func TestLooseSpelling(t *testing.T) {
	g := start(t, "main.toml", `
FORMAT = 1
[[Entity]]
path = "Ünï 名前"
Path.STEPS = 2
Alias = "x"
stuff = { BOX.Max-Height = 3, mood = "Very-Angry", Renamed = "r" }`)
	stuff := apptest.System[*StuffSystem](g, "Ünï 名前").Component()
	want(t, []any{stuff.Box.MaxHeight, stuff.Mood, stuff.Other}, []any{3, Mood(1), "r"})
	want(t, apptest.System[*PathSystem](g, "@x").Component().Steps, 2)
}

func TestConnections(t *testing.T) {
	g := start(t, "hero.toml", hero, "main.toml", `
entity = [{ path = "A", prefab = "hero.toml", alias = "a" }, { path = "B", prefab = "hero.toml", "Health#spare".max = 7 }]
connect = [
  { from = "@a:Health.Hurt", to = "/B:Health.Take" },
  { from = "A:health.hurt", to = "B:Health.tag", arg = "hit" },
  { from = "A:Health.Died", to = "B/Sword:Health.Kill" },
  { from = "A:Health.Died", to = "B:Health#spare.Take", arg = 3.0 },
]`)
	apptest.System[*LeapSystem](g, "A").Landed.Execute(2)
	want(t, []int{health(g, "A/Sword").Now, health(g, "B/Sword").Now}, []int{1, 3})
	health(g, "A").Hurt.Execute(5)
	health(g, "A").Died.Execute(struct{}{})
	var now []int
	for s := range ect.Under[*HealthSystem](g.Entity("B")) {
		now = append(now, s.Now)
	}
	want(t, now, []int{15, 4, 0})
	want(t, health(g, "B").Tags, []string{"a", "b", "hit"})
}

func TestAListInStateIsEachInstancesOwn(t *testing.T) {
	g := start(t, "hero.toml", hero, "main.toml", `entity = [{ path = "A", prefab = "hero.toml" }, { path = "B", prefab = "hero.toml" }]`)
	health(g, "A").Tags[0] = "changed"
	health(g, "A").Tag("more")
	if _, err := spawn(g.World().Root(), "hero.toml"); err != nil {
		t.Fatal(err)
	}
	g.Step(1)
	for _, tags := range [][]string{health(g, "B").Tags, health(g, "hero").Tags, health(g, "A").Component().Tags} {
		want(t, tags, []string{"a", "b"})
	}
}

func TestFilePathsStartAtTheFileThatWroteThem(t *testing.T) {
	g := start(t, "art/a.txt", "first", "p/b.txt", "second", "p/sign.toml", `root.Sign.words = '..\art\a.txt'`, "main.toml", `
entity = [
  { path = "A", prefab = 'p\sign.toml' },
  { path = "B", prefab = "/p/sign.toml", Sign.words = "p/b.txt" },
  { path = "C", Sign.words = "./art/a.txt" },
]`)
	words := func(path string) *Words { return apptest.System[*SignSystem](g, path).Component().Words.Get() }
	want(t, []string{words("A").Text, words("B").Text}, []string{"first", "second"})
	if words("A") != words("C") {
		t.Error("one file was loaded twice")
	}
}

func TestAPrefabRunsAndAnEmptyFileLoads(t *testing.T) {
	want(t, outline(start(t, "main.toml", hero).World().Root())[0], "/main Health Mover Leap")
	want(t, outline(start(t, "main.toml", "").World().Root()), nil)
}
