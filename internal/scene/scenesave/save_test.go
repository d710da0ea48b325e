package scenesave_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
)

type Stats struct {
	HP    int
	Armed bool
	Title string
	Speed float64
	Small float32
	At    pixel.Vec
	Wait  time.Duration
	Items []string
	Odds  map[string]int
	Jump  struct{ Height, Count int }
	Bonus *int
	Drop  prefab.Ref
	Road  scenerefs.Address
}

func (c Stats) System() StatsSystem { return StatsSystem{HP: c.HP, Items: c.Items} }

type StatsSystem struct {
	ect.System[Stats]
	Died  actions.Action[int]
	HP    int
	Items []string
}

func (s *StatsSystem) Hurt(by int) { s.HP -= by }

type Link struct{}

func (Link) System() LinkSystem { return LinkSystem{} }

type LinkSystem struct {
	ect.System[Link]
	Target scenerefs.Optional[*StatsSystem]
	Others scenerefs.List[*StatsSystem]
}

// Nest builds a child of its own.
type Nest struct{}

func (Nest) System() NestSystem { return NestSystem{} }

type NestSystem struct{ ect.System[Nest] }

func (s *NestSystem) OnInit() { s.Entity().NewChild("Egg") }

var library = map[string]string{
	"prefabs/b.toml": `# B
[root]
groups = ["bees"]
Stats = { hp = 5, armed = true, title = "b", odds = { x = 1 }, bonus = 2, road = "/Eye" }

[[entity]]
path = "Eye"
id = "3f2b8c1e-7d4a-4e9b-a1c6-5b0d9e8f7a21"
Stats = {}

[[entity]]
path = "Leg"
Link = { target = "../Eye", others = ["3f2b8c1e-7d4a-4e9b-a1c6-5b0d9e8f7a21", "/"] }
Stats.Link = {}

[[connect]]
from = "Eye:Stats.Died"
to = ".:Stats.Hurt"
`,
	"prefabs/a.toml": `# A
[root]
Link.target = "B"

[[entity]]
path = "B"
prefab = "b.toml"
Stats.title = "in a"
`,
	"level.toml": `[root]

[[entity]]
path = "A"
prefab = "prefabs/a.toml"

[[entity]]
path = "Post"
Stats.hp = 1

[[override]]
path = "A/B"
Stats = { hp = 9, armed = true }
`,
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

func read(t testing.TB, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return string(data)
}

func project(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range library {
		write(t, dir, name, text)
	}
	return dir
}

func config(dir string) app.Config {
	return app.Config{Files: os.DirFS(dir), SaveDir: dir, Components: []ect.Definition{ect.Define(Stats{Speed: 1}), ect.Define(Link{}), ect.Define(Nest{})}}
}

// load returns a file's first entity in a new game.
func load(t testing.TB, dir, name string) (*apptest.Game, ect.Entity) {
	t.Helper()
	g := apptest.Start(t, config(dir))
	e, err := prefab.Load(g.World().Root(), os.DirFS(dir), name)
	must(t, err)
	g.Step(0)
	return g, e
}

func stats(g *apptest.Game, path string) Stats {
	return apptest.System[*StatsSystem](g, path).Component()
}

func target(g *apptest.Game, path string) string {
	if s, ok := apptest.System[*LinkSystem](g, path).Target.Get(); ok {
		return s.Entity().Path()
	}
	return "nothing"
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n%v\nwant\n%v", what, got, want)
	}
}

