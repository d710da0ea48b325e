package command_test

import (
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// game is the tower game, after its first tick, with a few more commands.
type game struct {
	*apptest.Game
	command.Executor
	command.History
	refused []string
}

func start(t *testing.T, args ...string) *game {
	t.Helper()
	config := towertest.Config()
	config.UndoSteps = 5
	config.Commands = append(config.Commands, command.Define[Trick](), command.Define[Scale]().Named("Resize"))
	g := &game{Game: apptest.Start(t, config, args...)}
	g.Executor, _ = ect.Service[command.Executor](g.World())
	g.History, _ = ect.Service[command.History](g.World())
	g.OnRefused(nil, func(r command.Refusal) { g.refused = append(g.refused, r.Reason) })
	g.Step(1)
	return g
}

func (g *game) town() *towertest.TownSystem {
	return apptest.System[*towertest.TownSystem](g.Game, "Town")
}

func (g *game) towers() []ect.Entity { return slices.Collect(g.Entity("Town").Children()) }

func (g *game) do(commands ...command.Command) {
	for _, c := range commands {
		g.Submit(c)
	}
	g.Step(1)
}

func want[T any](t *testing.T, what string, got, expected T) {
	t.Helper()
	if !reflect.DeepEqual(got, expected) {
		t.Errorf("%s: got %#v, want %#v", what, got, expected)
	}
}

// Trick misbehaves in the way that it names.
type Trick struct{ Name string }

func (k Trick) Validate(c *command.Context) error {
	if k.Name == "spawn in Validate" {
		c.World().Root().NewChild("Early")
	}
	return nil
}

func (k Trick) Execute(c *command.Context) error {
	switch k.Name {
	case "follow up":
		commands, _ := ect.Service[command.Executor](c.World())
		commands.Submit(towertest.Say{Text: "later"})
	case "spawn for each tower":
		town, _ := c.World().Find("Town")
		for range town.Children() {
			c.World().Root().NewChild("Extra")
		}
	case "build four":
		build := command.Amend{Command: towertest.Build{}}
		return command.Group{build, build, build, build}.Execute(c)
	case "replace the town":
		town, _ := c.World().Find("Town")
		c.Destroy(town)
		c.World().Root().NewChild("Town").NewChild("Hut")
	}
	return nil
}

func (Trick) Undo(*command.Context) error { return nil }

type Scale struct{ By []float64 }

func (s Scale) Execute(c *command.Context) error {
	c.World().Logf("scale %v", s.By)
	return nil
}

func TestCommandsRunInOrderAtTheStartOfTheNextTick(t *testing.T) {
	g := start(t)
	g.Submit(towertest.Say{Text: "a"})
	g.Submit(&towertest.Say{Text: `$HOME "b" 'c' \ <é> 日本語 ` + "\n\x00"})
	want(t, "before the tick", len(g.town().Said), 0)
	g.Step(1)
	want(t, "said", g.town().Said, []string{"1: a", `1: $HOME "b" 'c' \ <é> 日本語 ` + "\n\x00"})
	want(t, "roster", g.town().Roster, []string{"joined 1"})
}

func TestWhatRunsIsACopy(t *testing.T) {
	g := start(t, "--log-commands")
	by := []float64{0.1, 2}
	g.Submit(Scale{by})
	by[1] = 3
	g.do(Scale{[]float64{math.NaN()}}, towertest.Upgrade{})
	want(t, "log", g.Log(), `scale [0.1 2]
tick 2: player 1: Resize {"By":[0.1,2]}
tick 2: player 1: Upgrade {"Tower":"00000000-0000-0000-0000-000000000000"}: refused: there is no entity 00000000-0000-0000-0000-000000000000
`)
	want(t, "refusal", g.refused[0], "Resize cannot travel: json: unsupported value: NaN")
}

func TestARefusedCommandChangesNothingAndItsSenderIsTold(t *testing.T) {
	g := start(t)
	g.do(towertest.Build{}, towertest.Build{}, towertest.Build{})
	g.Tap("B")
	g.Step(1)
	before := g.Hash() // with the key, which the shared Input notes
	g.Step(1)
	desk := apptest.System[*towertest.DeskSystem](g.Game, "Desk")
	want(t, "hash", g.Hash(), before)
	want(t, "the local system heard", desk.Refused, []command.Refusal{{Command: towertest.Build{}, Reason: "a tower costs 30 gold"}})
	want(t, "the shared system heard", g.town().Refused, nil)

	g.Tap("G")
	g.Step(2)
	want(t, "the local system heard", len(desk.Refused), 1)
	want(t, "the shared system heard", g.town().Refused, []string{"a tower costs 30 gold"})
}

func TestAGroupThatACommandExecutesValidatesEachMember(t *testing.T) {
	g := start(t)
	g.do(Trick{"build four"})
	want(t, "refused", g.refused, []string{"a tower costs 30 gold"})
	want(t, "towers", len(g.towers()), 0)
}

func TestACommandFromACommandIsTheGames(t *testing.T) {
	g := start(t)
	g.do(Trick{"follow up"})
	g.do(towertest.Say{Text: "mine"})
	want(t, "said", g.town().Said, []string{"0: later", "1: mine"})
}

func TestAWaitingCommandOfTheSimulationSurvivesASave(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.save")
	g := start(t, "--snapshot", file)
	g.Tap("G")
	g.Step(1)
	want(t, "towers when saved", len(g.towers()), 0)
	g.Close()

	straight := start(t)
	straight.Tap("G")
	straight.Step(2)
	restored := start(t, "--restore", file)
	want(t, "towers", len(restored.towers()), 1)
	want(t, "hash", restored.Hash(), straight.Hash())
}

func TestAPanicIsContained(t *testing.T) {
	g := start(t)
	g.AllowFailures()
	g.do(towertest.Break{}, Trick{"spawn in Validate"}, towertest.Say{Text: "still here"})
	want(t, "refused", g.refused, []string{
		"Execute panicked: broken",
		"Validate panicked: trellis: NewChild is not allowed in a command's Validate, which must change nothing; do it in Execute",
	})
	want(t, "what it spawned", g.towers(), nil)
	want(t, "said", g.town().Said, []string{"1: still here"})
	if log := g.Log(); !strings.Contains(log, "tick 2: the command Break failed: Execute panicked: broken\ngoroutine") {
		t.Errorf("the log has no stack:\n%s", log)
	}
}

type stranger struct{}

func (stranger) Execute(*command.Context) error { return nil }

func TestMistakesInSubmitPanic(t *testing.T) {
	g := start(t)
	for text, c := range map[string]command.Command{
		"trellis: the command command_test.stranger is not defined; add command.Define[stranger]() to Config.Commands": stranger{},
		"trellis: Say has no Undo, so it cannot be in a Group or an Amend; submit it by itself":                        command.Group{towertest.Say{}},
		"trellis: Submit was given a nil command":                                                                      nil,
	} {
		func() {
			defer func() { want[any](t, "panic", recover(), text) }()
			g.Submit(c)
		}()
	}
}
