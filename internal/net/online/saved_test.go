package online_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestTheSavedPlayersGetTheirSeatsBack(t *testing.T) {
	t.Parallel()
	file, replay := filepath.Join(t.TempDir(), "game.save"), filepath.Join(t.TempDir(), "run.replay")
	s := serve(t, config(), "--snapshot", file)
	one, two := join(t, config(), s.url), join(t, config(), s.url)
	two.Press("Right")
	two.until(func() bool { return two.x("Player2") > 0 })
	s.finish(one, two)
	x := two.x("Player2")

	impatient := config()
	impatient.Network.Limits.Grace = 1 // A saved seat outlasts it.
	s = serve(t, impatient, "--restore", file, "--record", replay)
	one = join(t, config(), s.url)
	one.say("anybody?")
	two = join(t, config(), s.url)
	three := join(t, config(), s.url)
	if players := []command.Player{one.Player(), two.Player(), three.Player()}; !slices.Equal(players, []command.Player{1, 2, 3}) {
		t.Errorf("they are players %v", players)
	}
	if got := three.x("Player2"); got != x {
		t.Errorf("player 2 is at %v, want the saved %v, with the key let go", got, x)
	}
	wantLines(t, "roster", three.town().Roster, "joined 1", "joined 2", "dropped 1", "dropped 2", "joined 3")
	s.finish(one, two, three)
	wantLogged(t, run(config(), "--replay", replay), 1, "status 0")
}

func TestAClientThatComesBackToARestoredServerHasItsOwnSeat(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "game.save")
	s := serve(t, config(), "--snapshot", file)
	first, second := helloOf(t, nil), helloOf(t, nil)
	one := dial(t, s, first)
	one.await(`"player":1`)
	two := dial(t, s, second)
	two.await(`{"type":"trellis.Join","data":2}`)
	_, _ = one.conn.Close(), two.conn.Close()
	s.finish()

	s = serve(t, config(), "--restore", file)
	dial(t, s, second).await(`{"welcome":{"player":2,"limits"`)
	dial(t, s, first).await(`{"welcome":{"player":1,"limits"`)
}

func TestAServerGoesOnFromAGamePlayedAlone(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, config())
	g.Press("Right")
	g.Step(3)
	g.Release("Right")
	g.Type("!")
	g.Step(1)
	x := apptest.System[*builtin.TransformSystem](g, "Players/Player1").Position.X
	file := filepath.Join(t.TempDir(), "game.save")
	if err := snapshot.WriteFile((*engine.World)(g.World()), file); err != nil {
		t.Fatal(err)
	}

	s := serve(t, config(), "--restore", file)
	c := join(t, config(), s.url)
	c.hear("!")
	if c.x("Player1") != x || x == 0 {
		t.Errorf("the player is at %v, want %v", c.x("Player1"), x)
	}
	s.finish(c)
}

// A game that the first release saved does not list its players.
func TestThePlayersOfASaveThatListsNoneAreFoundByTheirInstances(t *testing.T) {
	t.Parallel()
	g := apptest.Start(t, config())
	g.Step(1)
	apptest.System[*builtin.TransformSystem](g, "Players/Player1").Position.X = 77
	runner, _ := ect.Service[*executor.Runner](g.World())
	runner.SetPlayers(nil)
	file := filepath.Join(t.TempDir(), "game.save")
	if err := snapshot.WriteFile(runner.World(), file); err != nil || runner.World().Kept()["outside"] != nil {
		t.Fatalf("the save lists players, or failed: %v", err)
	}
	if x := join(t, config(), serve(t, config(), "--restore", file).url).x("Player1"); x != 77 {
		t.Errorf("the player is at %v, want 77", x)
	}
}

// Greeter says hello as the game loads, which is before a server listens.
type Greeter struct{}

func (Greeter) System() GreeterSystem { return GreeterSystem{} }

type GreeterSystem struct{ ect.System[Greeter] }

func (s *GreeterSystem) OnStart() {
	if commands, _ := ect.Service[command.Executor](s.World()); commands.Player() == command.Game {
		commands.Submit(towertest.Say{Text: "open"})
	}
}

func TestWhatAServerSubmitsAsItLoadsIsRun(t *testing.T) {
	t.Parallel()
	c := with(config(), "main.toml", "[[entity]]\npath = 'Greeter'\nlocal = true\nGreeter = {}\n")
	c.Components = append(c.Components, ect.Define(Greeter{}))
	s := serve(t, c)
	one := join(t, c, s.url)
	one.hear("open")
	s.finish(one)
}
