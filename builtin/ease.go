package builtin

import (
	"fmt"
	"math"

	"github.com/trellis/trellis/internal/names"
)

// Ease is a curve that shapes a movement. Files spell it as "linear", or as "in", "out" or "in_out" and then
// "_sine", "_quad", "_cubic", "_expo", "_back", "_elastic" or "_bounce".
type Ease uint8

// The curves. In starts gently, Out ends gently, and InOut does both. Back and Elastic overshoot.
const (
	EaseLinear Ease = iota
	EaseInSine
	EaseOutSine
	EaseInOutSine
	EaseInQuad
	EaseOutQuad
	EaseInOutQuad
	EaseInCubic
	EaseOutCubic
	EaseInOutCubic
	EaseInExpo
	EaseOutExpo
	EaseInOutExpo
	EaseInBack
	EaseOutBack
	EaseInOutBack
	EaseInElastic
	EaseOutElastic
	EaseInOutElastic
	EaseInBounce
	EaseOutBounce
	EaseInOutBounce
)

// At returns how far a movement has come at the share t of its time: exactly 0 up to t = 0, and exactly 1 from t = 1.
func (e Ease) At(t float64) float64 {
	if t <= 0 || t >= 1 || e == EaseLinear || e > EaseInOutBounce {
		return max(0, min(t, 1))
	}
	in := e - (e-1)%3
	switch {
	case e == in:
		return in.rise(t)
	case e == in+1:
		return 1 - in.rise(1-t)
	case t < 0.5:
		return in.rise(2*t) / 2
	default:
		return 1 - in.rise(2-2*t)/2
	}
}

// rise is At for the In curves, from which the others are mirrored.
func (e Ease) rise(t float64) float64 {
	growth := func() float64 { return (exp2(10*t) - 1) / 1023 }
	switch e {
	case EaseInSine:
		return 1 - math.Cos(t*math.Pi/2)
	case EaseInQuad:
		return t * t
	case EaseInCubic:
		return t * t * t
	case EaseInExpo:
		return growth()
	case EaseInBack:
		const pull = 1.70158 // dips by a tenth
		return t * t * (t + pull*(t-1))
	case EaseInElastic:
		const period = 0.3
		return growth() * math.Cos((1-t)*2*math.Pi/period)
	default:
		// Time runs back through a fall that takes 1 and three hops, each half as long as the last.
		x, centre, half := 2.75*(1-t), 0.0, 1.0
		for x > centre+half {
			centre, half = centre+1.5*half, half/2
		}
		return half*half - (x-centre)*(x-centre)
	}
}

// String returns e's name in a file.
func (e Ease) String() string {
	if e == EaseLinear || e > EaseInOutBounce {
		return "linear"
	}
	return [...]string{"in_", "out_", "in_out_"}[(e-1)%3] +
		[...]string{"sine", "quad", "cubic", "expo", "back", "elastic", "bounce"}[(e-1)/3]
}

// MarshalText returns e's name in a file.
func (e Ease) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads a curve's name, whatever its case, "_" or "-".
func (e *Ease) UnmarshalText(text []byte) error {
	for known := range EaseInOutBounce + 1 {
		if names.Equal(known.String(), string(text)) {
			*e = known
			return nil
		}
	}
	return fmt.Errorf(`%q is not an ease; write "linear", or in_, out_ or in_out_ and one of `+
		`sine, quad, cubic, expo, back, elastic and bounce, as in "out_quad"`, text)
}
