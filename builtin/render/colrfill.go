//go:build !trellis_notext && !trellis_nofonts

package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/faiface/pixel"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// fillOf returns the colour of a solid paint or a gradient at each point, or nil for a paint of another kind.
func (p *painter) fillOf(paint tables.PaintTable) func(pixel.Vec) pixel.RGBA {
	switch v := paint.(type) {
	case tables.PaintSolid:
		c := p.color(v.PaletteIndex, v.Alpha)
		return func(pixel.Vec) pixel.RGBA { return c }
	case tables.PaintVarSolid:
		return p.fillOf(tables.PaintSolid{PaletteIndex: v.PaletteIndex, Alpha: v.Alpha})
	case tables.PaintLinearGradient:
		return p.gradient(v.ColorLine, linear(point(v.X0, v.Y0), point(v.X1, v.Y1), point(v.X2, v.Y2)))
	case tables.PaintVarLinearGradient:
		return p.gradient(atDefault(v.ColorLine), linear(point(v.X0, v.Y0), point(v.X1, v.Y1), point(v.X2, v.Y2)))
	case tables.PaintRadialGradient:
		return p.gradient(v.ColorLine, radial(point(v.X0, v.Y0), point(v.X1, v.Y1), float64(v.Radius0), float64(v.Radius1)))
	case tables.PaintVarRadialGradient:
		return p.gradient(atDefault(v.ColorLine), radial(point(v.X0, v.Y0), point(v.X1, v.Y1), float64(v.Radius0), float64(v.Radius1)))
	case tables.PaintSweepGradient:
		return p.gradient(v.ColorLine, sweep(point(v.CenterX, v.CenterY), v.StartAngle, v.EndAngle))
	case tables.PaintVarSweepGradient:
		return p.gradient(atDefault(v.ColorLine), sweep(point(v.CenterX, v.CenterY), v.StartAngle, v.EndAngle))
	}
	return nil
}

// color returns a colour of the first palette, premultiplied.
func (p *painter) color(index uint16, opacity tables.Fixed214) pixel.RGBA {
	c := Transparent
	if index == textColorIndex {
		c, p.inked = p.ink, true
	} else if palette := p.face.CPAL[0]; int(index) < len(palette) {
		c = RGB(palette[index].Red, palette[index].Green, palette[index].Blue)&^0xff | Color(palette[index].Alpha)
	}
	return c.premultiplied().Scaled(pixel.Clamp(fraction(opacity), 0, 1))
}

func atDefault(line tables.VarColorLine) tables.ColorLine {
	plain := tables.ColorLine{Extend: line.Extend}
	for _, s := range line.ColorStops {
		plain.ColorStops = append(plain.ColorStops, tables.ColorStop{StopOffset: s.StopOffset, PaletteIndex: s.PaletteIndex, Alpha: s.Alpha})
	}
	return plain
}

// gradient colours each point by how far along a line of colours it is. A point for which that is NaN stays clear.
func (p *painter) gradient(line tables.ColorLine, along func(pixel.Vec) float64) func(pixel.Vec) pixel.RGBA {
	if len(line.ColorStops) == 0 {
		return nil
	}
	var offsets []float64
	var colors []pixel.RGBA
	for _, s := range slices.SortedStableFunc(slices.Values(line.ColorStops), func(a, b tables.ColorStop) int { return cmp.Compare(a.StopOffset, b.StopOffset) }) {
		offsets, colors = append(offsets, fraction(s.StopOffset)), append(colors, p.color(s.PaletteIndex, s.Alpha))
	}
	p.paints += len(offsets) / 16
	first, span := offsets[0], offsets[len(offsets)-1]-offsets[0]
	return func(at pixel.Vec) pixel.RGBA {
		t := along(at)
		switch turns := (t - first) / span; line.Extend {
		case tables.ExtendRepeat:
			t = first + span*(turns-math.Floor(turns))
		case tables.ExtendReflect:
			t = first + span*math.Abs(turns-2*math.Round(turns/2))
		default:
		}
		next, _ := slices.BinarySearch(offsets, t)
		switch {
		case math.IsNaN(t):
			return pixel.RGBA{}
		case next == 0 || next == len(offsets):
			return colors[max(next-1, 0)]
		}
		share := (t - offsets[next-1]) / (offsets[next] - offsets[next-1])
		return colors[next-1].Scaled(1 - share).Add(colors[next].Scaled(share))
	}
}

// linear runs from one point to another, and is the same along the direction from the first to a third.
func linear(from, to, across pixel.Vec) func(pixel.Vec) float64 {
	level := from.To(across)
	return func(at pixel.Vec) float64 { return from.To(at).Cross(level) / from.To(to).Cross(level) }
}

// radial runs from one circle to another. A point takes the last of the circles between and beyond them that passes through it.
func radial(from, to pixel.Vec, fromRadius, toRadius float64) func(pixel.Vec) float64 {
	shift, growth := from.To(to), toRadius-fromRadius
	a := shift.Dot(shift) - growth*growth
	return func(at pixel.Vec) float64 {
		v := from.To(at)
		b, c := v.Dot(shift)+fromRadius*growth, v.Dot(v)-fromRadius*fromRadius // a·t² - 2b·t + c = 0
		root := math.Sqrt(b*b - a*c)
		one, other := (b+root)/a, (b-root)/a
		if a == 0 {
			one, other = c/(2*b), c/(2*b)
		}
		for _, t := range [...]float64{max(one, other), min(one, other)} {
			if fromRadius+t*growth >= 0 && !math.IsInf(t, 0) {
				return t
			}
		}
		return math.NaN()
	}
}

