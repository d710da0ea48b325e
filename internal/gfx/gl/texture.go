package gl

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/trellis/trellis/internal/gfx"
)

// A picture that is larger than the card's largest texture is cut into pages. Each triangle is drawn once for every page that it
// touches, and the shader keeps only what lies on that page. A page also holds a texel of each neighbour, so that smooth sampling
// shows no seam. Any other picture is its own one page.

// The units that every program samples. A material's images follow them.
const (
	pictureUnit = iota
	lightsUnit
	firstImageUnit
)

// texture is the card's copy of a picture. Its pages are made when they are first drawn.
type texture struct {
	pages map[image.Point]*page
	used  uint64
}

type page struct {
	id           uint32
	version      int
	bounds       image.Rectangle // in the picture
	filter, wrap uint32
}

func (d *Device) isPaged(t *gfx.Texture) bool { return !t.Drawn && max(t.Width, t.Height) > d.maxSide }

// pageSide is that of a page without its neighbours' texels.
func (d *Device) pageSide() int { return d.maxSide - 2 }

// page returns a page of a picture as it is now. That of nil is one clear texel.
func (d *Device) page(t *gfx.Texture, at image.Point) *page {
	t = cmp.Or(t, d.blank)
	own := d.textures[t]
	if own == nil {
		own = &texture{pages: map[image.Point]*page{}}
		d.textures[t] = own
	}
	own.used = d.picture
	p := own.pages[at]
	if p == nil {
		p = &page{id: d.api.Create(Texture), version: t.Version - 1}
		own.pages[at] = p
	}
	if p.version != t.Version {
		d.upload(t, at, p)
	}
	return p
}

func (d *Device) upload(t *gfx.Texture, at image.Point, p *page) {
	p.version, p.bounds = t.Version, image.Rect(0, 0, max(t.Width, 1), max(t.Height, 1))
	pix := t.Pix
	switch side := d.pageSide(); {
	case t.Drawn:
		p.bounds, pix = p.bounds.Intersect(image.Rect(0, 0, d.maxSide, d.maxSide)), nil
	case d.isPaged(t):
		p.bounds = image.Rect(0, 0, side, side).Add(at.Mul(side)).Inset(-1).Intersect(p.bounds)
		pix = make([]color.RGBA, 0, p.bounds.Dx()*p.bounds.Dy())
		for y := p.bounds.Min.Y; y < p.bounds.Max.Y; y++ {
			pix = append(pix, t.Pix[y*t.Width+p.bounds.Min.X:][:p.bounds.Dx()]...)
		}
	case len(pix) == 0:
		pix = make([]color.RGBA, p.bounds.Dx()*p.bounds.Dy())
	}
	d.bind(d.unit, p.id)
	d.api.TexImage2D(p.bounds.Dx(), p.bounds.Dy(), gfx.Bytes(pix))
}

// bind leaves the unit active.
func (d *Device) bind(unit int, id uint32) {
	if d.unit != unit {
		d.unit = unit
		d.api.ActiveTexture(unit)
	}
	if d.bound[unit] != id {
		d.bound[unit] = id
		d.api.Bind(Texture, id)
	}
}

// sample has a unit read a page. It leaves the picture's unit active, which is sampled last, so an upload disturbs no other.
func (d *Device) sample(unit int, p *page, smooth, repeat bool) {
	filter, wrap := uint32(glNearest), uint32(glClampToEdge)
	if smooth {
		filter = glLinear
	}
	if repeat {
		wrap = glRepeat
	}
	if d.bound[unit] == p.id && p.filter == filter && p.wrap == wrap {
		return
	}
	d.bind(unit, p.id)
	if p.filter != filter || p.wrap != wrap {
		p.filter, p.wrap = filter, wrap
		d.api.TexParameter(glTextureMinFilter, filter)
		d.api.TexParameter(glTextureMagFilter, filter)
		d.api.TexParameter(glTextureWrapS, wrap)
		d.api.TexParameter(glTextureWrapT, wrap)
	}
	d.bind(pictureUnit, d.bound[pictureUnit])
}

