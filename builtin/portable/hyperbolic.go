package portable

import "math"

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 {
	if size := math.Abs(x); size > 0.5 {
		return math.Copysign(halfSum(size, -1), x)
	}
	// Near 0 that would cancel. This is approximation 2029 of Hart and Cheney's Computer Approximations.
	square := x * x
	return x * polynomial(square, -26.30563213397497062819489, -2894.211355989563807284660366, -89912.72022039509355398013511, -630767.3640497716991184787251) /
		polynomial(square, 1, -173.678953558233699533450911, 15215.17378790019070696485176, -630767.3640497716991212077277)
}

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 { return halfSum(math.Abs(x), 1) }

// halfSum returns (e^x + sign e^-x) / 2.
func halfSum(x, sign float64) float64 {
	e := Exp(x)
	return float64((e + sign/e) / 2)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case x == 0:
		return x
	case size >= 0.625:
		return math.Copysign(1-2/(Exp(2*size)+1), x)
	}
	// This is the rational approximation of Stephen Moshier's Cephes.
	square := x * x
	return x + x*square*polynomial(square, -0.964399179425052238628, -99.2877231001918586564, -1614.68768441708447952)/
		polynomial(square, 1, 112.811678491632931402, 2235.48839060100448583, 4844.06305325125486048)
}