func TestInstancesWriteOnlyTheirOverrides(t *testing.T) {
	dir := project(t)
	g, level := load(t, dir, "level.toml")
	apptest.System[*StatsSystem](g, "level/A/B").Hurt(4)
	g.Entity("level/A/B/Eye").Destroy()
	apptest.System[*LinkSystem](g, "level/A").Remove()
	b, err := prefab.NewRef("prefabs/b.toml").Spawn(level, prefab.With(func(s *Stats) { s.Jump.Count, s.Drop = 2, prefab.NewRef("prefabs/a.toml") }))
	must(t, err)
	b.SetAlias("boss")
	_, err = apptest.System[*StatsSystem](g, "@boss").Died.Connect(apptest.System[*StatsSystem](g, "level/Post"), "Hurt")
	must(t, err)
	must(t, prefab.Save(level, dir, "level.toml"))
	want(t, "the file", read(t, dir, "level.toml"), `format = 1

[root]

[[entity]]
path = "A"
prefab = "prefabs/a.toml"
remove = ["Link"]

[[entity]]
path = "Post"
Stats.hp = 1

[[entity]]
path = "b"
prefab = "prefabs/b.toml"
alias = "boss"
Stats.jump.count = 2
Stats.drop = "prefabs/a.toml"

[[override]]
path = "A/B"
Stats.hp = 9
Stats.armed = true

[[override]]
path = "A/B/Eye"
delete = true

[[connect]]
from = "b:Stats.Died"
to = "Post:Stats.Hurt"
`)
}

func TestANestedOverrideSurvivesDuplicationAndSaving(t *testing.T) {
	dir := project(t)
	doc, err := prefab.Open(dir, "level.toml")
	must(t, err)
	must(t, doc.Set("A/B/Eye", "Stats.hp", 77))
	_, err = doc.Duplicate("A")
	must(t, err)
	must(t, doc.Save())
	_, level := load(t, dir, "level.toml")
	must(t, prefab.Save(level, dir, "level.toml"))
	for _, name := range []string{"prefabs/a.toml", "prefabs/b.toml"} {
		want(t, name, read(t, dir, name), library[name])
	}

	write(t, dir, "prefabs/b.toml", strings.NewReplacer("armed = true", "armed = false, speed = 3").Replace(library["prefabs/b.toml"]))
	g, _ := load(t, dir, "level.toml")
	for _, a := range []string{"level/A", "level/A2"} {
		want(t, a+": the nested override", stats(g, a+"/B/Eye").HP, 77)
		want(t, a+": the override that equalled the base", stats(g, a+"/B").Armed, true)
		want(t, a+": the prefab's later change", stats(g, a+"/B").Speed, 3)
	}
}

func TestReferencesStayWithinTheirInstanceOrOutside(t *testing.T) {
	dir := project(t)
	g, level := load(t, dir, "level.toml")
	for _, name := range []string{"Left", "Right"} {
		e, err := prefab.NewRef("prefabs/b.toml").Spawn(level)
		must(t, err)
		e.SetName(name)
	}
	apptest.System[*LinkSystem](g, "level/A").Target.Set(g.Entity("level/Post"))
	must(t, prefab.Save(level, dir, "level.toml"))
	must(t, prefab.Save(g.Entity("level/A"), dir, "prefabs/guard.toml"))

	g, level = load(t, dir, "level.toml")
	_, err := prefab.NewRef("prefabs/guard.toml").Spawn(level)
	must(t, err)
	want(t, "left", target(g, "level/Left/Leg"), "/level/Left/Eye")
	want(t, "right", target(g, "level/Right/Leg"), "/level/Right/Eye")
	want(t, "outside the instance", target(g, "level/A"), "/level/Post")
	want(t, "outside the file", target(g, "level/guard"), "/level/Post")
	ids := map[string]bool{}
	for _, b := range []string{"Left", "Right", "A/B", "guard/B"} {
		ids[g.Entity("level/"+b).ID().String()], ids[g.Entity("level/"+b+"/Eye").ID().String()] = true, true
	}
	want(t, "different ids", len(ids), 8)
}

func TestOverridesToZeroAreKept(t *testing.T) {
	dir := project(t)
	g := apptest.Start(t, config(dir))
	e, err := prefab.NewRef("prefabs/b.toml").Spawn(g.World().Root(), prefab.With(func(s *Stats) { s.HP, s.Armed, s.Title, s.Speed = 0, false, "", 0 }))
	must(t, err)
	must(t, prefab.Save(e, dir, "zero.toml"))
	want(t, "the variant", read(t, dir, "zero.toml"),
		"format = 1\n\n[root]\nprefab = \"prefabs/b.toml\"\nStats.hp = 0\nStats.armed = false\nStats.title = \"\"\nStats.speed = 0\n")
	g, _ = load(t, dir, "zero.toml")
	s := stats(g, "zero")
	want(t, "the values", fmt.Sprintf("%v %v %q %v", s.HP, s.Armed, s.Title, s.Speed), `0 false "" 0`)
}

