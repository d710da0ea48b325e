package bmfont

import (
	"image"
	"image/color"
	"slices"
)

// contents says what the red, green, blue and alpha channels of the pages hold.
type contents [4]int

// What a channel may hold.
const (
	holdsGlyph = iota
	holdsOutline
	holdsBoth // the outline in the lower half of its values, and the glyph within it in the upper
	holdsZero
	holdsOne
)

const (
	alpha    = 3
	inColour = -1 // in place of a channel: the page is an ordinary picture
)

type page struct {
	image.Image
	contents contents
	channel  int // the one that holds the glyphs which name none
}

// newPage finds where a page has its glyphs. One with no transparency has them light on black, unless it is in colour.
func newPage(picture image.Image, c contents) page {
	p := page{picture, c, inColour}
	opaque, grey := true, true
	for y, box := 0, picture.Bounds(); y < box.Dy() && opaque; y++ {
		for x := range box.Dx() {
			v := p.values(x, y)
			opaque, grey = opaque && v[alpha] == 0xff, grey && v[0] == v[1] && v[1] == v[2]
		}
	}
	switch {
	case opaque && grey && c[0] >= holdsZero: // an export of 8 bits, which holds what is chosen for alpha
		p.channel, p.contents[0] = 0, c[alpha]
	case opaque && (grey || c[alpha] >= holdsZero && slices.Max(c[:alpha]) >= holdsZero):
		p.channel = max(slices.IndexFunc(c[:alpha], func(held int) bool { return held < holdsZero }), 0)
	case c[alpha] == holdsBoth:
		p.channel = alpha
	}
	return p
}

func (p page) values(x, y int) [4]uint8 {
	at := image.Pt(x, y).Add(p.Bounds().Min)
	if !at.In(p.Bounds()) {
		return [4]uint8{}
	}
	switch c := p.At(at.X, at.Y).(type) {
	case color.NRGBA64: // Converting would lose the colours of clear pixels, which may be other glyphs.
		return [4]uint8{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
	default:
		n, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
		return [4]uint8{n.R, n.G, n.B, n.A}
	}
}

// Picture returns a glyph as it is to be tinted. One from a single channel is white, with any outline in black.
func (f *Font) Picture(g Glyph) *image.NRGBA {
	if g.Frame.Empty() {
		return &image.NRGBA{}
	}
	p, out := f.pages[g.page], image.NewNRGBA(image.Rectangle{Max: g.Frame.Size()})
	channel, held := p.channel, p.contents[max(p.channel, 0)]
	if packed := slices.Index([]int{4, 2, 1, 8}, g.channel); packed >= 0 && p.ColorModel() != color.GrayModel {
		channel, held = packed, p.contents[alpha]
	}
	for y := range g.Frame.Dy() {
		for x := range g.Frame.Dx() {
			v := p.values(g.Frame.Min.X+x, g.Frame.Min.Y+y)
			switch {
			case channel == inColour:
			case held != holdsBoth:
				v = [4]uint8{0xff, 0xff, 0xff, v[channel]}
			case v[channel] < 0x80:
				v = [4]uint8{alpha: 2 * v[channel]}
			default:
				light := 2*(v[channel]-0x80) + 1
				v = [4]uint8{light, light, light, 0xff}
			}
			copy(out.Pix[out.PixOffset(x, y):], v[:])
		}
	}
	return out
}
