package command_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

// state is the dump's entities: all that the hash covers but for the random generator, which an undo leaves as it is.
func (g *game) state() string {
	var dump struct{ Entities json.RawMessage }
	if err := json.Unmarshal(g.Dump(), &dump); err != nil {
		panic(err)
	}
	return string(dump.Entities)
}

func TestBuildUpgradeSellUndoAndRedo(t *testing.T) {
	g := start(t)
	g.do(towertest.Build{})
	states := []string{g.state()}
	g.do(towertest.Build{})
	states = append(states, g.state())
	tower := g.towers()[1].ID()
	g.do(towertest.Upgrade{Tower: tower})
	states = append(states, g.state())
	g.do(&towertest.Sell{Tower: tower})
	states = append(states, g.state())
	hash := g.Hash()
	want(t, "gold", g.town().Gold.Get(), 60)

	for i := 2; i >= 0; i-- {
		g.Undo()
		g.Step(1)
		want(t, "after an undo", g.state(), states[i])
	}
	for i := 1; i <= 3; i++ {
		g.Redo()
		g.Step(1)
		want(t, "after a redo", g.state(), states[i])
	}
	want(t, "hash", g.Hash(), hash)

	for _, move := range []func(){g.Undo, g.Undo, g.Undo, g.Redo, g.Redo, g.Redo} {
		move()
	}
	g.Step(1)
	want(t, "hash after all six in one tick", g.Hash(), hash)
	want(t, "refused", g.refused, nil)
}

func TestUndoBringsBackWhatWasReplacedUnderItsName(t *testing.T) {
	g := start(t)
	g.do(towertest.Build{})
	before := g.Hash()
	g.do(Trick{"replace the town"})
	g.Undo()
	g.Step(1)
	want(t, "hash", g.Hash(), before)
}

func TestARedoThatSpawnsMoreTakesNoIDOfAnother(t *testing.T) {
	g := start(t)
	g.Entity("Town").NewChild("Well")
	g.do(Trick{"spawn for each tower"})
	first := g.Entity("Extra").ID()
	g.Undo()
	g.Step(1)
	mill := g.Entity("Town").NewChild("Mill")
	g.Redo()
	g.Step(1)
	ids := map[uuid.UUID]bool{mill.ID(): true}
	for e := range g.World().Root().Children() {
		ids[e.ID()] = true
	}
	want(t, "the first id", g.Entity("Extra").ID(), first)
	want(t, "distinct ids", len(ids), 6)
	g.Undo()
	g.Step(1)
	want(t, "top entities", len(slices.Collect(g.World().Root().Children())), 3)
	want(t, "the mill lives", mill.Alive(), true)
}

func TestAGroupIsOneStepAndAllOrNothing(t *testing.T) {
	g := start(t)
	empty := g.state()
	g.do(command.Group{towertest.Build{}, command.Group{towertest.Build{}}})
	two := g.state()
	want(t, "towers", len(g.towers()), 2)

	group := command.Group{towertest.Upgrade{Tower: g.towers()[0].ID()}, towertest.Build{}, towertest.Build{}}
	g.do(group)
	want(t, "after a refused group", g.state(), two)
	want(t, "refusal", apptest.System[*towertest.DeskSystem](g.Game, "Desk").Refused, []command.Refusal{{Command: group, Reason: "a tower costs 30 gold"}})
	g.Undo()
	g.Step(1)
	want(t, "after one undo", g.state(), empty)
}

func TestAmendJoinsTheLatestStep(t *testing.T) {
	g := start(t)
	g.do(command.Amend{Command: towertest.Build{}})
	tower := g.towers()[0].ID()
	level := func() int {
		s, _ := ect.Lookup[*towertest.TowerSystem](g.towers()[0])
		return s.Level
	}
	g.do(towertest.Upgrade{Tower: tower})
	g.do(command.Amend{Command: towertest.Upgrade{Tower: tower}})
	want(t, "level", level(), 3)
	g.Undo()
	g.Step(1)
	want(t, "level after an undo", level(), 1)
	g.do(command.Amend{Command: towertest.Upgrade{Tower: tower}})
	g.Undo()
	g.Step(1)
	want(t, "level after an undo of an amendment to nothing", level(), 1)
}

func TestAnUndoThatFailsLeavesItsStep(t *testing.T) {
	g := start(t)
	g.do(towertest.Build{}, towertest.Build{})
	first, second := g.towers()[0], g.towers()[1]
	g.do(command.Group{towertest.Upgrade{Tower: first.ID()}, towertest.Upgrade{Tower: second.ID()}})
	gone := first.ID().String()
	first.Destroy()
	g.Step(1)
	before := g.Hash()
	g.Undo()
	g.Step(1)
	want(t, "refused", g.refused, []string{"there is no entity " + gone})
	want(t, "hash", g.Hash(), before)
	want(t, "can redo", g.CanRedo().Get(), false)

	g.Clear()
	g.Step(1)
	want(t, "can undo", g.CanUndo().Get(), false)
}

func TestUndoOfASaleNeedsTheParent(t *testing.T) {
	g := start(t)
	g.do(towertest.Build{})
	lot := g.World().Root().NewChild("Lot")
	tower := g.towers()[0]
	if err := tower.SetParent(lot); err != nil {
		t.Fatal(err)
	}
	g.do(&towertest.Sell{Tower: tower.ID()})
	lot.Destroy()
	g.Undo()
	g.Step(1)
	want(t, "refused", g.refused, []string{`cannot bring "tower" back: its parent has been destroyed`})
	want(t, "gold", g.town().Gold.Get(), 80)
}

// The model is a list of the states that the game has been in, of which it keeps the latest six.
func TestHistoryAgainstAListOfStates(t *testing.T) {
	for seed := range 20 {
		g := start(t)
		states, at := []string{g.state()}, 0
		for _, move := range rapid.SliceOfN(rapid.IntRange(0, 599), 40, 40).Example(seed) {
			var tower uuid.UUID
			if towers := g.towers(); len(towers) > 0 {
				tower = towers[move/6%len(towers)].ID()
			}
			g.refused = nil
			switch move % 6 {
			case 0, 1, 2:
				g.do([]command.Command{towertest.Build{}, towertest.Upgrade{Tower: tower}, &towertest.Sell{Tower: tower}}[move%6])
				if g.refused == nil {
					states = append(states[max(at-4, 0):at+1], g.state())
					at = len(states) - 1
				}
			case 3, 4:
				g.Undo()
				at = max(at-1, 0)
			case 5:
				g.Redo()
				at = min(at+1, len(states)-1)
			}
			g.Step(1)
			if g.state() != states[at] || g.CanUndo().Get() != (at > 0) || g.CanRedo().Get() != (at < len(states)-1) {
				t.Fatalf("seed %d: after move %d the game is not in state %d of %d:\n%s", seed, move, at, len(states), g.state())
			}
		}
	}
}
