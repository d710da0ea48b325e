package fixturetest

import (
	"slices"
	"testing"
	"time"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/command/executor"
	"github.com/trellis/trellis/internal/engine"
)

// BenchRollback reports what it costs a running game to go back 8 ticks, run them again and catch up, over 8 ticks with no history.
// The two take turns, and between is called before each pair.
func BenchRollback(b *testing.B, g *apptest.Game, between func()) {
	const depth = 8
	w := (*engine.World)(g.World())
	runner, _ := engine.ServiceOf[*executor.Runner](w)
	run := func() {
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
	for b.Loop() {
		between()
		timed(&plain, run)
		h := w.Remember(true)
		run()
		timed(&again, func() {
			h.Back(h.Confirmed())
			run()
			h.CatchUp()
		})
		h.End()
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(again), "ms/rollback")
	b.ReportMetric(median(again)/median(plain), "rollback/plain")
}
