package online

import (
	"slices"
	"time"
)

// timing is what a link has measured of its line.
type timing struct {
	began     time.Time
	roundTrip time.Duration
	// gaps holds the latest counts of ticks between the one that the client had and the last that a command, sent then, would have missed.
	gaps  [8]uint64
	count int
}

func (t *timing) note(roundTrip time.Duration, gap uint64) {
	if t.count > 1 { // The first is the handshake's, which has waited for a tick.
		roundTrip = (3*t.roundTrip + roundTrip) / 4
	}
	t.roundTrip, t.gaps[t.count%len(t.gaps)] = max(roundTrip, 0), gap
	t.count++
}

func (l *link) noteHandshake(took time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timing = timing{began: l.timing.began}
	l.timing.note(took, uint64(took.Seconds()*float64(l.options.TickRate))+1)
}

// measured returns the round trip, and how many ticks a client must be ahead of the latest that it has for its commands to come in time.
func (l *link) measured() (roundTrip time.Duration, lead uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.timing.roundTrip, slices.Max(l.timing.gaps[:]) + 1
}

// ping measures one connection until it ends, with a small share of the messages that the server reads in a second.
func (l *link) ping(p *peer, rate int) {
	every := time.Second
	if l.options.MaxPrediction > 0 {
		every /= 4
	}
	for sleep(p.ctx, max(every, 16*time.Second/time.Duration(rate))) {
		l.mu.Lock()
		if !l.needsStart { // The answer would queue behind the world.
			p.send(encode(clientMessage{Ping: &ping{Sent: time.Since(l.timing.began), Have: l.have}}), 0)
		}
		l.mu.Unlock()
	}
}
