package fixturetest

import (
	"slices"
	"testing"
	"time"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
)

// BenchRollback reports what it costs a running game to go back 8 ticks, run them again and catch up, over the same 8 ticks in
// a twin with no history. start makes each of the two.
func BenchRollback(b *testing.B, start func() *apptest.Game) {
	const depth = 8
	w, twin := (*engine.World)(start().World()), (*engine.World)(start().World())
	run := func(w *engine.World) {
		runner, _ := engine.ServiceOf[*executor.Runner](w)
		for range depth {
			w.Step(runner.Run)
		}
	}
	timed := func(times *[]time.Duration, f func()) {
		began := time.Now()
		f()
		*times = append(*times, time.Since(began))
	}
	var plain, again []time.Duration
	h := w.Remember(true)
	for b.Loop() {
		timed(&plain, func() { run(twin) })
		run(w)
		timed(&again, func() {
			h.Back(h.Confirmed())
			run(w)
			h.CatchUp()
		})
		h.Confirm(w.Tick())
	}
	if w.Hash() != twin.Hash() {
		b.Fatal("the game that went back differs from its twin")
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(again), "ms/rollback")
	b.ReportMetric(float64(h.FrameSize())/1000, "kB/save")
	b.ReportMetric(median(again)/median(plain), "rollback/plain")
}
