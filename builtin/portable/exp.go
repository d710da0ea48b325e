package portable

import "math"

// ln2High and ln2Low add up to ln 2. The first ends in enough zeros that its product with any exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = 0x1.a39ef35793c76p-33
)

// Exp returns e to the power of x. It is +Inf from x = 709.437 on, a little before the true value is too large.
//
// It uses [math.FMA], which a browser computes slowly. Call it once for a tick, not once for each of a crowd.
func Exp(x float64) float64 {
	switch {
	case x == 0:
		return 1
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	// The method is Naoki Shibata's (2010). With x = k ln 2 + 16r, a Taylor series gives g = e^r - 1, and each step from g to
	// g(g+2) doubles r.
	const high, low = 0.69314718055966295651160180568695068359375, 0.28235290563031577122588448175013436025525412068e-12
	k := math.RoundToEven(x * math.Log2E)
	r := math.FMA(-k, low, math.FMA(-k, high, x)) / 16
	series := 1.0 / 40320
	for _, c := range [...]float64{1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1} {
		series = math.FMA(series, r, c)
	}
	g := float64(series * r)
	for range 3 {
		g = float64(g * (g + 2))
	}
	switch {
	case k > 1023:
		return math.Inf(1)
	case k < -1075:
		return 0
	}
	return math.Ldexp(math.FMA(g, g+2, 1), int(k))
}

// Exp2 returns 2 to the power of x.
func Exp2(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x >= 1024:
		return math.Inf(1)
	case x < -1074:
		return 0
	}
	// With x = k + r/ln 2, e^r comes from the rational approximation of Sun's fdlibm.
	k := math.Trunc(x + math.Copysign(0.5, x))
	high, low := float64((x-k)*ln2High), float64((x-k)*ln2Low)
	r := high + low
	square := r * r
	c := r - float64(square*polynomial(square,
		0x1.6376972bea4d0p-25, -0x1.bbd41c5d26bf1p-20, 0x1.1566aaf25de2cp-14, -0x1.6c16c16bebd93p-9, 0x1.5555555555555p-3))
	return math.Ldexp(1+(high+(low+r*c/(2-c))), int(k))
}

// Pow returns x to the power of y. It calls [Exp] if y has a fraction.
func Pow(x, y float64) float64 {
	size := math.Abs(y)
	whole := math.Floor(size)
	fraction := size - whole
	ordinary := x != 0 && math.Abs(x) <= math.MaxFloat64 && size < 1<<63 && (x > 0 || fraction == 0)
	if !ordinary || size == 0.5 || y == 1 {
		return math.Pow(x, y) // a special case or a square root
	}
	if fraction > 0.5 {
		whole, fraction = whole+1, fraction-1
	}
	// The whole part is done by squaring. Powers of two are kept apart, so that only the last step can overflow.
	product, scale := 1.0, 0
	if fraction != 0 {
		product = Exp(fraction * Log(x))
	}
	base, baseScale := math.Frexp(x)
	for bits := uint64(whole); bits > 0; bits /= 2 {
		if max(baseScale, -baseScale) > 4096 {
			scale += baseScale // far out of range already
			break
		}
		if bits%2 == 1 {
			product, scale = product*base, scale+baseScale
		}
		square, carry := math.Frexp(base * base)
		base, baseScale = square, 2*baseScale+carry
	}
	if y < 0 {
		return math.Ldexp(1/product, -scale)
	}
	return math.Ldexp(product, scale)
}
