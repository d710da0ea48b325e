package builtin_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestSequenceLosesNoTickBetweenSteps(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `
		Transform = {}
		[entity.Sequence]
		Wait.duration = "500ms"
		"Probe#a".ticks = 2
		Tween = { duration = "100ms", position = [[6, 0]] }
		Sequence = { "Probe#b".ticks = 1, "Probe#c".ticks = 3 }
		Cue = {}`+logicNote("Sequence/Cue.Fired", "cue")+logicNote("Sequence.Finished", "end"))
	g.Step(100)
	trace.want(t, "30 +a, 32 -a, 38 +b, 39 -b, 39 +c, 42 -c, 43 cue, 43 end")
}

func TestSequenceIsStartedSkippedAndStopped(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Sequence = { stopped = true, "Probe#a" = {}, "Probe#b" = {} }`+logicNote("Sequence.Finished", "end"))
	s := apptest.System[*builtin.SequenceSystem](g, "It")
	for _, call := range []func(){s.Next, s.Start, s.Next, s.Start, s.Stop, s.Start, s.Next, s.Next, s.Next} {
		call()
		g.Step(1)
	}
	trace.want(t, "2 +a, 2 -a, 3 +b, 3 -b, 4 +a, 4 -a, 6 +a, 6 -a, 7 +b, 7 -b, 7 end")
	if current, ok := s.Current(); ok || !s.Stopped {
		t.Errorf("it is still at %s", ect.NameOf(current))
	}
}

func TestAnActionEndsAStepOnce(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `
		Sequence = { Timer.after = "50ms", Cue = {}, "Probe#a" = {}, "Probe#b" = {} }
		[[connect]]
		from = "It:Sequence/Timer.Fired"
		to = "It:Sequence.Next"
		[[connect]]
		from = "It:Sequence/Cue.Fired"
		to = "It:Sequence.Next"`)
	g.Step(10)
	trace.want(t, "4 +a")
}

func TestSequencePassesOverAFailedStep(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Sequence = { "Probe#a".panics = true, "Probe#b" = {} }`)
	g.AllowFailures()
	g.Step(3)
	trace.want(t, "1 +a, 1 +b")
	if !strings.Contains(g.Log(), "Probe#a") {
		t.Errorf("the log blames another: %q", g.Log())
	}
}

func TestAnEmptySequenceFinishes(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Sequence = {}`+logicNote("Sequence.Finished", "end"))
	g.Step(3)
	trace.want(t, "1 end")
}

func TestAStepThatRemovesItselfCostsNoOtherItsTurn(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Sequence = { "Probe#a" = { ticks = 1, leaves = true }, "Probe#b".ticks = 1, "Probe#c" = {} }`)
	g.Step(5)
	trace.want(t, "1 +a, 1 +b, 2 -b, 2 +c")
}
