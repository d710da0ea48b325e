package ect_test

import (
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/scenerefs"
)

type Counter struct{}

func (Counter) System() CounterSystem { return CounterSystem{} }

func (Counter) OnBatch(b ect.Batch[CounterSystem], _ float64) {
	for s := range b.All() {
		s.Count++
		if s.misdeed != nil {
			s.misdeed()
		}
	}
}

type CounterSystem struct {
	ect.System[Counter]
	Count   int
	misdeed func()
}

type Boid struct{ Start float64 }

func (c Boid) System() BoidSystem { return BoidSystem{At: c.Start} }

type BoidSystem struct {
	ect.System[Boid]
	Leader   scenerefs.Optional[*BoidSystem]
	Moved    actions.Action[float64]
	At, next float64
	misdeed  func()
}

func (s *BoidSystem) OnCompute(dt float64) {
	if leader, ok := s.Leader.Get(); ok {
		s.next = s.At + math.Sin(leader.At-s.At)*dt
	}
	if s.misdeed != nil {
		s.misdeed()
	}
}

func (s *BoidSystem) OnUpdate(float64) {
	s.At = s.next
	s.Moved.Execute(s.At)
}

func TestABatchHoldsExactlyTheRunningSystems(t *testing.T) {
	w := worldtest.New(t, ect.Define(Counter{}))
	var counters []*CounterSystem
	for range 3000 {
		counters = append(counters, worldtest.Add(t, w.Root().NewChild("c"), Counter{}))
	}
	w.Step(1)
	for i := 0; i < len(counters); i += 7 {
		[]func(){func() { counters[i].SetEnabled(false) }, func() { counters[i].Entity().SetPaused(true) }}[i%2]()
	}
	w.Step(2)
	for i, c := range counters {
		if want := 1 + 2*min(i%7, 1); c.Count != want {
			t.Fatalf("counter %d was in %d batches, want %d", i, c.Count, want)
		}
	}
}

func flock(t *testing.T, size int) (*worldtest.World, []*BoidSystem) {
	t.Helper()
	w := worldtest.New(t, ect.Define(Boid{}), ect.Define(Counter{}))
	boids := make([]*BoidSystem, size)
	for i := range boids {
		boids[i] = worldtest.Add(t, w.Root().NewChild("boid"), Boid{Start: float64(i)})
		boids[i].Leader.Set(boids[i/2].Entity())
		boids[i].Entity().JoinGroup("boids")
	}
	return w, boids
}

func TestComputeGivesTheSameOnOneCoreAndOnMany(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var hashes []string
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		w, boids := flock(t, 500)
		for _, s := range boids[:50] {
			s.misdeed = func() { // The race detector shows that getters fill no caches unguarded.
				found, _ := w.Find(s.Entity().Path())
				byID, _ := w.ByID(found.ID())
				for range w.Group("boids") {
					break
				}
				for range ect.Under[*BoidSystem](byID) {
					s.next++
				}
			}
		}
		before := w.Engine.Hash()
		w.Step(5)
		hashes = append(hashes, w.Engine.Hash())
		if w.Engine.Hash() == before {
			t.Fatal("nothing moved")
		}
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes differ: %v", hashes)
	}
}

func TestCrowdHooksRefuseWhatDependsOnOrder(t *testing.T) {
	for what, misdeed := range map[string]func(s *BoidSystem){
		"Destroy":    func(s *BoidSystem) { s.Entity().Destroy() },
		"NewChild":   func(s *BoidSystem) { s.Entity().NewChild("x") },
		"SetEnabled": func(s *BoidSystem) { s.SetEnabled(false) },
		"Remove":     func(s *BoidSystem) { s.Remove() },
		"Add":        func(s *BoidSystem) { _ = ect.Add[Counter](s.Entity(), nil) },
		"Set":        func(s *BoidSystem) { s.Leader.Set(ect.Entity{}) },
		"Execute":    func(s *BoidSystem) { s.Moved.Execute(1) },
		"Rand":       func(s *BoidSystem) { s.Rand() },
	} {
		w, boids := flock(t, 2)
		boids[0].misdeed = func() { misdeed(boids[0]) }
		worldtest.Add(t, w.Root().NewChild("c"), Counter{}).misdeed = func() { misdeed(boids[1]) }
		w.Step(2)
		failures := w.TakeFailures()
		for i, hook := range []string{"OnCompute", "OnBatch"} {
			want := what + " is not allowed in " + hook + ", which runs systems in no fixed order; do it in OnUpdate"
			if len(failures) != 2 || !strings.Contains(failures[i], want) || !ect.IsRunning(boids[1]) {
				t.Errorf("want a failure with %q, got %q", want, failures)
			}
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w, boids := flock(t, 300)
	heard := 0
	for _, s := range boids {
		s.Moved.Subscribe(worldtest.Add(t, s.Entity(), Counter{}), func(float64) { heard++ })
	}
	w.Step(2)
	if allocations := testing.AllocsPerRun(20, func() { w.Step(1) }); allocations != 0 || heard == 0 {
		t.Errorf("a tick makes %v allocations, with %d handler calls in all", allocations, heard)
	}
}

func TestMemoryIsFlatOverSpawnsAndDestroys(t *testing.T) {
	w, boids := flock(t, 1)
	churn := func(ticks int) int64 {
		for range ticks {
			box := w.Root().NewChild("box")
			for range 50 {
				s := worldtest.Add(t, box.NewChild("boid"), Boid{})
				s.Leader.Set(boids[0].Entity())
				s.Entity().JoinGroup("boids")
				s.Entity().SetAlias("newest")
				boids[0].Moved.Subscribe(s, func(float64) {})
			}
			w.Step(1)
			box.Destroy()
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := churn(20)
	if grown := churn(400) - before; grown > 40_000 { // 2 bytes for each of 20,000 entities
		t.Errorf("the heap grew by %d bytes", grown)
	}
	runtime.KeepAlive(w)
}
