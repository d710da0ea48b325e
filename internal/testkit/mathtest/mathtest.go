// Package mathtest sums up what functions of numbers give, so that builds for different CPUs can be compared.
package mathtest

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/trellis/trellis/builtin/portable"
)

// Function is a function of two numbers. Most ignore the second.
type Function func(x, y float64) float64

// Pair is a function of package portable, and the one of package math that it stands for.
type Pair struct {
	Name          string
	Own, Standard Function
	Digest        string // of Standard, with Go 1.26 on amd64 with FMA
}

func unary(f func(float64) float64) Function { return func(x, _ float64) float64 { return f(x) } }

// Portable lists the functions of package portable, Exp first.
func Portable() []Pair {
	return []Pair{
		{"Exp", unary(portable.Exp), unary(math.Exp), "b368a224d0cdf149"},
		{"Exp2", unary(portable.Exp2), unary(math.Exp2), "4886f4048c78b2a9"},
		{"Pow", portable.Pow, math.Pow, "853f7aa97836dfce"},
		{"Log", unary(portable.Log), unary(math.Log), "9a8d14b95668b886"},
		{"Log10", unary(portable.Log10), unary(math.Log10), "ad3a231aec15c9ef"},
		{"Sinh", unary(portable.Sinh), unary(math.Sinh), "0e940b1430d9cf36"},
		{"Cosh", unary(portable.Cosh), unary(math.Cosh), "3d86a6f6f8bec754"},
		{"Tanh", unary(portable.Tanh), unary(math.Tanh), "a30bf59a07c5ba9b"},
		{"Int", func(x, _ float64) float64 { return float64(portable.Int(x)) }, func(x, _ float64) float64 { return float64(int(x)) }, "0aec3ec765040496"},
	}
}

// Same lists the functions of package math that a shared system may use: they are the same wherever fusing is off.
func Same() map[string]Function {
	return map[string]Function{
		"Sqrt": unary(math.Sqrt), "Cbrt": unary(math.Cbrt), "Hypot": math.Hypot, "Expm1": unary(math.Expm1), "Log1p": unary(math.Log1p),
		"Log2": unary(math.Log2), "Asinh": unary(math.Asinh), "Acosh": unary(math.Acosh), "Min": math.Min, "Max": math.Max,
		"Sin": unary(math.Sin), "Cos": unary(math.Cos), "Tan": unary(math.Tan),
		"Sincos": func(x, _ float64) float64 { sin, cos := math.Sincos(x); return sin / cos },
		"Asin":   unary(math.Asin), "Acos": unary(math.Acos), "Atan": unary(math.Atan), "Atan2": math.Atan2, "Atanh": unary(math.Atanh),
		"Floor": unary(math.Floor), "Ceil": unary(math.Ceil), "Trunc": unary(math.Trunc), "Round": unary(math.Round),
		"RoundToEven": unary(math.RoundToEven), "Mod": math.Mod, "Remainder": math.Remainder,
		"min": func(x, y float64) float64 { return min(x, y) }, "max": func(x, y float64) float64 { return max(x, y) },
		"float32":    func(x, y float64) float64 { return float64(float32(x)*float32(y) + float32(x)) },
		"FMA":        func(x, y float64) float64 { return math.FMA(x, y, x) },
		"Pow, whole": func(x, y float64) float64 { return math.Pow(x, math.Round(y)) },
	}
}

// Arguments yields every pair of some awkward numbers, and then n random pairs of all sizes.
func Arguments(n int) iter.Seq2[float64, float64] {
	return func(yield func(x, y float64) bool) {
		edges := []float64{
			0, 5e-324, 1e-310, 0x1p-1022, 1e-9, 0.5, 0.625, 1, 1.5, 2, 3, 10, 21, 44.1, 709.4, 709.5, 709.79, 745, 745.2, 745.6,
			1023.9999999999999, 1024, 1074, 1074.5, 1 << 53, 1 << 63, math.MaxFloat64, math.Inf(1), math.NaN(),
		}
		for k := -8; k <= 8; k++ {
			edges = append(edges, math.Ldexp(math.Sqrt2, k)) // where a logarithm changes its reduction
		}
		for _, x := range edges {
			for _, y := range edges {
				if !yield(x, y) || !yield(-x, y) || !yield(x, -y) || !yield(-x, -y) {
					return
				}
			}
		}
		random := rand.New(rand.NewPCG(1, 2))
		number := func() float64 {
			if random.IntN(16) == 0 {
				return math.Float64frombits(random.Uint64())
			}
			return math.Ldexp(float64(random.Int64()), random.IntN(16)-67) * float64(1-2*random.IntN(2))
		}
		for range n {
			if !yield(number(), number()) {
				return
			}
		}
	}
}

// Bits returns the bits of x, with every NaN alike, as the hash of a game has them.
func Bits(x float64) uint64 {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return math.Float64bits(x)
}

// Digest sums up what f gives.
func Digest(f Function) string {
	var results []byte
	for x, y := range Arguments(20_000) {
		results = binary.LittleEndian.AppendUint64(results, Bits(f(x, y)))
	}
	sum := fnv.New64a()
	sum.Write(results)
	return fmt.Sprintf("%016x", sum.Sum64())
}
