package inspect

import (
	"cmp"
	"slices"
	"time"

	"github.com/trellis/trellis/internal/engine"
)

// sampleEvery is the number of ticks from one in which the systems are timed to the next. It is prime, or at several ticks
// a frame it would always fall on the first, whose caches are cold.
const sampleEvery = 13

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
func (g *Game) Drew(took time.Duration) { g.Costs.Draw = g.draws.add(took) }

// measure takes the whole tick's time from those that the clocks did not slow.
func (g *Game) measure() {
	if g.profile == nil {
		return
	}
	g.wait--
	if !g.profile.Sampling || g.Costs.Tick == 0 {
		g.Costs.Tick = g.ticks.add(time.Since(g.sampled))
	}
	if !g.profile.Sampling {
		return
	}
	costs, recent := g.profile.Take(), map[string]samples{}
	for i, c := range costs {
		own := g.systems[c.Name]
		costs[i].Time = own.add(c.Time)
		recent[c.Name] = own
	}
	slices.SortStableFunc(costs, func(a, b engine.Cost) int { return cmp.Compare(b.Time, a.Time) })
	g.Costs.Systems, g.systems, g.wait = costs, recent, sampleEvery-1
}

// samples holds the latest few measures of something.
type samples struct {
	ring  [15]time.Duration
	taken int
}

// add returns the median, which one interruption by the system or the collector does not move.
func (s *samples) add(sample time.Duration) time.Duration {
	s.ring[s.taken%len(s.ring)] = sample
	s.taken++
	sorted := s.ring
	n := min(s.taken, len(sorted))
	slices.Sort(sorted[:n])
	return sorted[(n-1)/2]
}
