package builtin_test

import (
	"testing"
)

func TestTogetherLastsAsLongAsItsLongestStep(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Sequence = { repeat = true, Together = { "Probe#a".ticks = 1, Wait.duration = "50ms", Timer = {} } }`)
	g.Step(7)
	trace.want(t, "1 +a, 3 -a, 3 +a, 6 -a, 6 +a")
}
