package render

import (
	"image"
	"image/color"
	"math"

	"github.com/faiface/pixel"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"github.com/trellis/trellis/internal/gfx"
)

const (
	pageSide = 512
	// maxPages is how many pages an atlas may hold before it starts afresh, unless one frame needs more.
	maxPages = 8
	// maxGlyphEm is the largest size at which glyphs are rasterized; larger text stretches them.
	maxGlyphEm = 256
	// maxGlyphSide is the most pixels across a glyph; a larger one is not drawn.
	maxGlyphSide = 4 * pageSide
	// subpixels is how many steps of size, and of horizontal position, a pixel has.
	subpixels = 4
)

// Text draws laid-out text with the bottom left corner of its box at a point. Glyphs are rasterized at the size
// they have on the target, so text is sharp at any zoom and window size. A glyph with colours of its own, such as an emoji,
// takes only the opacity of col.
func (c *Canvas) Text(t *Text, at pixel.Vec, col Color) { c.TextPart(t, 0, len(t.source), at, col) }

// TextPart is [Canvas.Text] for only the characters from one byte offset up to another, in the places that they have in the whole.
func (c *Canvas) TextPart(t *Text, from, to int, at pixel.Vec, col Color) {
	wanted := t.em * c.scale()
	em := math.Round(min(wanted, maxGlyphEm)*subpixels) / subpixels
	if !(em >= 1) || uint8(col) == 0 || !c.Visible(grown(pixel.Rect{Min: at, Max: at.Add(t.size)}, t.em)) {
		return
	}
	if len(t.missing) > 0 && c.onMissing != nil {
		c.onMissing(t)
	}
	m := c.matrix
	square := upright(&m) && m[0] > 0 && math.Abs(m[0]-m[3]) < 1e-9
	sharp := square && wanted <= maxGlyphEm
	if !sharp {
		em = math.Ceil(em)
	}
	near := grown(c.clip, 2*wanted)
	for _, placed := range t.glyphs {
		origin, unit := at.Add(placed.at), t.em/em
		onTarget := m.Project(origin)
		if placed.offset < from || placed.offset >= to || !near.Contains(onTarget) {
			continue
		}
		key, smooth := glyphKey{face: placed.face, id: placed.id, em: float32(em)}, true
		switch own := t.typeface.pixelEm(placed.face); {
		case own > 0 && square && wanted > own/2 && math.Abs(math.Remainder(wanted, own)) < 1e-3:
			// At a whole multiple of its size, a bitmap font's pixels are squares of the target's.
			c.matrix, key.em, smooth = pixel.IM, float32(own), false
			origin, unit = pixel.V(snap(onTarget.X), snap(onTarget.Y)), math.Round(wanted/own)
		case sharp:
			x := snap(onTarget.X*subpixels) / subpixels
			c.matrix, origin, unit = pixel.IM, pixel.V(math.Floor(x), snap(onTarget.Y)), 1
			key.shift = float32(x - origin.X)
		default:
			c.matrix = m
		}
		g, tint := c.glyphs.find(t.typeface, key), col
		if g.inked {
			key.ink = col | 0xff
			g = c.glyphs.find(t.typeface, key)
		}
		if g.colored {
			tint |= White &^ 0xff
		}
		corner := origin.Add(g.corner.Scaled(unit))
		c.stretch(g.page, smooth, g.frame, pixel.Rect{Min: corner, Max: corner.Add(g.frame.Size().Scaled(unit))}, tint)
	}
	c.matrix = m
}

// atlas packs glyphs, as they are first drawn, into rows on pages.
type atlas struct {
	glyphs     map[glyphKey]glyph
	page       *Image
	pages      int
	firstFrame int // pages that the first frame after a fresh start needed
	x, y, top  int // where the next glyph goes, and the top of its row
	rasterizer vector.Rasterizer
}

