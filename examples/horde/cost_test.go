package main

import (
	"fmt"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/fixturetest"
)

// siege is the fourth minute of a night, held there: every weapon is at its fourth rank, the dead are replaced at once, and the hero
// neither dies nor gains a level.
type siege struct {
	*bot
}

func besiege(tb testing.TB, horde int) *siege {
	tb.Helper()
	s := &siege{play(tb, config())}
	s.night().Limit = horde
	s.clearWaves()
	for kind, share := range []float64{0.5, 0.25, 0.1, 0.12, 0.03} {
		name := []string{"ghoul", "skeleton", "bat", "ghost", "gourd"}[kind]
		e := s.waves().NewChild(name)
		err := ect.Add(e, func(w *Wave) {
			w.Monster, w.Until, w.Rate, w.Pack = prefab.NewRefTo[*builtin.TransformSystem](monsterPrefab(name).String()), time.Hour, [2]float64{1500 * share, 1500 * share}, 4
		})
		if err != nil {
			tb.Fatal(err)
		}
		wave, _ := ect.Lookup[*WaveSystem](e)
		wave.Arena.Set(s.Entity("@arena"))
	}
	s.arm(4)
	apptest.System[*ExperienceSystem](s.Game, "@hero").Points = math.MinInt32
	apptest.System[*HeroSystem](s.Game, "@hero").Bonus.Armor = 1e9
	apptest.System[*builtin.BodySystem](s.Game, "@hero").Mass = 1000 // so that no crowd holds her still
	return s
}

// lap walks the hero round an octagon, in 240 ticks.
func (s *siege) lap() {
	s.night().Seconds = 200
	for i := range 8 {
		s.walk(pixel.Unit(float64(i) * math.Pi / 4))
		s.Step(30)
	}
}

// allocations returns how many some ticks make, beyond those of the checks that end each call of Step.
func (s *siege) allocations(ticks int) float64 {
	return testing.AllocsPerRun(1, func() { s.Step(ticks) }) - testing.AllocsPerRun(1, func() { s.Step(0) })
}

// In a steady tick the hero walks through the crowd, and the monsters find their way to her, push each other and are animated.
// No key goes up or down, no sound starts, and nothing is spawned or destroyed. Now and then a buffer still outgrows all that it
// has held before, so the test allows a handful of allocations in four seconds.
func TestASteadyTickAllocatesNothing(t *testing.T) {
	horde := 2000
	if testing.Short() {
		horde = 300
	}
	s := besiege(t, horde)
	s.arm(0)
	apptest.System[*HealthSystem](s.Game, "@hero").grace = math.MaxFloat32
	s.StepUntil(600, func() bool { return s.night().Alive >= horde })
	s.clearWaves()
	for range 3 {
		s.lap()
	}
	total, walked := 0.0, 0.0
	for i := range 16 {
		s.walk(pixel.Unit(float64(i) * math.Pi / 4))
		from := s.place()
		total += s.allocations(15)
		walked += from.To(s.place()).Len()
	}
	t.Logf("240 ticks made %v allocations", total)
	if total > 12 || walked < 200 {
		t.Errorf("240 ticks, in which the hero walked %.0f pixels, made %v allocations", walked, total)
	}
}

// A spawn allocates the new Collider's own layers and mask, and a sound its voice.
func TestAFightHardlyAllocates(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays half a minute with 2,000 monsters")
	}
	s := besiege(t, 2000)
	for range 6 {
		s.lap()
	}
	before := s.night().Slain
	got, slain := s.allocations(120), (s.night().Slain-before)/2
	t.Logf("120 ticks with %d deaths made %v allocations", slain, got)
	if slain < 50 || got > 12*float64(slain) {
		t.Errorf("120 ticks with %d deaths made %v allocations", slain, got)
	}
}

// BenchmarkTick times real play: the hero walks, five weapons fire, and monsters die, drop gems and are replaced.
func BenchmarkTick(b *testing.B) {
	for _, horde := range []int{2000, 5000} {
		b.Run(fmt.Sprint(horde), func(b *testing.B) {
			s := besiege(b, horde)
			for range 4 {
				s.lap()
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			slain := s.night().Slain
			for b.Loop() {
				s.lap()
			}
			runtime.ReadMemStats(&after)
			ticks := float64(240 * b.N)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*b.Elapsed().Seconds()/ticks, "ms/tick")
			b.ReportMetric(float64(after.Mallocs-before.Mallocs)/ticks, "allocs/tick")
			b.ReportMetric(float64(s.night().Slain-slain)/ticks, "deaths/tick")
			b.ReportMetric(float64(s.night().Alive), "monsters")
		})
	}
}

func BenchmarkRollback(b *testing.B) {
	for _, horde := range []int{150, 300, 600, 2000} {
		b.Run(fmt.Sprint(horde), func(b *testing.B) {
			fixturetest.BenchRollback(b, func() *apptest.Game {
				s := besiege(b, horde)
				s.lap()
				return s.Game
			})
		})
	}
}
