package stamp

import (
	"fmt"
	"math"
	"strings"

	"github.com/trellis/trellis/builtin/portable"
)

// mend tells how to make a build that fuses compute as all others do.
const mend = "build with -gcflags=all=-d=fmahash=qn, as `trellis build` does"

// fusedPrefix starts the fingerprint of a build that rounds a*b + c once.
const fusedPrefix = "fused:"

// arithmetic returns a fingerprint of how this build computes. It runs the functions of package math that a shared system
// may use, so it notices fusing there too, and a Go that has changed one of them.
func arithmetic() string {
	var results []byte
	for i := range 32 {
		x := float64(2*i-31) / 33
		for _, y := range [...]float64{
			math.Sin(9 * x), math.Cos(9 * x), math.Tan(x), math.Asin(x), math.Atan2(x, 0.3),
			math.Hypot(x, 0.7), math.Expm1(x), math.Log1p(x), math.Log2(x * x), math.Cbrt(x),
		} {
			results = fmt.Appendf(results, "%x ", math.Float64bits(y))
		}
	}
	if portable.Fused() {
		return fusedPrefix + Digest(string(results))
	}
	return Digest(string(results))
}

// fuses reports whether the build fuses. For a stamp that has no fingerprint, that is what Go does by default on its CPU.
func (s Stamp) fuses() bool {
	if s.Arithmetic != "" {
		return strings.HasPrefix(s.Arithmetic, fusedPrefix)
	}
	switch cpu, level, _ := strings.Cut(s.Arch, "/"); cpu {
	case "amd64":
		return level >= "v3"
	case "386", "arm", "wasm":
		return false
	}
	return true
}

// otherArithmetic says how the arithmetic of other differs from that of s, or returns "".
func (s Stamp) otherArithmetic(other Stamp, here, there string) string {
	same := s.Arithmetic == other.Arithmetic
	if s.Arithmetic == "" || other.Arithmetic == "" {
		same = s.fuses() == other.fuses()
	}
	if same && (!s.fuses() || s.cpu() == other.cpu()) { // Each CPU fuses in its own places.
		return ""
	}
	here, there = fmt.Sprintf("%s (%s)", here, plain(s.Arch)), fmt.Sprintf("%s (%s)", there, plain(other.Arch))
	switch {
	case s.fuses() == other.fuses():
		return fmt.Sprintf("the arithmetic %s is not that %s; on both sides, use one version of Go and %s", here, there, mend)
	case other.fuses():
		here, there = there, here
	}
	return fmt.Sprintf("the build %s fuses multiply-add and the one %s does not; to turn that off, %s", here, there, mend)
}

func (s Stamp) cpu() string {
	cpu, _, _ := strings.Cut(s.Arch, "/")
	return cpu
}
