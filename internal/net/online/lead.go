package online

// lead keeps a predicting client as far ahead of the closed ticks as its commands need to reach the server in time.
// What the limit does not allow of that becomes a delay of the input. Beyond the limit the client waits.
type lead struct {
	limit, maxDelay uint64
	delay           uint64
	excess          float64 // ticks by which it has lately been further ahead than it needs
}

const (
	spareTicks  = 2    // of the limit, for ticks that come late
	farBehind   = 4    // ticks, beyond which the client catches up at once
	smoothing   = 0.05 // the weight of one frame in excess
	speedByTick = 0.02
	maxAdjust   = 0.1
)

func newLead(o Options) lead {
	ticks := func(seconds float64) uint64 { return uint64(seconds * float64(o.TickRate)) }
	return lead{limit: max(ticks(o.MaxPrediction.Seconds()), 1), maxDelay: ticks(maxEarly.Seconds() / 2)}
}

// due returns how many ticks to run, given those that have been guessed, those that are closed and have not run, and the lead that
// the line calls for. A client that waits for the server has no clock, and runs one at a time.
func (l *lead) due(clock int, wait bool, guessed, closed int, wanted uint64) int {
	ahead := min(wanted, l.limit-min(l.limit-1, spareTicks))
	l.delay = min(wanted-ahead, l.maxDelay)
	lacking := int(ahead) + closed - guessed
	if wait {
		return min(max(lacking, 0), 1)
	}
	if lacking-clock > farBehind {
		clock = lacking
	}
	clock = max(min(clock, int(l.limit)+closed-guessed, maxPerFrame), 0)
	l.excess += smoothing * (float64(clock-lacking) - l.excess)
	return clock
}

func (l *lead) speed() float64 { return 1 - min(max(l.excess*speedByTick, -maxAdjust), maxAdjust) }