// glyphKey names a glyph, or else a figure by its kind and params.
type glyphKey struct {
	face      *fontFace
	id        opentype.GID
	em, shift float32
	ink       Color // only for a glyph that is inked
	kind      gfx.Kind
	params    [4]uint16
}

// glyph has a nil page when it leaves no ink.
type glyph struct {
	page   *Image
	frame  pixel.Rect
	corner pixel.Vec // from the glyph's origin to the frame's bottom left

	colored bool // it has colours of its own
	inked   bool // one of them is the text's
}

// trim forgets every glyph once there are too many. Call it between frames.
func (a *atlas) trim() {
	if a.firstFrame == 0 {
		a.firstFrame = a.pages
	}
	if a.pages > max(maxPages, 2*a.firstFrame) {
		*a = atlas{}
	}
}

func (a *atlas) find(t *typeface, key glyphKey) glyph {
	g, ok := a.glyphs[key]
	if !ok {
		g = t.draw(a, key)
		a.remember(key, g)
	}
	return g
}

func (a *atlas) remember(key glyphKey, g glyph) {
	if a.glyphs == nil {
		a.glyphs = map[glyphKey]glyph{}
	}
	a.glyphs[key] = g
}

func (a *atlas) rasterize(outline []opentype.Segment, scale, shift float32) glyph {
	var box image.Rectangle
	for i := range outline {
		for _, p := range outline[i].ArgsSlice() {
			x, y := int(math.Floor(float64(p.X*scale+shift))), int(math.Floor(float64(p.Y*scale)))
			box = box.Union(image.Rect(x-1, y-1, x+2, y+2)) // A clear border lets smooth sampling fade out.
		}
	}
	w, h := box.Dx(), box.Dy()
	if w == 0 || max(w, h) > maxGlyphSide {
		return glyph{}
	}
	mask := a.coverage(outline, w, h, func(p opentype.SegmentPoint) opentype.SegmentPoint {
		return opentype.SegmentPoint{X: p.X*scale + shift - float32(box.Min.X), Y: p.Y*scale - float32(box.Min.Y)}
	})
	g := a.put(w, h, func(x, y int) uint8 { return mask.Pix[y*w+x] })
	g.corner = pixel.V(float64(box.Min.X), float64(box.Min.Y))
	return g
}

// coverage returns how much of each pixel an outline covers. place takes its points to pixels.
func (a *atlas) coverage(outline []opentype.Segment, w, h int, place func(opentype.SegmentPoint) opentype.SegmentPoint) *image.Alpha {
	r := &a.rasterizer
	r.Reset(w, h)
	for _, segment := range outline {
		p := segment.Args
		for i := range p {
			p[i] = place(p[i])
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(p[0].X, p[0].Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(p[0].X, p[0].Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(image.Rect(0, 0, w, h))
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

// put adds a white picture whose opacity is ink.
func (a *atlas) put(w, h int, ink func(x, y int) uint8) glyph {
	left, bottom := a.reserve(w, h)
	t := a.page.texture
	for i := range w * h {
		k := ink(i%w, i/w)
		t.Pix[(bottom+i/w)*t.Width+left+i%w] = color.RGBA{R: k, G: k, B: k, A: k}
	}
	t.Version++
	return glyph{page: a.page, frame: pixel.R(float64(left), float64(bottom), float64(left+w), float64(bottom+h))}
}

// reserve finds room on the current page, or on a new one.
func (a *atlas) reserve(w, h int) (x, y int) {
	if a.x+w > pageSide {
		a.x, a.y = 0, a.top
	}
	if a.page == nil || a.y+h > pageSide || w > pageSide {
		a.page = &Image{isAtlas: true}
		a.page.resize(max(w, pageSide), max(h, pageSide))
		a.pages++
		a.x, a.y, a.top = 0, 0, 0
	}
	x, y = a.x, a.y
	a.x, a.top = x+w, max(a.top, y+h)
	return x, y
}
