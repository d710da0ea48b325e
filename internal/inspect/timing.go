package inspect

import (
	"cmp"
	"slices"
	"time"

	"github.com/trellis/trellis/internal/engine"
)

// sampleEvery is the number of ticks from one in which the systems are timed to the next.
const sampleEvery = 12

// StartTiming has the game measure its [Costs].
func (g *Game) StartTiming() {
	if g.profile == nil {
		g.profile, g.wait, g.sampled = g.World.Profile(), 0, time.Now()
	}
}

// StopTiming takes the clocks out of the game's schedule.
func (g *Game) StopTiming() {
	if g.profile != nil {
		g.profile.Close()
		g.profile = nil
	}
}

// Drew notes how long a frame took to draw.
func (g *Game) Drew(took time.Duration) { g.Costs.Draw = blend(g.Costs.Draw, took, 30) }

// measure takes the whole tick's time from those that the clocks did not slow.
func (g *Game) measure() {
	if g.profile == nil {
		return
	}
	if g.wait--; !g.profile.Sampling || g.Costs.Tick == 0 {
		g.Costs.Tick = blend(g.Costs.Tick, time.Since(g.sampled), 30)
	}
	if !g.profile.Sampling {
		return
	}
	costs := g.profile.Take()
	for i, c := range costs {
		if j := slices.IndexFunc(g.Costs.Systems, func(old engine.Cost) bool { return old.Name == c.Name }); j >= 0 {
			costs[i].Time = blend(g.Costs.Systems[j].Time, c.Time, 5)
		}
	}
	slices.SortStableFunc(costs, func(a, b engine.Cost) int { return cmp.Compare(b.Time, a.Time) })
	g.Costs.Systems, g.wait = costs, sampleEvery-1
}

// blend adds a sample to an average over about n of them.
func blend(average, sample, n time.Duration) time.Duration {
	if average == 0 {
		return sample
	}
	return average + (sample-average)/n
}
