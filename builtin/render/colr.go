//go:build !trellis_notext && !trellis_nofonts

package render

import (
	"image"
	"math"

	"github.com/faiface/pixel"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A glyph of OpenType's COLR table is a tree of paints: colours and gradients at its leaves, and above them outlines that clip,
// transforms, layers and ways to mix. It is walked twice, to find its box and then to draw it. A variable font is drawn at its default.

const (
	// A glyph may refer to itself, or many times over to others. What lies past these limits is not drawn.
	maxPaintDepth  = 64
	maxPaints      = 20_000
	maxPaintPixels = 1 << 27 // in all the steps together
	maxHeldPixels  = 1 << 22 // in the layers that wait to be mixed

	textColorIndex = 0xffff // in place of an index into the palette
)

// painter draws one such glyph.
type painter struct {
	atlas *atlas
	face  *font.Face
	ink   Color // the text's

	bounds pixel.Rect      // of the outlines, in pixels
	box    image.Rectangle // empty while measuring
	inked  bool            // the text's colour has been used

	depth, paints, pixels, held int
}

// clipMask is how much of each pixel in a part of the painter's box may be painted. With no coverage, all of that part may.
type clipMask struct {
	image.Rectangle
	coverage *image.Alpha
}

func (a *atlas) drawLayers(key glyphKey, root tables.PaintTable) glyph {
	p := painter{atlas: a, face: key.face, ink: key.ink | 0xff}
	m := pixel.IM.Scaled(pixel.ZV, float64(key.em)/float64(key.face.Upem())).Moved(pixel.V(float64(key.shift), 0))
	p.paint(nil, root, m, clipMask{})
	if limit, ok := p.clipBox(tables.GlyphID(key.id), m); ok && p.bounds.Area() > 0 {
		p.bounds = p.bounds.Intersect(limit)
	} else if ok {
		p.bounds = limit
	}
	box, ok := pixelsAround(p.bounds)
	if !ok {
		return glyph{}
	}
	p.box, p.paints = box, 0
	pixels := make([]pixel.RGBA, box.Dx()*box.Dy())
	p.paint(pixels, root, m, clipMask{Rectangle: box.Inset(1)})
	g := a.putPixels(box, pixels)
	g.colored, g.inked = true, p.inked
	return g
}

func (p *painter) clipBox(id tables.GlyphID, m pixel.Matrix) (pixel.Rect, bool) {
	switch box, _ := p.face.COLR.ClipList.Search(id); b := box.(type) {
	case tables.ClipBoxFormat1:
		return project(m, pixel.Rect{Min: point(b.XMin, b.YMin), Max: point(b.XMax, b.YMax)}), true
	case tables.ClipBoxFormat2:
		return project(m, pixel.Rect{Min: point(b.XMin, b.YMin), Max: point(b.XMax, b.YMax)}), true
	}
	return pixel.Rect{}, false
}

// paint draws a paint over some pixels, or only measures it if there are none. m takes its units to pixels.
func (p *painter) paint(pixels []pixel.RGBA, paint tables.PaintTable, m pixel.Matrix, clip clipMask) {
	p.paints++
	p.pixels += clip.Dx() * clip.Dy()
	if p.depth == maxPaintDepth || p.paints > maxPaints || p.pixels > maxPaintPixels {
		return
	}
	p.depth++
	defer func() { p.depth-- }()
	switch v := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range v {
			p.paint(pixels, tables.PaintGlyph{GlyphID: layer.GlyphID, Paint: tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: 1 << 14}}, m, clip)
		}
	case tables.PaintColrLayers:
		layers, _ := p.face.COLR.LayerList.Resolve(v) // none after an error
		for _, layer := range layers {
			p.paint(pixels, layer, m, clip)
		}
	case tables.PaintColrGlyph:
		if other, ok := p.face.COLR.Search(v.GlyphID); ok {
			p.paint(pixels, other, m, clip)
		}
	case tables.PaintGlyph:
		if within := p.narrow(clip, font.GID(v.GlyphID), m); !within.Empty() {
			p.paint(pixels, v.Paint, m, within)
		}
	case tables.PaintComposite:
		p.composite(pixels, v, m, clip)
	default:
		if inner, transform := transformOf(paint); inner != nil {
			p.paint(pixels, inner, transform.Chained(m), clip)
		} else if colorAt := p.fillOf(paint); colorAt != nil && m[0]*m[3] != m[1]*m[2] {
			p.cover(pixels, clip, func(x, y int) pixel.RGBA { return colorAt(m.Unproject(pixel.V(float64(x)+0.5, float64(y)+0.5))) })
		}
	}
}

