package online_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/towertest"
	"github.com/trellis/trellis/validation"
)

// with adds text to the end of the game's files, or as new ones: a name, its text, a name and so on.
func with(c app.Config, texts ...string) app.Config {
	files := c.Files.(fstest.MapFS)
	for pair := range slices.Chunk(texts, 2) {
		if files[pair[0]] == nil {
			files[pair[0]] = &fstest.MapFile{}
		}
		files[pair[0]].Data = append(files[pair[0]].Data, pair[1]...)
	}
	return c
}

func wantLogged(t *testing.T, log string, times int, text string) {
	t.Helper()
	if got := strings.Count(log, text); got != times {
		t.Errorf("%q is logged %d times, want %d:\n%s", text, got, times, log)
	}
}

// finishInStep is finish for a client that must never have needed a resync.
func (s *server) finishInStep(c *client) {
	s.t.Helper()
	s.finish(c)
	if strings.Contains(c.Log(), "drifted") {
		s.t.Errorf("the client drifted:\n%s", c.Log())
	}
}

func TestLocalBuiltInsCauseNoDrift(t *testing.T) {
	t.Parallel()
	game := func() app.Config {
		return with(config(), "spark.toml", "[root.Transform]\n", "main.toml", `
[[entity]]
path = "Layers"
LayerStack = {}
[[entity]]
path = "Layers/Game"
Layer = {}
[[entity]]
path = "Layers/Game/Sparkler"
local = true
Spawner = { prefab = "spark.toml", every = "1ms", area = [9, 9], total = 3 }
[[entity]]
path = "Layers/Menu"
local = true
Layer.overlay = true
Window.pauses = ["Game"]
[[entity]]
path = "Layers/Sky"
local = true
Layer = {}
[[entity]]
path = "Layers/Fog"
Layer = {}
Transform = {}
[[entity]]
path = "Switch"
local = true
Sequence.Enable = { target = "../Town", on = false }
Tween = { target = "../Layers/Fog", position = [[9, 9]], duration = "1ms" }
`)
	}
	s := serve(t, game())
	c := join(t, game(), s.url)
	c.say("still here")
	if !c.Entity("Layers/Game/spark").Local() || c.Entity("Layers/Game").Paused() {
		t.Errorf("the spark is shared, or the layer paused:\n%s", c.Dump())
	}
	var layers []string
	for e := range c.Entity("Layers").Children() {
		layers = append(layers, e.Name())
	}
	wantLines(t, "layers", layers, "Game", "Sky", "Fog", "Menu")
	wantLogged(t, c.Log(), 1, "/Switch:Sequence/Enable: SetEnabled on /Town is ignored: online, a local system or drawing cannot change what is shared; submit a command")
	wantLogged(t, c.Log(), 1, "is ignored")
	wantLogged(t, c.Log(), 1, "/Switch: Tween leaves /Layers/Fog as it is")
	if at := apptest.System[*builtin.TransformSystem](c.Game, "Layers/Fog").Position; at.X != 0 {
		t.Errorf("the fog has moved to %v", at)
	}
	s.finishInStep(c)
}

func TestOnlineALocalSystemCannotChangeTheSharedTree(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	c := join(t, config(), s.url)
	town, players, before := c.town(), c.Entity("Players"), c.Hash()
	e := town.Entity()
	for range 2 {
		ect.Call(apptest.System[*towertest.DeskSystem](c.Game, "Desk"), func() {
			e.SetName("City")
			e.SetPaused(true)
			e.SetIndex(1)
			_ = e.SetParent(players)
			_ = ect.Add[builtin.Transform](e, nil)
			_, _ = prefab.NewRef("tower.toml").Spawn(e)
			e.NewChild("Ghost")
			town.SetEnabled(false)
			town.Remove()
			e.Destroy()
		})
	}
	if c.Hash() != before || !c.Entity("Town/tower").Local() || !c.Entity("Town/Ghost").Local() {
		t.Errorf("the shared game has changed:\n%s", c.Dump())
	}
	wantLogged(t, c.Log(), 1, "/Desk:Desk: Destroy on /Town is ignored")
	c.Submit(towertest.Build{})
	c.say("built")
	s.finishInStep(c)
}

