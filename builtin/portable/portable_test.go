package portable_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/trellis/trellis/builtin/portable"
	"github.com/trellis/trellis/internal/testkit/mathtest"
)

// Package cputest asks the same of builds for other CPUs.
func TestTheBitsAreFrozen(t *testing.T) {
	t.Parallel()
	for _, f := range mathtest.Portable() {
		if got := mathtest.Digest(f.Own); got != f.Digest {
			t.Errorf("the results of %s have the digest %s, want %s", f.Name, got, f.Digest)
		}
	}
}

func TestTheBitsAreThoseOfAMD64WithFMA(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" || portable.Fused() || mathtest.Digest(mathtest.Portable()[0].Standard) != mathtest.Portable()[0].Digest {
		t.Skip("package math gives other bits here")
	}
	for _, f := range mathtest.Portable() {
		for x, y := range mathtest.Arguments(200_000) {
			if got, want := f.Own(x, y), f.Standard(x, y); mathtest.Bits(got) != mathtest.Bits(want) {
				t.Errorf("%s of %v (and %v) is %v, want %v", f.Name, x, y, got, want)
				break
			}
		}
	}
}

func TestIntIsTheSameOutOfRange(t *testing.T) {
	t.Parallel()
	for x, want := range map[float64]int{
		2.9: 2, -2.9: -2, 1 << 30: 1 << 30, math.MinInt: math.MinInt, -math.MinInt: math.MinInt,
		1e300: math.MinInt, math.Inf(1): math.MinInt, math.Inf(-1): math.MinInt, math.NaN(): math.MinInt,
	} {
		if got := portable.Int(x); got != want {
			t.Errorf("Int(%v) is %d, want %d", x, got, want)
		}
	}
}

func BenchmarkExp(b *testing.B) {
	for x := 0.0; b.Loop(); x -= 1e-9 {
		portable.Exp(x)
	}
}
