package builtin

import (
	"math"

	"github.com/trellis/trellis/builtin/portable"
)

// A build that fuses matches no other kind of machine in any case. It keeps to package math, with which such builds of the
// first release recorded their replays.

func exp(x float64) float64 {
	if portable.Fused() {
		return math.Exp(x)
	}
	return portable.Exp(x)
}

func exp2(x float64) float64 {
	if portable.Fused() {
		return math.Exp2(x)
	}
	return portable.Exp2(x)
}

// fading remembers the last result of exp, which is slow in a browser.
type fading struct{ exponent, factor float64 }

// by returns the share of a value that is left when it fades at a rate for dt seconds.
func (f *fading) by(rate, dt float64) float64 {
	if x := -rate * dt; x != f.exponent || f.factor == 0 {
		*f = fading{x, exp(x)}
	}
	return f.factor
}
