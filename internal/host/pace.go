package host

import "time"

// maxCatchUp is the most real time that one frame makes up for. The rest of a longer gap, after a
// slow tick or a sleep, is dropped: the game slows down and never spirals.
const maxCatchUp = 100 * time.Millisecond

// Pace turns real time into whole ticks.
type Pace struct {
	Rate int     // ticks a second
	owed float64 // the fraction of a tick left over
}

// Advance returns how many ticks are due after some real time at a speed.
func (p *Pace) Advance(elapsed time.Duration, speed float64) int {
	limit := max(maxCatchUp, time.Second/time.Duration(p.Rate))
	p.owed += min(max(elapsed, 0), limit).Seconds() * speed * float64(p.Rate)
	due := int(p.owed)
	p.owed -= float64(due)
	return due
}

// Alpha returns how far real time has gone from the last tick to the next, from 0 to 1.
func (p *Pace) Alpha() float64 { return p.owed }

// frameLimit spaces frames evenly. It keeps a schedule, so a sleep that overruns does not lower the rate.
type frameLimit struct{ next time.Time }

// rest returns how long to wait after a frame that has ended now. A late frame is not made up for.
func (l *frameLimit) rest(now time.Time, fps int) time.Duration {
	l.next = l.next.Add(time.Second / time.Duration(fps))
	if l.next.Before(now) {
		l.next = now
	}
	return l.next.Sub(now)
}
