package audio

import "math"

const (
	attackSamples  = SampleRate / 500 // to turn the effects all the way down
	releaseSamples = SampleRate / 10  // to let them grow by the factor e again
)

// limiter turns the effects down, all together, as far as it takes to fit them above the music. So a burst of them keeps its shape,
// where clipping would make noise of it, and the music stays as it is. What fits is left exactly alone. The zero value is ready.
type limiter struct {
	cut   float64 // one minus the gain
	gains [512]float64
}

// add adds effects to music.
func (l *limiter) add(music, effects [][2]float64) {
	next := 1.0
	for i := len(effects) - 1; i >= 0; i-- { // Going backwards lets the gain sink ahead of a peak.
		next = min(next+1.0/attackSamples, 1)
		for side, x := range effects[i] {
			if room := 1 - music[i][side]*math.Copysign(1, x); math.Abs(x)*next > room {
				next = max(room, 0) / max(math.Abs(x), math.SmallestNonzeroFloat64)
			}
		}
		l.gains[i] = next
	}
	for i, s := range effects {
		gain := 1 - l.cut
		gain = min(gain+(gain+0.01)/releaseSamples, l.gains[i])
		l.cut = 1 - gain
		music[i][0] += s[0] * gain
		music[i][1] += s[1] * gain
	}
}
