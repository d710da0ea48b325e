package builtin_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// logicTrace collects what happened, each entry with its tick.
type logicTrace struct{ entries []string }

func (l *logicTrace) want(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(l.entries, ", "); got != want {
		t.Errorf("got trace\n%s\nwant\n%s", got, want)
	}
	l.entries = nil
}

// logicProbe is a step that lasts some ticks, or for ever, and that traces its turns.
type logicProbe struct {
	Ticks  int
	Panics bool
	Leaves bool
}

func (logicProbe) System() logicProbeSystem { return logicProbeSystem{} }

type logicProbeSystem struct {
	ect.System[logicProbe]
	Steps, Updates int

	trace validation.Service[*logicTrace]
}

func (s *logicProbeSystem) Note(what string) {
	trace := s.trace.Get()
	trace.entries = append(trace.entries, fmt.Sprint(s.World().Tick(), " ", what))
}

func (s *logicProbeSystem) Number(value float64) { s.Note(fmt.Sprint(value)) }

func (s *logicProbeSystem) label() string { return strings.TrimPrefix(ect.NameOf(s), "Probe#") }

func (s *logicProbeSystem) OnEnter() {
	s.Steps = 0
	s.Note("+" + s.label())
}

func (s *logicProbeSystem) OnExit() { s.Note("-" + s.label()) }

func (s *logicProbeSystem) OnUpdate(float64) { s.Updates++ }

func (s *logicProbeSystem) OnStep(float64) bool {
	if s.Component().Panics {
		panic("tripped")
	}
	if s.Component().Leaves {
		s.Remove()
	}
	s.Steps++
	return s.Steps == s.Component().Ticks
}

// logicConfig makes a scene of the entity "It", whose tables come first in text, and the entity "Log".
func logicConfig(text string) (app.Config, *logicTrace) {
	trace := &logicTrace{}
	return app.Config{
		Scene: "main.toml", Services: []any{trace},
		Components: []ect.Definition{ect.Define(logicProbe{}).Named("Probe")},
		Files: fstest.MapFS{
			"main.toml": {Data: []byte("[[entity]]\npath = 'Log'\nProbe = {}\n[[entity]]\npath = 'It'\n" + text)},
			"dot.toml":  {Data: []byte("[root]\ngroups = ['dots']\nTransform.position = [7, 7]\nLifetime.after = 1")},
		},
	}, trace
}

func logicGame(t *testing.T, text string) (*apptest.Game, *logicTrace) {
	t.Helper()
	config, trace := logicConfig(text)
	return apptest.Start(t, config), trace
}

// logicNote connects an action of "It" to the trace.
func logicNote(action, note string) string {
	return fmt.Sprintf("\n[[connect]]\nfrom = 'It:%s'\nto = 'Log:Probe.Note'\narg = '%s'\n", action, note)
}

func logicFault(t *testing.T, text, want string) {
	t.Helper()
	config, _ := logicConfig(text)
	if _, err := apptest.TryStart(t, config); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got the error %v, want one with %q", text, err, want)
	}
}

const logicMedley = `
Transform = {}
Shape = {}
Timer = { after = "70ms", repeat = true }
Spawner = { prefab = "dot.toml", every = "110ms", area = [9, 9], limit = 2 }
[entity.Sequence]
repeat = true
"Probe#a".ticks = 2
Together."Probe#b".ticks = 1
Together.Tween = { duration = "60ms", position = [[5, 1]], relative = true, color = ["red"] }
Cue = {}
Wait.duration = "100ms"
Wait.StateMachine = { next = { c = "d" }, "Probe#c".ticks = 2, "Probe#d" = {} }
`

func TestLogicSurvivesASaveInAnyTick(t *testing.T) {
	t.Parallel()
	const end = 32
	scene := logicMedley + logicNote("Timer.Fired", "fired") + logicNote("Sequence/Cue.Fired", "cue")
	whole, wholeTrace := logicGame(t, scene)
	whole.Step(end)
	for tick := range end / 2 {
		config, trace := logicConfig(scene)
		file := filepath.Join(t.TempDir(), "save")
		before := apptest.Start(t, config, "--snapshot", file)
		before.Step(tick)
		before.Close()
		after := apptest.Start(t, config, "--restore", file)
		after.Step(end - tick)
		if after.Hash() != whole.Hash() {
			t.Errorf("a save after tick %d ends in another state", tick)
		}
		trace.want(t, strings.Join(wholeTrace.entries, ", "))
	}
}

func TestATurnGoesOnWhenItsEntityIsEnabledAgain(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Sequence = { "Probe#a".ticks = 4, "Probe#b" = {} }`)
	g.Step(2)
	g.Entity("It").SetEnabled(false)
	g.Step(10)
	g.Entity("It").SetEnabled(true)
	g.Step(5)
	trace.want(t, "1 +a, 14 -a, 14 +b")
}

func TestWhatIsNestedInAStepSharesItsTurn(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `
		Sequence.repeat = true
		Sequence."Probe#a" = { ticks = 3, "Probe#in" = {}, Timer.after = "30ms" }`+logicNote("Sequence/Probe#a/Timer.Fired", "fired"))
	g.Step(5)
	trace.want(t, "1 +a, 1 +in, 2 fired, 3 -in, 3 -a, 3 +a, 3 +in, 5 fired")
}

func TestLogicAllocatesNothingInASteadyTick(t *testing.T) {
	allocations := func(scene string) float64 {
		g, _ := logicGame(t, "Transform = {}\nShape = {}\n"+scene)
		g.Step(10)
		// Step's own are taken off. The runs are short and many, as Go now and then allocates a cache for a type assertion.
		return testing.AllocsPerRun(200, func() { g.Step(4) }) - testing.AllocsPerRun(200, func() { g.Step(1) })
	}
	idle, busy := allocations(""), allocations(`
		Timer = { after = "50ms", repeat = true }
		Lifetime.after = "1h"
		Spawner = { prefab = "dot.toml", every = "1h" }
		Tween = { repeat = true, position = [[1, 1]], color = ["red"] }
		StateMachine = { "Wait#long".duration = "1h", Cue = {} }
		Sequence = { Together.Wait.duration = "1h", Cue = {} }`)
	if busy > idle {
		t.Errorf("3 ticks allocate %v times, and %v times with no logic", busy, idle)
	}
}
