package engine_test

import (
	"testing"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
)

type Timed struct{ Panics bool }

func (Timed) System() TimedSystem { return TimedSystem{} }

type TimedSystem struct {
	ect.System[Timed]
	Updates int
}

func (s *TimedSystem) OnLateUpdate(float64) {}

func (s *TimedSystem) OnUpdate(float64) {
	s.Updates++
	if s.Component().Panics {
		panic("on purpose")
	}
}

func TestAProfileCountsEveryCallAndChangesNone(t *testing.T) {
	catalog, err := engine.NewCatalog(nil, []engine.Definition{engine.Definition(ect.Define(Timed{}))})
	if err != nil {
		t.Fatal(err)
	}
	w := engine.NewWorld(engine.Options{Catalog: catalog})
	add := func(n int, panics bool) {
		for range n {
			if err := engine.Add(w.Root().NewChild("Timed"), nil, func(c *Timed) { c.Panics = panics }); err != nil {
				t.Fatal(err)
			}
		}
	}
	var p *engine.Profile
	step := func(want int) {
		t.Helper()
		w.Step()
		calls := 0
		for _, cost := range p.Take() {
			calls += cost.Calls
		}
		if calls != want {
			t.Errorf("tick %d timed %d calls, want %d", w.Tick(), calls, want)
		}
	}
	add(100, false)
	w.Step()
	p = w.Profile()
	step(0)
	p.Sampling = true
	add(1, true)
	add(50, false)
	step(2 * 150)
	p.Close()
	step(0)

	updates := 0
	engine.Each(w.Root(), func(s *TimedSystem) bool { updates += s.Updates; return true })
	if want := 4*100 + 2*50; updates != want || len(w.Failures()) != 1 {
		t.Errorf("there were %d updates and %d failures, want %d and 1", updates, len(w.Failures()), want)
	}
}
