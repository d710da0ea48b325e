package builtin

import (
	"errors"
	"math"
	"time"
)

// tickParts divides a tick so finely that any whole number of microseconds is a whole number of parts.
const tickParts = 1_000_000

// shortestPeriod bounds how often a repeating timer fires within one tick.
const shortestPeriod = time.Millisecond

// stopwatch measures game time in whole parts of a tick, so that it never drifts as a sum of floats would.
type stopwatch struct {
	Parts int64
	Step  float64 // seconds in a tick; 0 before the first
}

func (w *stopwatch) tick(dt float64) { w.Parts, w.Step = w.Parts+tickParts, dt }

func (w *stopwatch) partsIn(d time.Duration) int64 {
	return int64(math.Round(min(d.Seconds()/w.Step*tickParts, math.MaxInt64/2)))
}

func (w *stopwatch) reached(d time.Duration) bool { return w.Parts >= w.partsIn(d) }

// lap takes one period off the watch if it has run that long. What is left over counts towards the next.
// A period of 0 is one tick.
func (w *stopwatch) lap(period time.Duration) bool {
	parts := int64(tickParts)
	if period > 0 {
		parts = w.partsIn(max(period, shortestPeriod))
	}
	if w.Parts < parts {
		return false
	}
	w.Parts -= parts
	return true
}

// until returns how long the watch has to run to reach d.
func (w *stopwatch) until(d time.Duration) time.Duration {
	return max(0, d-time.Duration(math.Round(float64(w.Parts)/tickParts*w.Step*float64(time.Second))))
}

func checkSpan(key string, d time.Duration) error {
	if d < 0 {
		return errors.New(key + " cannot be negative")
	}
	return nil
}

func checkPeriod(key string, d time.Duration) error {
	if 0 < d && d < shortestPeriod {
		return errors.New(key + " is too short to repeat; write at least \"1ms\"")
	}
	return checkSpan(key, d)
}
