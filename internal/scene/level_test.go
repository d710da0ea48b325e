package scene_test

import (
	"embed"
	"fmt"
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	. "github.com/trellis/trellis/internal/testkit/scenetest" //nolint:revive // The components read as a game's own.
)

func TestLevelsThatNameEachOther(t *testing.T) {
	g := start(t, "main.toml", `entity = [{ path = "Out", Door.to = "levels/2.toml" }, { path = "Hero" }]`,
		"levels/2.toml", `entity = [{ path = "Hero" }, { path = "Back", Door.to = "../main.toml" }]`)
	id := g.Entity("Hero").ID()
	apptest.System[*DoorSystem](g, "Out").Open()
	g.Step(1)
	want(t, g.Log(), "the door is alive: true\n")
	want(t, outline(g.World().Root()), []string{"/Hero", "/Back Door"})
	want(t, ect.IsRunning(apptest.System[*DoorSystem](g, "Back")), true)
	apptest.System[*DoorSystem](g, "Back").Open()
	g.Step(1)
	want(t, outline(g.World().Root()), []string{"/Out Door", "/Hero"})
	want(t, g.Entity("Hero").ID(), id)
}

func TestTheLastChangeOfLevelWins(t *testing.T) {
	g := start(t, "main.toml", `entity = [{ path = "A", Door.to = "a.toml" }, { path = "B", Door.to = "b.toml" }, { path = "C", Door.to = "bad.toml" }]`,
		"a.toml", "entity = [{ path = 'InA' }]", "b.toml", "entity = [{ path = 'InB' }]", "bad.toml", "entity = [{}]")
	for door := range ect.All[*DoorSystem](g.World()) {
		door.Open()
	}
	g.Step(1)
	want(t, outline(g.World().Root()), []string{"/InB"})
	want(t, strings.Contains(g.Log(), "bad.toml:1:11: this [[entity]] has no path"), true)
}

// Trace logs its hooks. With a level to go to, it asks for that at each update.
type Trace struct {
	Name string
	Next prefab.Ref
}

func (Trace) System() TraceSystem { return TraceSystem{} }

type TraceSystem struct{ ect.System[Trace] }

func (s *TraceSystem) say(what string) {
	s.World().Logf("%d %s %s", s.World().Tick(), s.Component().Name, what)
}

func (s *TraceSystem) OnStart()   { s.say("start") }
func (s *TraceSystem) OnStop()    { s.say("stop") }
func (s *TraceSystem) OnDispose() { s.say("dispose") }

func (s *TraceSystem) OnUpdate(float64) {
	s.say("update")
	if !s.Component().Next.IsZero() {
		level, _ := s.World().Find("Level")
		if err := s.Component().Next.Replace(level); err != nil {
			s.say(err.Error())
		}
	}
}

func TestALevelChangesUnderAnEntityAtTheTicksEnd(t *testing.T) {
	config := Config(Files("main.toml", `
entity = [
  { path = "Level", prefab = "1.toml" },
  { path = "Hud", Trace.name = "hud", Mover = {}, Chase.target = "@boss", "Chase#2".target = "/Level/Boss" },
]`,
		"1.toml", `entity = [{ path = "Exit", Trace = { name = "exit", next = "2.toml" } }, { path = "Boss", alias = "boss", Health = {}, Trace.name = "old" }]`,
		"2.toml", `entity = [{ path = "Boss", alias = "boss", Health.max = 50, Trace.name = "new" }]`))
	config.Components = append(config.Components, ect.Define(Trace{}))
	g := apptest.Start(t, config)
	began := len(g.Log())
	g.Step(2)
	want(t, strings.Split(strings.TrimSpace(g.Log()[began:]), "\n"), []string{
		"1 exit update", "1 old update", "1 hud update",
		"1 old stop", "1 exit stop", "1 old dispose", "1 exit dispose", "1 new start",
		"2 new update", "2 hud update",
	})
	var targets []int
	for chase := range ect.All[*ChaseSystem](g.World()) {
		targets = append(targets, chase.Target.Get().Now)
	}
	want(t, targets, []int{50, 50})
}

func TestALevelRestartsFromItsFile(t *testing.T) {
	g := start(t, "main.toml", `entity = [{ path = "Hero", Health = {} }]`)
	fresh, old := string(g.Dump()), g.Entity("Hero")
	health(g, "Hero").Kill()
	g.World().Root().NewChild("Litter")
	if err := prefab.NewRef("main.toml").Replace(g.World().Root()); err != nil {
		t.Fatal(err)
	}
	g.Step(0)
	_, entities, _ := strings.Cut(string(g.Dump()), "\n")
	want(t, []bool{old.Alive(), strings.HasSuffix(fresh, entities)}, []bool{false, true})
}

func TestABrokenLevelLeavesTheOldOne(t *testing.T) {
	g := start(t, "main.toml", `entity = [{ path = "Hero", Health = {} }]`, "bad.toml", "entity = [{ path = 'A' }, { path = 'B', Health.max = -1 }]")
	before := string(g.Dump())
	want(t, fmt.Sprint(prefab.NewRef("bad.toml").Replace(g.World().Root())), "bad.toml:1:54: Health.max must be at least 0, not -1")
	g.Step(0)
	want(t, string(g.Dump()), before)
}

func TestAFileThatIsNotEmbeddedPointsAtTheEmbedLine(t *testing.T) {
	_, err := prefab.Load(apptest.Start(t, Config(nil)).World().Root(), embed.FS{}, "levels/one.toml")
	want(t, fmt.Sprint(err), "levels/one.toml: there is no such file; check the path, and that the game's //go:embed line covers it")
}
