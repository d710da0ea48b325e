package builtin_test

import (
	"slices"
	"testing"
	"time"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

func TestTimerNeverDrifts(t *testing.T) {
	t.Parallel()
	for _, rate := range []int{30, 60, 144} {
		for _, ms := range []int{1, 25, 100, 333, 1000} {
			config, _ := logicConfig("Timer = { repeat = true, after = '" + (time.Duration(ms) * time.Millisecond).String() + "' }")
			config.TickRate = rate
			g := apptest.Start(t, config)
			const ticks = 1500
			var got, want []int
			apptest.System[*builtin.TimerSystem](g, "It").Fired.Subscribe(nil, func(struct{}) { got = append(got, int(g.World().Tick())) })
			for n := 1; n*ms*rate <= ticks*1000; n++ {
				want = append(want, (n*ms*rate+999)/1000)
			}
			g.Step(ticks)
			if !slices.Equal(got, want) {
				t.Errorf("every %d ms at %d ticks a second: fired %d times, want %d, or in other ticks", ms, rate, len(got), len(want))
			}
		}
	}
}

func TestTimerFires(t *testing.T) {
	t.Parallel()
	for timer, want := range map[string]string{
		`{ after = "500ms" }`:                     "30 x",
		`{ after = 0 }`:                           "1 x",
		`{ after = 0.3333333333, repeat = true }`: "20 x, 40 x, 60 x",
		`{ after = "500ms", stopped = true }`:     "",
	} {
		g, trace := logicGame(t, "Timer = "+timer+logicNote("Timer.Fired", "x"))
		g.Step(60)
		trace.want(t, want)
	}
	g, trace := logicGame(t, "Timer = { after = 0, repeat = true }"+logicNote("Timer.Fired", "x"))
	g.Step(3)
	trace.want(t, "1 x, 2 x, 3 x")
}

func TestTimerStopsResumesAndStartsAgain(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Timer.after = "500ms"`+logicNote("Timer.Fired", "x")+"[[connect]]\nfrom = 'It:Timer.Fired'\nto = 'It:Timer.Start'")
	timer := apptest.System[*builtin.TimerSystem](g, "It")
	g.Step(12)
	timer.Stop()
	g.Step(100)
	if timer.Remaining() != 300*time.Millisecond {
		t.Errorf("%v remain", timer.Remaining())
	}
	timer.Stopped = false
	g.Step(60)
	trace.want(t, "130 x, 160 x")
}

func TestTimerFiresNoMoreOnceAHandlerHasDestroyedIt(t *testing.T) {
	t.Parallel()
	g, trace := logicGame(t, `Timer = { after = "1ms", repeat = true }`+logicNote("Timer.Fired", "x"))
	it := g.Entity("It")
	apptest.System[*builtin.TimerSystem](g, "It").Fired.Subscribe(nil, func(struct{}) { it.Destroy() })
	g.Step(2)
	trace.want(t, "1 x")
}

func TestTimerRefusesBadTimes(t *testing.T) {
	t.Parallel()
	logicFault(t, "Timer.after = -1", "after cannot be negative")
	logicFault(t, `Timer = { after = "1us", repeat = true }`, `after is too short to repeat; write at least "1ms"`)
}