// sweep runs anticlockwise between two angles, which the font gives in half turns, less one.
func sweep(centre pixel.Vec, from, to tables.Fixed214) func(pixel.Vec) float64 {
	return func(at pixel.Vec) float64 {
		halfTurns := math.Mod(centre.To(at).Angle()/math.Pi+2, 2)
		return (halfTurns - 1 - fraction(from)) / (fraction(to) - fraction(from))
	}
}

// mixPaints mixes two premultiplied colours as W3C's Compositing and Blending has it.
func mixPaints(mode tables.CompositeMode, source, backdrop pixel.RGBA) pixel.RGBA {
	s, b := source.A, backdrop.A
	if mode <= tables.CompositePlus {
		shares := [...][2]float64{
			tables.CompositeClear: {0, 0}, tables.CompositeSrc: {1, 0}, tables.CompositeDest: {0, 1},
			tables.CompositeSrcOver: {1, 1 - s}, tables.CompositeDestOver: {1 - b, 1}, tables.CompositeSrcIn: {b, 0}, tables.CompositeDestIn: {0, s},
			tables.CompositeSrcOut: {1 - b, 0}, tables.CompositeDestOut: {0, 1 - s}, tables.CompositeSrcAtop: {b, 1 - s},
			tables.CompositeDestAtop: {1 - b, s}, tables.CompositeXor: {1 - b, 1 - s}, tables.CompositePlus: {1, 1},
		}[mode]
		c := source.Scaled(shares[0]).Add(backdrop.Scaled(shares[1]))
		return pixel.RGBA{R: min(c.R, 1), G: min(c.G, 1), B: min(c.B, 1), A: min(c.A, 1)}
	}
	apart := source.Scaled(1 - b).Add(backdrop.Scaled(1 - s))
	if s*b == 0 {
		return apart
	}
	c := blendColors(mode, rgb{source.R / s, source.G / s, source.B / s}, rgb{backdrop.R / b, backdrop.G / b, backdrop.B / b})
	return apart.Add(pixel.RGB(c[0], c[1], c[2]).Scaled(s * b))
}

// rgb is a colour that is not premultiplied.
type rgb [3]float64

func blendColors(mode tables.CompositeMode, s, b rgb) rgb {
	switch mode {
	case tables.CompositeHslHue:
		return s.withSaturation(b.saturation()).withLuminosity(b.luminosity())
	case tables.CompositeHslSaturation:
		return b.withSaturation(s.saturation()).withLuminosity(b.luminosity())
	case tables.CompositeHslColor:
		return s.withLuminosity(b.luminosity())
	case tables.CompositeHslLuminosity:
		return b.withLuminosity(s.luminosity())
	default:
		return rgb{blendChannel(mode, s[0], b[0]), blendChannel(mode, s[1], b[1]), blendChannel(mode, s[2], b[2])}
	}
}

func blendChannel(mode tables.CompositeMode, s, b float64) float64 {
	const tiny = 1e-9
	switch mode {
	case tables.CompositeScreen:
		return s + b - s*b
	case tables.CompositeOverlay:
		return blendChannel(tables.CompositeHardLight, b, s)
	case tables.CompositeDarken:
		return min(s, b)
	case tables.CompositeLighten:
		return max(s, b)
	case tables.CompositeColorDodge:
		return min(b/max(1-s, tiny), 1)
	case tables.CompositeColorBurn:
		return 1 - min((1-b)/max(s, tiny), 1)
	case tables.CompositeHardLight:
		if s <= 0.5 {
			return 2 * s * b
		}
		return 1 - 2*(1-s)*(1-b)
	case tables.CompositeSoftLight:
		switch {
		case s <= 0.5:
			return b - (1-2*s)*b*(1-b)
		case b <= 0.25:
			return b + (2*s-1)*((16*b-12)*b+3)*b
		}
		return b + (2*s-1)*(math.Sqrt(b)-b)
	case tables.CompositeDifference:
		return math.Abs(s - b)
	case tables.CompositeExclusion:
		return s + b - 2*s*b
	default:
		return s * b
	}
}

func (c rgb) luminosity() float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c rgb) saturation() float64 { return slices.Max(c[:]) - slices.Min(c[:]) }

// stretched scales each channel's distance from one value, and sets it off from another.
func (c rgb) stretched(from, by, to float64) rgb {
	return rgb{to + (c[0]-from)*by, to + (c[1]-from)*by, to + (c[2]-from)*by}
}

func (c rgb) withSaturation(saturation float64) rgb {
	if c.saturation() == 0 {
		return rgb{}
	}
	return c.stretched(slices.Min(c[:]), saturation/c.saturation(), 0)
}

// withLuminosity gives up as much saturation as it takes to keep the channels from 0 to 1.
func (c rgb) withLuminosity(luminosity float64) rgb {
	own, by := c.luminosity(), 1.0
	if below := own - slices.Min(c[:]); below > max(luminosity, 0) {
		by = luminosity / below
	}
	if above := slices.Max(c[:]) - own; above > max(1-luminosity, 0) {
		by = min(by, (1-luminosity)/above)
	}
	return c.stretched(own, by, luminosity)
}
