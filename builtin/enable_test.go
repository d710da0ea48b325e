package builtin_test

import (
	"testing"
)

func TestEnableSetsItsTargetsFlag(t *testing.T) {
	t.Parallel()
	g, _ := logicGame(t, `Sequence = { "Enable#off" = { target = "../Log", on = false }, "Enable#on".target = "../Log" }`)
	for _, want := range []bool{false, true} {
		g.Step(1)
		if g.Entity("Log").Enabled() != want {
			t.Errorf("after tick %d the flag is not %v", g.World().Tick(), want)
		}
	}
}