// narrow returns the part of a clip that is within an outline. While measuring, it notes the outline's box.
func (p *painter) narrow(clip clipMask, id font.GID, m pixel.Matrix) clipMask {
	outline, _ := p.face.GlyphDataOutline(id)
	low, high := pixel.V(math.Inf(1), math.Inf(1)), pixel.V(math.Inf(-1), math.Inf(-1))
	place := func(at font.SegmentPoint) pixel.Vec { return m.Project(pixel.V(float64(at.X), float64(at.Y))) }
	for i := range outline.Segments {
		for _, at := range outline.Segments[i].ArgsSlice() {
			v := place(at)
			low, high = pixel.V(min(low.X, v.X), min(low.Y, v.Y)), pixel.V(max(high.X, v.X), max(high.Y, v.Y))
		}
	}
	bounds := pixel.Rect{Min: low, Max: high}
	box, ok := pixelsAround(bounds)
	if ok && p.box.Empty() {
		if p.bounds.Area() > 0 {
			bounds = bounds.Union(p.bounds)
		}
		p.bounds = bounds
	}
	box = box.Intersect(clip.Rectangle)
	if box.Empty() {
		return clipMask{}
	}
	coverage := p.atlas.coverage(outline.Segments, box.Dx(), box.Dy(), func(at font.SegmentPoint) font.SegmentPoint {
		v := place(at)
		return font.SegmentPoint{X: float32(v.X) - float32(box.Min.X), Y: float32(v.Y) - float32(box.Min.Y)}
	})
	coverage.Rect = box
	if clip.coverage != nil {
		for i, k := range coverage.Pix {
			coverage.Pix[i] = uint8(int(k) * int(clip.coverage.AlphaAt(box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx()).A) / 0xff)
		}
	}
	return clipMask{box, coverage}
}

func (p *painter) index(x, y int) int { return (y-p.box.Min.Y)*p.box.Dx() + x - p.box.Min.X }

// cover lays colours over the pixels within a clip.
func (p *painter) cover(pixels []pixel.RGBA, clip clipMask, colorAt func(x, y int) pixel.RGBA) {
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		for x := clip.Min.X; x < clip.Max.X; x++ {
			share := 1.0
			if clip.coverage != nil {
				share = float64(clip.coverage.AlphaAt(x, y).A) / 0xff
			}
			if share > 0 {
				c, under := colorAt(x, y).Scaled(share), &pixels[p.index(x, y)]
				*under = c.Add(under.Scaled(1 - c.A))
			}
		}
	}
}

func (p *painter) composite(pixels []pixel.RGBA, v tables.PaintComposite, m pixel.Matrix, clip clipMask) {
	size := len(pixels)
	p.pixels += 2 * size
	if p.held+2*size > maxHeldPixels {
		return
	}
	p.held += 2 * size
	source, backdrop, whole := make([]pixel.RGBA, size), make([]pixel.RGBA, size), clipMask{Rectangle: clip.Rectangle}
	p.paint(backdrop, v.BackdropPaint, m, whole)
	p.paint(source, v.SourcePaint, m, whole)
	p.cover(pixels, clip, func(x, y int) pixel.RGBA {
		return mixPaints(v.CompositeMode, source[p.index(x, y)], backdrop[p.index(x, y)])
	})
	p.held -= 2 * size
}

func point(x, y int16) pixel.Vec { return pixel.V(float64(x), float64(y)) }

func fraction(f tables.Fixed214) float64 { return float64(f) / (1 << 14) }

