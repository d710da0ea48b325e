// Package portable has the functions whose results in package math depend on the CPU. These give the same bits on every
// machine, so a shared system that uses them can be replayed anywhere and played online between any machines.
//
// The bits are those that package math of Go 1.26 gives on an amd64 CPU with FMA, so changing to them keeps a replay that was
// recorded there. Special cases are as in package math. The rest of a game's arithmetic is the same everywhere if the
// compiler does not fuse it: see [Fused].
package portable

import "math"

// The order and rounding of each operation in this package is frozen. A conversion such as float64(a*b) keeps the compiler
// from fusing the product into a sum.

// Fused reports whether this build rounds a*b + c once in place of twice, as Go does by default on arm64 and with
// GOAMD64=v3. Such a build drifts from others. The build flag -gcflags=all=-d=fmahash=qn turns fusing off.
func Fused() bool { return multiplyAdd(1+0x1p-30, 1-0x1p-30, -1) != 0 }

//go:noinline
func multiplyAdd(a, b, c float64) float64 { return a*b + c }

// Int returns x without its fraction. For NaN, and for an x that no int holds, it returns [math.MinInt], whereas int(x)
// depends on the CPU.
func Int(x float64) int {
	if x >= math.MinInt && x < -math.MinInt {
		return int(x)
	}
	return math.MinInt
}

// polynomial evaluates by Horner's rule. The coefficient of the highest power comes first.
func polynomial(x float64, coefficients ...float64) float64 {
	sum := coefficients[0]
	for _, c := range coefficients[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}
