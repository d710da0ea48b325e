package gfx

// Slices lays a frame of a texture over a figure as nine slices, so that one quad draws them all and a shader sees one figure.
// In a call that has them, U and V of a [Picture] are from the figure's bottom left corner, and outside the figure it is clear.
// The zero Slices is none.
type Slices struct {
	X Cuts // from the left
	Y Cuts // from the top
}

// Cuts divides one side of a figure into two borders and a middle.
type Cuts struct {
	// Texels are where the three parts begin in the texture, and where the last ends.
	Texels [4]float32
	// MiddleStart, MiddleEnd and Length are in the figure.
	MiddleStart, MiddleEnd, Length float32
	// Period is the length of each copy of the middle, or 0 to stretch it.
	Period float32
}

// IsSet reports whether there are slices.
func (s *Slices) IsSet() bool { return s.X.Length > 0 }