// transformOf returns what a paint transforms, and how. It returns nil for a paint of another kind.
func transformOf(paint tables.PaintTable) (tables.PaintTable, pixel.Matrix) {
	affine := func(xx, yx, xy, yy, dx, dy float32) pixel.Matrix {
		return pixel.Matrix{float64(xx), float64(yx), float64(xy), float64(yy), float64(dx), float64(dy)}
	}
	scale := func(x, y tables.Fixed214, centreX, centreY int16) pixel.Matrix {
		return pixel.IM.ScaledXY(point(centreX, centreY), pixel.V(fraction(x), fraction(y)))
	}
	turn := func(halfTurns tables.Fixed214, centreX, centreY int16) pixel.Matrix {
		return pixel.IM.Rotated(point(centreX, centreY), fraction(halfTurns)*math.Pi)
	}
	skew := func(x, y tables.Fixed214, centreX, centreY int16) pixel.Matrix {
		centre := point(centreX, centreY)
		return pixel.IM.Moved(centre.Scaled(-1)).Chained(pixel.Matrix{1, math.Tan(fraction(y) * math.Pi), -math.Tan(fraction(x) * math.Pi), 1}).Moved(centre)
	}
	switch v := paint.(type) {
	case tables.PaintTransform:
		return v.Paint, affine(v.Transform.Xx, v.Transform.Yx, v.Transform.Xy, v.Transform.Yy, v.Transform.Dx, v.Transform.Dy)
	case tables.PaintVarTransform:
		return v.Paint, affine(v.Transform.Xx, v.Transform.Yx, v.Transform.Xy, v.Transform.Yy, v.Transform.Dx, v.Transform.Dy)
	case tables.PaintTranslate:
		return v.Paint, pixel.IM.Moved(point(v.Dx, v.Dy))
	case tables.PaintVarTranslate:
		return v.Paint, pixel.IM.Moved(point(v.Dx, v.Dy))
	case tables.PaintScale:
		return v.Paint, scale(v.ScaleX, v.ScaleY, 0, 0)
	case tables.PaintVarScale:
		return v.Paint, scale(v.ScaleX, v.ScaleY, 0, 0)
	case tables.PaintScaleAroundCenter:
		return v.Paint, scale(v.ScaleX, v.ScaleY, v.CenterX, v.CenterY)
	case tables.PaintVarScaleAroundCenter:
		return v.Paint, scale(v.ScaleX, v.ScaleY, v.CenterX, v.CenterY)
	case tables.PaintScaleUniform:
		return v.Paint, scale(v.Scale, v.Scale, 0, 0)
	case tables.PaintVarScaleUniform:
		return v.Paint, scale(v.Scale, v.Scale, 0, 0)
	case tables.PaintScaleUniformAroundCenter:
		return v.Paint, scale(v.Scale, v.Scale, v.CenterX, v.CenterY)
	case tables.PaintVarScaleUniformAroundCenter:
		return v.Paint, scale(v.Scale, v.Scale, v.CenterX, v.CenterY)
	case tables.PaintRotate:
		return v.Paint, turn(v.Angle, 0, 0)
	case tables.PaintVarRotate:
		return v.Paint, turn(v.Angle, 0, 0)
	case tables.PaintRotateAroundCenter:
		return v.Paint, turn(v.Angle, v.CenterX, v.CenterY)
	case tables.PaintVarRotateAroundCenter:
		return v.Paint, turn(v.Angle, v.CenterX, v.CenterY)
	case tables.PaintSkew:
		return v.Paint, skew(v.XSkewAngle, v.YSkewAngle, 0, 0)
	case tables.PaintVarSkew:
		return v.Paint, skew(v.XSkewAngle, v.YSkewAngle, 0, 0)
	case tables.PaintSkewAroundCenter:
		return v.Paint, skew(v.XSkewAngle, v.YSkewAngle, v.CenterX, v.CenterY)
	case tables.PaintVarSkewAroundCenter:
		return v.Paint, skew(v.XSkewAngle, v.YSkewAngle, v.CenterX, v.CenterY)
	}
	return nil, pixel.IM
}