func TestASharedSystemNeverRequiresALocalEntityOfAnotherFile(t *testing.T) {
	t.Parallel()
	game := func() app.Config {
		return with(config(), "main.toml", "Transform = {}\nalias = \"aim\"\n", "tower.toml", "Transform = {}\nalias = \"aim\"\n",
			"walker.toml", "[[entity]]\npath = \"Eye\"\nTransform = {}\nRotateTowards.target = \"@aim\"\n")
	}
	s := serve(t, game())
	c := join(t, game(), s.url)
	eye := apptest.System[*builtin.RotateTowardsSystem](c.Game, "Players/Player1/Eye")
	if ect.IsRunning(eye) {
		t.Errorf("it runs, and aims at %s", eye.Target.Get().Entity())
	}
	wantLogged(t, c.Log(), 1, "/Eye:RotateTowards.target does not find /Desk: online, a shared system cannot require what is local")
	for towers := 1; towers <= 2; towers++ {
		c.Submit(towertest.Build{})
		c.say(fmt.Sprint(towers))
		c.Entity("Desk").SetAlias("aim")
		c.Step(1)
		built := slices.Collect(c.Entity("Town").Children())
		if got := eye.Target.Get().Entity(); got.Parent() != built[towers-1] {
			t.Errorf("it aims at %s, want the gun of %s", got, built[towers-1])
		}
	}
	s.finishInStep(c)
}

// Flicker is a shared system that does in OnDraw what only a local one should.
type Flicker struct{}

func (Flicker) System() FlickerSystem { return FlickerSystem{} }

type FlickerSystem struct {
	ect.System[Flicker]
	commands validation.Service[command.Executor]
}

func (s *FlickerSystem) OnDraw(*render.Canvas) {
	s.Rand().Uint64()
	s.commands.Get().Submit(towertest.Say{Text: "drawn"})
}

func TestDrawingChangesNeitherAReplayNorAServersGame(t *testing.T) {
	t.Parallel()
	game := func() app.Config {
		c := with(config(), "main.toml", "[[entity]]\npath = \"Lamp\"\nFlicker = {}\n")
		c.Components = append(c.Components, ect.Define(Flicker{}))
		return c
	}
	file := filepath.Join(t.TempDir(), "run.replay")
	g := apptest.Start(t, game(), "--record", file, "--size", "8x8")
	g.Picture()
	g.Step(2)
	wantLines(t, "said", apptest.System[*towertest.TownSystem](g, "Town").Said, "1: drawn")
	g.Close()
	if log := run(game(), "--replay", file); log != "status 0" {
		t.Errorf("the replay, which is not drawn: %s", log)
	}

	s := serve(t, game())
	c := join(t, game(), s.url, "--size", "8x8")
	c.Picture()
	c.hear("drawn")
	s.finishInStep(c)
}

func TestAServersReplayRefusesTheFilesThatItDid(t *testing.T) {
	t.Parallel()
	game := func() app.Config {
		return with(config(), "tower.toml", "local = true\nTimer.after = \"1s\"\n[[connect]]\nfrom = \"Gun:Timer.Fired\"\nto = \".:Tower.Remove\"\n")
	}
	file := filepath.Join(t.TempDir(), "run.replay")
	s := serve(t, game(), "--record", file)
	c := join(t, game(), s.url)
	c.Submit(towertest.Build{})
	c.say("tried")
	s.finish(c)
	if len(c.refused) != 1 || !strings.Contains(c.refused[0], `"tower/Gun" is local`) {
		t.Errorf("refused: %q", c.refused)
	}
	if log := run(game(), "--replay", file); log != "status 0" {
		t.Error(log)
	}
}
