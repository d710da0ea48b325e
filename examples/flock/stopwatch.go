package main

import (
	"cmp"
	"runtime"
	"time"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// Stopwatch shows how long a tick takes, from the first OnCompute to the end of the updates. Put it first in the
// scene. The clock differs from run to run, so it keeps its readings out of the game's state.
type Stopwatch struct{}

func (Stopwatch) System() StopwatchSystem { return StopwatchSystem{} }

type StopwatchSystem struct {
	ect.System[Stopwatch]

	began   time.Time     `ect:"-"`
	average time.Duration `ect:"-"`
}

func (s *StopwatchSystem) OnCompute(float64) { s.began = time.Now() } //trellis:allow

func (s *StopwatchSystem) OnLateUpdate(float64) {
	took := time.Since(s.began) //trellis:allow
	s.average = (cmp.Or(s.average, took)*15 + took) / 16
}

func (s *StopwatchSystem) OnGUI(g *builtin.GUI) {
	g.Text("%.1f ms a tick on %d cores", s.average.Seconds()*1000, runtime.GOMAXPROCS(0))
}