// sampleUniform has a unit read a material's image. How a texture is sampled belongs to it and not to the unit, so one that may
// also be the call's picture has a second copy, kept as a page that no picture has.
func (d *Device) sampleUniform(unit int, t *gfx.Texture) {
	at, loaded := image.Point{}, t != nil && !t.Drawn
	if loaded && !d.isPaged(t) {
		at = image.Pt(-1, -1)
	}
	d.sample(unit, d.page(t, at), true, loaded)
}

// drawPage draws some of a call's indices from one page of its texture.
func (d *Device) drawPage(c *gfx.Call, prog *program, at image.Point, first, count int) {
	if count == 0 {
		return
	}
	p := d.page(c.Texture, at)
	d.sample(pictureUnit, p, c.Smooth || c.Texture == nil, false)
	b := p.bounds
	prog.set(pageUniform, [4]float32{float32(b.Min.X), float32(b.Min.Y), float32(b.Dx()), float32(b.Dy())})
	keep := [4]float32{-math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
	if c.Texture != nil && d.isPaged(c.Texture) {
		last := d.pageAt(c.Texture, math.MaxFloat32, math.MaxFloat32)
		for axis, span := range [2][2]int{{at.X, last.X}, {at.Y, last.Y}} {
			if span[0] > 0 {
				keep[axis] = float32(span[0] * d.pageSide())
			}
			if span[0] < span[1] {
				keep[axis+2] = float32((span[0] + 1) * d.pageSide())
			}
		}
	}
	prog.set(keepUniform, keep)
	d.api.DrawElements(first, count)
}

// drawPages draws a call's triangles in their order, each from all of its pages.
func (d *Device) drawPages(f *gfx.Frame, c *gfx.Call, prog *program) {
	current, start := image.Point{}, c.First // The triangles from start on are yet to be drawn from the current page.
	for i := c.First; i < c.First+c.Count; i += 3 {
		p, q, r := &f.Vertices[f.Indices[i]], &f.Vertices[f.Indices[i+1]], &f.Vertices[f.Indices[i+2]]
		if !p.Kind.Samples() {
			continue
		}
		low := d.pageAt(c.Texture, min(p.U, q.U, r.U), min(p.V, q.V, r.V))
		high := d.pageAt(c.Texture, max(p.U, q.U, r.U), max(p.V, q.V, r.V))
		if s := &c.Slices; s.IsSet() { // U and V are not texels, and any of the frame may show.
			low, high = d.pageAt(c.Texture, s.X.Texels[0], s.Y.Texels[3]), d.pageAt(c.Texture, s.X.Texels[3], s.Y.Texels[0])
		}
		if low == current && high == current {
			continue
		}
		d.drawPage(c, prog, current, start, i-start)
		current, start = high, i
		for y := low.Y; y <= high.Y; y++ {
			for x := low.X; x <= high.X; x++ {
				if at := image.Pt(x, y); at != high {
					d.drawPage(c, prog, at, i, 3)
				}
			}
		}
	}
	d.drawPage(c, prog, current, start, c.First+c.Count-start)
}

func (d *Device) pageAt(t *gfx.Texture, u, v float32) image.Point {
	index := func(at float32, size int) int {
		if !(at > 0) {
			return 0
		}
		return int(min(at, float32(size-1))) / d.pageSide()
	}
	return image.Pt(index(u, t.Width), index(v, t.Height))
}

// freeTextures frees those that were last used before a picture.
func (d *Device) freeTextures(before uint64) {
	for t, own := range d.textures {
		if own.used >= before {
			continue
		}
		for _, p := range own.pages {
			d.api.Delete(Texture, p.id)
			for unit, id := range d.bound {
				if id == p.id { // Deleting has unbound it, and its number may come back.
					d.bound[unit] = 0
				}
			}
		}
		delete(d.textures, t)
	}
}
