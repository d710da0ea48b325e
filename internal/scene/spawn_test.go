package scene_test

import (
	"fmt"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/engine"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
)

func spawn(parent ect.Entity, name string, overrides ...prefab.Override) (ect.Entity, error) {
	return prefab.NewRef(name).Spawn(parent, overrides...)
}

func TestOverridesOfASpawn(t *testing.T) {
	g := start(t, "p/hero.toml", hero, "main.toml", `entity = [{ path = "Z", Health = {} }]`)
	e, err := spawn(g.World().Root(), "p/hero.toml",
		prefab.With(func(h *Health) { h.Max++; h.Tags[0] = "own" }), prefab.Override{},
		prefab.WithText("Health.max", "30"), prefab.WithText("Health.title", "12"), prefab.WithText("Mover.Leap.height", "2.5"),
		prefab.WithText("Chase.target", "../Z"), prefab.WithText("alias", "me"), prefab.WithText("groups", `["x", "y"]`),
		prefab.WithText("Stuff.at", "[1, 2]"), prefab.WithText("Stuff.wait", "250ms"), prefab.WithText("Path", "{}"))
	if err != nil {
		t.Fatal(err)
	}
	other, _ := spawn(g.World().Root(), "p/hero.toml")
	g.Step(1)
	want(t, outline(g.World().Root())[1], "/hero Health Mover Leap Chase Stuff Path")
	want(t, health(g, "@me").Component(), Health{Max: 31, Regrows: true, Title: "12", Tags: []string{"own", "b"}})
	want(t, health(g, other.Path()).Component(), Health{Max: 20, Regrows: true, Title: "hero", Tags: []string{"a", "b"}})
	want(t, []any{target(g, "@me"), e.InGroup("y"), e.InGroup("actors")}, []any{"/Z", true, true})
	apptest.System[*LeapSystem](g, "@me").Landed.Execute(1)
	want(t, health(g, "hero/Sword").Now, 2)
}

func TestAFailedSpawnChangesNothing(t *testing.T) {
	g := start(t, "hero.toml", hero, "bad.toml", hero+"[[entity]]\npath = 'Last'\nHealth.max = -1", "main.toml", "[[entity]]\npath = 'A'")
	root := g.World().Root()
	dead := root.NewChild("dead")
	dead.Destroy()
	before := string(g.Dump())
	fails := func(message string) func(ect.Entity, error) {
		return func(e ect.Entity, err error) {
			t.Helper()
			want(t, fmt.Sprint(err), message)
			want(t, e.Alive(), false)
			want(t, string(g.Dump()), before)
		}
	}
	fails("bad.toml:21:14: Health.max must be at least 0, not -1")(spawn(root, "bad.toml"))
	fails(`hero.tom: there is no such file; did you mean "hero.toml"?`)(spawn(root, "hero.tom"))
	fails("hero.toml: Health.max must be at most 999, not 1000")(spawn(root, "hero.toml", prefab.With(func(h *Health) { h.Max = 1000 })))
	fails("hero.toml: its root has no Path to override; add one to the prefab")(spawn(root, "hero.toml", prefab.With(func(*Path) {})))
	fails(`hero.toml: Health has no field "mx"; did you mean "max"?`)(spawn(root, "hero.toml", prefab.WithText("Health.mx", "1")))
	fails(`hero.toml: Health.max must be a whole number, not the string "a"`)(spawn(root, "hero.toml", prefab.WithText("Health.max", "a")))
	fails("hero.toml: prefab cannot be overridden in a spawn")(spawn(root, "hero.toml", prefab.WithText("prefab", "bad.toml")))
	fails("cannot build hero.toml under its parent: it has been destroyed")(spawn(dead, "hero.toml"))
	fails("the prefab.Ref names no file; set its key in the component's table, or make it with prefab.NewRef")(prefab.Ref{}.Spawn(root))
	fails(`the path "../hero.toml" leaves the project's root; move the file into the project`)(prefab.Load(root, Files(), "../hero.toml"))
}

