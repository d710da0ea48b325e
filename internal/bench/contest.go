package main

import (
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"time"
)

// side is one way of doing a contest's work.
type side struct {
	name string
	step func()
	sum  func() float64 // of what the steps have computed
}

// contest is the same work done by several sides. The first is the one that is judged.
type contest struct {
	name  string
	unit  string
	units int // in a step
	sides func() []side
}

type result struct {
	name        string
	nanoseconds float64 // for a unit
	allocations float64 // likewise
}

// sampleTime is how long the slowest side runs before the next has its turn.
const sampleTime = 20 * time.Millisecond

// run gives every side the same number of steps, in turns, and checks that all computed the same.
func (c contest) run(rounds int) ([]result, error) {
	sides := c.sides()
	var slowest time.Duration
	for _, s := range sides {
		s.measure(3)
		took, _ := s.measure(1)
		slowest = max(slowest, took)
	}
	steps := min(max(1, int(sampleTime/max(slowest, 1))), 2000)
	times, allocations := make([][]float64, len(sides)), make([][]float64, len(sides))
	runtime.GC()
	for round := range rounds {
		for turn := range sides {
			i := (round + turn) % len(sides)
			sides[i].step() // brings its world back into the caches
			took, allocated := sides[i].measure(steps)
			times[i] = append(times[i], float64(took)/float64(steps*c.units))
			allocations[i] = append(allocations[i], float64(allocated)/float64(steps*c.units))
		}
	}
	var results []result
	want := sides[0].sum()
	for i, s := range sides {
		// The sums add in different orders, so they may differ in the last digits.
		if got := s.sum(); got == 0 || !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
			return nil, fmt.Errorf("%s: %s computed %v, but %s computed %v", c.name, s.name, got, sides[0].name, want)
		}
		results = append(results, result{s.name, median(times[i]), median(allocations[i])})
	}
	return results, nil
}

func (s side) measure(steps int) (took time.Duration, allocations uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	start := time.Now()
	for range steps {
		s.step()
	}
	took = time.Since(start)
	runtime.ReadMemStats(&after)
	return took, after.Mallocs - before.Mallocs
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (c contest) print(w io.Writer, results []result) {
	own := results[0]
	fmt.Fprintf(w, "%-24s %s %.2f ns and %.3g allocations %s", c.name, own.name, own.nanoseconds, own.allocations, c.unit)
	for _, other := range results[1:] {
		fmt.Fprintf(w, "; %.2f of %s (%.2f ns)", own.nanoseconds/other.nanoseconds, other.name, other.nanoseconds)
	}
	fmt.Fprintln(w)
}
