package aseprite

import (
	"image/color"
	"math"
)

// mode is a layer's blend mode. The formulas are those of the W3C's "Compositing and Blending", worked in whole numbers from 0 to 255
// and rounded where Aseprite rounds, so that a frame has the pixels that the artist saw.
type mode int

// The modes, as the file numbers them.
const (
	normal mode = iota
	multiply
	screen
	overlay
	darken
	lighten
	dodge
	burn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colour
	luminosity
	addition
	subtract
	divide
)

func (m mode) mixesChannels() bool { return m >= hue && m <= luminosity }

func nrgba(r, g, b, a int) color.NRGBA {
	return color.NRGBA{R: uint8(r), G: uint8(g), B: uint8(b), A: uint8(a)} //nolint:gosec // All are from 0 to 255.
}

// times returns a*b/255, rounded.
func times(a, b int) int {
	n := a*b + 128
	return (n + n>>8) >> 8
}

// ratio returns 255*a/b, rounded, and at most 255. It is 0 whenever a is.
func ratio(a, b int) int {
	if a == 0 || a >= b {
		return min(a, 1) * 255
	}
	return (255*a + b/2) / b
}

// blend returns what shows when above is painted on below. A mode acts only as far as there is something below.
func (m mode) blend(below, above color.NRGBA, opacity int) color.NRGBA {
	plain := over(below, above, opacity)
	if m == normal || below.A == 0 {
		return plain
	}
	blended := over(below, m.mix(below, above), opacity)
	cover := int(below.A)
	return between(between(plain, blended, cover), blended, times(cover, times(int(above.A), opacity)))
}

func over(below, above color.NRGBA, opacity int) color.NRGBA {
	share := times(int(above.A), opacity)
	if below.A == 0 || share == 255 {
		return nrgba(int(above.R), int(above.G), int(above.B), share)
	}
	alpha := share + int(below.A) - times(int(below.A), share)
	channel := func(from, to uint8) int { return int(from) + (int(to)-int(from))*share/alpha }
	return nrgba(channel(below.R, above.R), channel(below.G, above.G), channel(below.B, above.B), alpha)
}

// between goes a share of the way from one colour to another that is as opaque.
func between(a, b color.NRGBA, share int) color.NRGBA {
	channel := func(from, to uint8) int { return int(from) + times(int(to)-int(from), share) }
	return nrgba(channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), int(a.A))
}

// mix returns the mode's result for opaque colours, with the alpha of above.
func (m mode) mix(below, above color.NRGBA) color.NRGBA {
	if !m.mixesChannels() {
		channel := func(b, a uint8) int { return m.mixChannel(int(b), int(a)) }
		return nrgba(channel(below.R, above.R), channel(below.G, above.G), channel(below.B, above.B), int(above.A))
	}
	b, a := shadeOf(below), shadeOf(above)
	var s shade
	switch m {
	case hue:
		s = a.withSaturation(b.saturation()).withLuminosity(b.luminosity())
	case saturation:
		s = b.withSaturation(a.saturation()).withLuminosity(b.luminosity())
	case colour:
		s = a.withLuminosity(b.luminosity())
	default:
		s = b.withLuminosity(a.luminosity())
	}
	return nrgba(int(255*s[0]), int(255*s[1]), int(255*s[2]), int(above.A))
}

func (m mode) mixChannel(below, above int) int {
	switch m {
	case multiply:
		return times(below, above)
	case screen:
		return below + above - times(below, above)
	case overlay:
		return hardLight.mixChannel(above, below)
	case darken:
		return min(below, above)
	case lighten:
		return max(below, above)
	case dodge:
		return ratio(below, 255-above)
	case burn:
		return 255 - ratio(255-below, above)
	case hardLight:
		if above < 128 {
			return times(below, 2*above)
		}
		return screen.mixChannel(below, 2*above-255)
	case softLight:
		return int(255*softened(float64(below)/255, float64(above)/255) + 0.5)
	case difference:
		return max(below-above, above-below)
	case exclusion:
		return below + above - 2*times(below, above)
	case addition:
		return min(below+above, 255)
	case subtract:
		return max(below-above, 0)
	default:
		return ratio(below, above)
	}
}

func softened(below, above float64) float64 {
	switch {
	case above <= 0.5:
		return below - (1-2*above)*below*(1-below)
	case below <= 0.25:
		return below + (2*above-1)*(((16*below-12)*below+4)*below-below)
	}
	return below + (2*above-1)*(math.Sqrt(below)-below)
}

// shade is red, green and blue from 0 to 1.
type shade [3]float64

func shadeOf(c color.NRGBA) shade {
	return shade{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}
}

func (s shade) least() float64      { return min(s[0], s[1], s[2]) }
func (s shade) most() float64       { return max(s[0], s[1], s[2]) }
func (s shade) saturation() float64 { return s.most() - s.least() }
func (s shade) luminosity() float64 { return 0.3*s[0] + 0.59*s[1] + 0.11*s[2] }

// withSaturation departs from the W3C as Aseprite does: of two neighbouring channels that are both the least, the first keeps its value.
func (s shade) withSaturation(to float64) (result shade) {
	if spread := s.saturation(); spread > 0 {
		for i, c := range s {
			result[i] = (c - s.least()) * to / spread
		}
	}
	for i := range 2 {
		if s[i] == s.least() && s[i+1] == s[i] {
			result[i] = s[i]
			break
		}
	}
	return result
}

// withLuminosity shifts all channels, and then draws them towards grey until they are within range.
func (s shade) withLuminosity(to float64) shade {
	shift := to - s.luminosity()
	s = shade{s[0] + shift, s[1] + shift, s[2] + shift}
	l, least, most := s.luminosity(), s.least(), s.most()
	for i := range s {
		if least < 0 && l > least {
			s[i] = l + (s[i]-l)*l/(l-least)
		}
		if most > 1 && most > l {
			s[i] = l + (s[i]-l)*(1-l)/(most-l)
		}
	}
	return s
}