func TestOneInstancesListIsItsOwnAndIsNotSaved(t *testing.T) {
	dir := project(t)
	write(t, dir, "bag.toml", "[root]\nStats.items = ['rope', 'lamp']\n")
	g, first := load(t, dir, "bag.toml")
	second, err := prefab.NewRef("bag.toml").Spawn(g.World().Root())
	must(t, err)
	s := apptest.System[*StatsSystem](g, first.Path())
	s.Items[0], s.Items = "key", append(s.Items, "map")
	want(t, "the other's items", fmt.Sprint(apptest.System[*StatsSystem](g, second.Path()).Items), "[rope lamp]")
	must(t, prefab.Save(first, dir, "bag.toml"))
	want(t, "the file", read(t, dir, "bag.toml"), "format = 1\n\n[root]\nStats.items = [\"rope\", \"lamp\"]\n")
}

func TestASavedFileNeverIncludesItself(t *testing.T) {
	dir := project(t)
	_, a := load(t, dir, "prefabs/a.toml")
	must(t, prefab.Save(a, dir, "prefabs/b.toml"))
	g, _ := load(t, dir, "prefabs/b.toml")
	want(t, "the title", stats(g, "b/B").Title, "in a")
}

func TestTheWorldsRootGivesASceneWithItsIDs(t *testing.T) {
	dir := project(t)
	const scene = "format = 1\n\n[[entity]]\npath = \"Gate\"\nid = \"11111111-2222-4333-8444-555555555555\"\nwas = [\"Door\"]\nNest = {}\n"
	write(t, dir, "main.toml", scene)
	g, _ := load(t, dir, "main.toml")
	prefab.SaveGame(g.World(), "a", nil)
	must(t, prefab.LoadGame(g.World(), "a"))
	g.Entity("Gate/Egg")
	must(t, prefab.Save(g.World().Root(), dir, "levels/copy.toml"))
	want(t, "the file", read(t, dir, "levels/copy.toml"), scene)
}

func TestAFailedSaveLeavesTheOldFile(t *testing.T) {
	dir := project(t)
	g, level := load(t, dir, "level.toml")
	for cause, spoil := range map[string]func(*Stats){
		"/level/Bad: Stats.speed holds NaN": func(s *Stats) { s.Speed = math.NaN() },
		"not UTF-8":                         func(s *Stats) { s.Odds = map[string]int{"\xff": 1} },
		`no file "gone.toml"`:               func(s *Stats) { s.Drop = prefab.NewRef("gone.toml") },
	} {
		bad := level.NewChild("Bad")
		must(t, ect.Add(bad, spoil))
		if err := prefab.Save(level, dir, "level.toml"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		bad.Destroy()
		g.Step(1)
	}
	for name, e := range map[string]ect.Entity{"../out.toml": level, "prefabs": level, "level.toml": {}} {
		if err := prefab.Save(e, dir, name); err == nil {
			t.Errorf("%s was saved", name)
		}
	}
	want(t, "the file", read(t, dir, "level.toml"), library["level.toml"])
}

// A machine owns the enabled flags of its states, and Save writes flags as they are.
func TestAMachineSavedInALaterStateBeginsAgain(t *testing.T) {
	dir := project(t)
	write(t, dir, "door.toml", "[root.StateMachine]\n'Wait#shut'.duration = '50ms'\n'Stats#open' = {}\nnext = { shut = 'open' }\n")
	g, door := load(t, dir, "door.toml")
	g.Step(10)
	must(t, prefab.Save(door, dir, "saved.toml"))
	g, _ = load(t, dir, "saved.toml")
	open := apptest.System[*StatsSystem](g, "saved")
	g.Step(1)
	want(t, "open at first", ect.IsRunning(open), false)
	g.Step(9)
	want(t, "open later", ect.IsRunning(open), true)
}
