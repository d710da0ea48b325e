package prefab_test

import (
	"testing"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestAChangeOfLevelEmptiesTheHistory(t *testing.T) {
	g := apptest.Start(t, towertest.Config())
	commands, _ := ect.Service[command.Executor](g.World())
	history, _ := ect.Service[command.History](g.World())
	commands.Submit(towertest.Build{})
	g.Step(1)
	if !history.CanUndo().Get() {
		t.Fatal("the command made no step")
	}
	if err := prefab.NewRef("main.toml").Replace(g.World().Root()); err != nil {
		t.Fatal(err)
	}
	g.Step(1)
	if history.CanUndo().Get() {
		t.Error("the old level's step can be undone in the new one")
	}
}