func TestLoadSeesChangesAndKeepsToItsOwnFiles(t *testing.T) {
	g := start(t, "hero.toml", "root.Path = {}")
	files := Files("door.toml", `root = { prefab = "base.toml", Door.to = "hero.toml" }`, "base.toml", "root.Health.mx = 1", "hero.toml", hero)
	if _, err := prefab.Load(g.World().Root(), files, "door.toml"); err == nil {
		t.Fatal("a file with a fault loaded")
	}
	for _, points := range []int{1, 2} {
		files["base.toml"].Data = fmt.Appendf(nil, "root.Health.max = %d", points)
		e, err := prefab.Load(g.World().Root(), files, "door.toml")
		if err != nil {
			t.Fatal(err)
		}
		want(t, health(g, e.Path()).Now, points)
	}
	e, err := apptest.System[*DoorSystem](g, "door").Component().To.Spawn(g.World().Root())
	if err != nil {
		t.Fatal(err)
	}
	want(t, health(g, e.Path()).Now, 20)
}

func TestAssetsFromGo(t *testing.T) {
	g := start(t, "a.txt", "words", "main.toml", `entity = [{ path = "A", Sign.words = "a.txt" }]`)
	asset, err := prefab.LoadAsset[Words](g.World(), "/a.txt")
	if own := apptest.System[*SignSystem](g, "A").Component().Words; err != nil || asset != own {
		t.Errorf("got %v, %v; want the component's asset", asset, err)
	}
	_, err = prefab.LoadAsset[Words](g.World(), "b.txt")
	want(t, fmt.Sprint(err), `there is no file "b.txt"; did you mean "a.txt"?`)
	_, err = prefab.LoadAsset[int](g.World(), "a.txt")
	want(t, fmt.Sprint(err), "a.txt: *int cannot be an asset; give it the method LoadAsset(fsys fs.FS, name string) error")
	want(t, prefab.NewAsset(&Words{Text: "made"}).Get().Text, "made")
}

func TestOnlineWhatIsLocalCannotChangeTheGame(t *testing.T) {
	g := start(t, "menu.toml", `
entity = [{ path = "Menu", local = true }, { path = "Menu/B", Health = {}, alias = "b" }, { path = "Game", Health = {}, Mover = {}, Chase.target = "@b" }]
connect = [{ from = "Menu/B:Health.Died", to = "Game:Health.Kill" }, { from = "Game:Health.Died", to = "Menu/B:Health.Kill" }]`)
	if _, err := spawn(g.World().Root(), "menu.toml"); err != nil {
		t.Fatalf("alone: %v", err)
	}
	(*engine.World)(g.World()).GoOnline()
	_, err := spawn(g.World().Root(), "menu.toml")
	want(t, fmt.Sprint(err), `menu.toml:1:148: Chase.target: "Game" is shared and requires "Menu/B", which is local to one machine; `+
		"make both local or both shared\n"+
		`menu.toml:2:48: "Menu/B" is local and "Game" is shared, so this connection would change the game on one machine only; `+
		"submit a command instead, or make both local or both shared")
}

func TestASpawnAllocatesOnlyWhatItOverrides(t *testing.T) {
	g := start(t, "bullet.toml", "root = { Mover.Leap = {}, Path = {} }")
	root, w := g.World().Root(), (*engine.World)(g.World())
	bullet := prefab.NewRef("bullet.toml")
	cycle := func(spawn func() (ect.Entity, error)) float64 {
		return testing.AllocsPerRun(100, func() {
			e, err := spawn()
			if err != nil {
				t.Fatal(err)
			}
			w.Step()
			e.Destroy()
			w.Step()
		})
	}
	want(t, cycle(func() (ect.Entity, error) { return bullet.Spawn(root) }), 0)
	speed := 0.0
	overridden := cycle(func() (ect.Entity, error) {
		speed++
		at := speed
		return bullet.Spawn(root, prefab.With(func(m *Mover) { m.Speed = at }))
	})
	if overridden > 3 {
		t.Errorf("a spawn with an override allocates %v times", overridden)
	}
}
