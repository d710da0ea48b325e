//go:build !trellis_notext && !trellis_nofonts

package render

import (
	"bytes"
	"image"
	"image/color"
	"math"

	"github.com/faiface/pixel"
	"github.com/go-text/typesetting/font"
)

// drawColored adds a glyph that has colours of its own. It reports false for any other, and for one that is damaged.
func (a *atlas) drawColored(key glyphKey) (g glyph, ok bool) {
	defer func() { // the library reads a glyph only now, and trusts it
		if recover() != nil {
			g, ok = glyph{}, false
		}
	}()
	if layers, ok := key.face.GlyphDataColor(key.id); ok {
		return a.drawLayers(key, layers.Paint), true
	}
	// A face with no size gives its largest picture.
	bitmap, ok := key.face.GlyphDataBitmap(key.id)
	if !ok || bitmap.Format != font.PNG && bitmap.Format != font.JPG {
		return glyph{}, false
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(bitmap.Data))
	if err != nil || max(header.Width, header.Height) > maxGlyphSide {
		return glyph{}, false
	}
	picture, _, err := image.Decode(bytes.NewReader(bitmap.Data))
	e, ok := key.face.GlyphExtents(key.id)
	if err != nil || !ok {
		return glyph{}, false
	}
	scale := key.em / float32(key.face.Upem())
	g = a.putScaled(picture, pixel.R(
		float64(e.XBearing*scale+key.shift), float64((e.YBearing+e.Height)*scale),
		float64((e.XBearing+e.Width)*scale+key.shift), float64(e.YBearing*scale),
	), true)
	g.colored = true
	return g, true
}

// pixelsAround returns the pixels that a box touches, with a clear border that lets smooth sampling fade out. It reports false if
// they are too many for a glyph.
func pixelsAround(r pixel.Rect) (image.Rectangle, bool) {
	const far = 1 << 20
	if !(r.W() > 0 && r.H() > 0 && max(r.W(), r.H()) <= maxGlyphSide && r.Min.Len() < far) {
		return image.Rectangle{}, false
	}
	return image.Rect(int(math.Floor(r.Min.X)), int(math.Floor(r.Min.Y)), int(math.Ceil(r.Max.X)), int(math.Ceil(r.Max.Y))).Inset(-1), true
}

// putPixels adds the premultiplied colours of a box around a glyph's origin, in rows from the bottom.
func (a *atlas) putPixels(box image.Rectangle, pixels []pixel.RGBA) glyph {
	w := box.Dx()
	left, bottom := a.reserve(w, box.Dy())
	t := a.page.texture
	channel := func(x float64) uint8 { return uint8(pixel.Clamp(x, 0, 1)*0xff + 0.5) }
	for i, c := range pixels {
		t.Pix[(bottom+i/w)*t.Width+left+i%w] = color.RGBA{R: channel(c.R), G: channel(c.G), B: channel(c.B), A: channel(c.A)}
	}
	t.Version++
	return glyph{
		page: a.page, frame: pixel.R(float64(left), float64(bottom), float64(left+w), float64(bottom+box.Dy())),
		corner: pixel.V(float64(box.Min.X), float64(box.Min.Y)),
	}
}

// putScaled adds a picture that is stretched over a box around a glyph's origin. Each new pixel is the mean of the part of the
// picture that it covers, which keeps hard edges when it grows. If smooth, that part is never less than one of the picture's pixels.
func (a *atlas) putScaled(picture image.Image, over pixel.Rect, smooth bool) glyph {
	box, ok := pixelsAround(over)
	if !ok {
		return glyph{}
	}
	from := picture.Bounds()
	columns := shares(box.Min.X, box.Dx(), over.Min.X, over.W(), from.Dx(), smooth)
	narrowed := make([]pixel.RGBA, box.Dx()*from.Dy())
	for y := range from.Dy() {
		for _, s := range columns {
			at := &narrowed[y*box.Dx()+s.to]
			*at = at.Add(pixel.ToRGBA(picture.At(from.Min.X+s.from, from.Max.Y-1-y)).Scaled(s.weight))
		}
	}
	pixels := make([]pixel.RGBA, box.Dx()*box.Dy())
	for _, s := range shares(box.Min.Y, box.Dy(), over.Min.Y, over.H(), from.Dy(), smooth) {
		for x := range box.Dx() {
			at := &pixels[s.to*box.Dx()+x]
			*at = at.Add(narrowed[s.from*box.Dx()+x].Scaled(s.weight))
		}
	}
	return a.putPixels(box, pixels)
}

// share is how much of one row or column of a picture goes into one of its scaled copy.
type share struct {
	from, to int
	weight   float64
}

// shares lists them for count new pixels from first on, of which the outer two stay clear. The picture's old ones span a length from start.
func shares(first, count int, start, length float64, old int, smooth bool) (list []share) {
	step := float64(old) / length
	width := step
	if smooth {
		width = max(width, 1)
	}
	for to := 1; to < count-1; to++ {
		low := (float64(first+to)+0.5-start)*step - width/2
		for from := int(max(low, 0)); from < old && float64(from) < low+width; from++ {
			list = append(list, share{from, to, (min(float64(from+1), low+width) - max(float64(from), low)) / width})
		}
	}
	return list
}
