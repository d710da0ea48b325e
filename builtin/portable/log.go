package portable

import "math"

// Log returns the natural logarithm of x. For a subnormal x, one below 2.2e-308, it stays near -709, above the true value.
func Log(x float64) float64 {
	if !(x > 0 && x <= math.MaxFloat64) {
		return math.Log(x) // a special case
	}
	// The method is that of Sun's fdlibm. With x = 2^k (1+f) and s = f/(2+f), ln(1+f) is an odd series in s.
	const fractionBits = 52
	bits := math.Float64bits(x)
	k := float64(int(bits>>fractionBits) - 1022)
	m := math.Float64frombits(bits&(1<<fractionBits-1) | 1022<<fractionBits)
	if m <= math.Sqrt2/2 {
		m, k = m+m, k-1
	}
	f := m - 1
	s := f / (2 + f)
	s2 := s * s
	s4 := s2 * s2
	tail := float64(s2*polynomial(s4, 0x1.2f112df3e5244p-3, 0x1.7466496cb03dep-3, 0x1.2492494229359p-2, 0x1.5555555555593p-1)) +
		float64(s4*polynomial(s4, 0x1.39a09d078c69fp-3, 0x1.c71c51d8e78afp-3, 0x1.999999997fa04p-2))
	half := float64(f / 2 * f)
	small := float64(s*(half+tail)) + float64(k*ln2Low)
	return float64(k*ln2High) - (half - small - f)
}

// Log10 returns the logarithm of x to base 10.
func Log10(x float64) float64 { return float64(Log(x) * math.Log10E) }
