package render

import (
	"maps"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/gfx/software"
)

const (
	// keepFrames is how long an unused picture stays on a foreign target.
	keepFrames = 600
	// maxBuffers bounds its vertex buffers; further draw calls take turns with them.
	maxBuffers = 64
)

// foreignTarget draws frames on a [pixel.Target] that is not one of Trellis's own, and so knows only triangles with pictures.
// A figure that a device would compute is drawn from a mask in an atlas, as a glyph is.
type foreignTarget struct {
	target   pixel.Target
	frame    uint64
	pictures map[*gfx.Texture]*uploaded
	buffers  []pixel.TargetTriangles
	calls    int

	triangles pixel.TrianglesData // of the next call
	texture   *gfx.Texture
	smooth    bool

	masks atlas
	whole Image // a frame that needs a device
}

type uploaded struct {
	picture pixel.TargetPicture
	version int
	used    uint64
}

func (f *foreignTarget) draw(r *Renderer, target pixel.Target) {
	if target != f.target {
		f.target, f.buffers, f.pictures = target, nil, map[*gfx.Texture]*uploaded{}
	}
	f.frame, f.calls = f.frame+1, 0
	f.masks.trim()
	if mesh := &r.canvas.mesh; r.canvas.needsDevice {
		f.drawWhole(r)
	} else {
		for _, run := range mesh.runs {
			for i := run.start; i < run.end; i++ {
				f.add((*quad)(mesh.vertices[4*i:]), run.texture, run.smooth)
			}
		}
	}
	f.flush()
	if f.frame%keepFrames == 0 {
		maps.DeleteFunc(f.pictures, func(_ *gfx.Texture, u *uploaded) bool { return f.frame-u.used > keepFrames })
	}
}

func (f *foreignTarget) drawWhole(r *Renderer) {
	size := project(r.viewport.Matrix(), r.viewport.Screen()).Max.Map(math.Ceil)
	screen := software.NewScreen(int(size.X), int(size.Y))
	r.drawOn(screen)
	f.whole.Update(screen.Read())
	var q quad
	for i, at := range f.whole.Bounds().Vertices() {
		q[i] = gfx.Vertex{Kind: gfx.Picture, Color: gfx.Color(pixel.Alpha(1))}
		place(&q[i], at, at.X, at.Y)
	}
	f.add(&q, f.whole.texture, false)
}

func (f *foreignTarget) add(q *quad, texture *gfx.Texture, smooth bool) {
	var origin pixel.Vec // of u and v, in the texture
	intensity := 1.0
	switch kind := q[0].Kind; {
	case kind == gfx.Plain:
		intensity = 0
	case !kind.Samples():
		mask := f.masks.mask(kind, q[0].Params)
		texture, smooth, origin = mask.page.texture, true, mask.frame.Center()
	}
	if intensity > 0 {
		if f.texture != nil && (texture != f.texture || smooth != f.smooth) {
			f.flush()
		}
		f.texture, f.smooth = texture, smooth
	}

	n := len(f.triangles)
	f.triangles = slices.Grow(f.triangles, 6)[:n+6]
	out := (*[6]triangleCorner)(f.triangles[n:])
	for i, at := range [4]int{0, 1, 2, 5} {
		const unit = 1.0 / math.MaxUint16
		v, o := &q[i], &out[at]
		o.Position, o.Picture = pixel.V(float64(v.X), float64(v.Y)), pixel.V(float64(v.U)+origin.X, float64(v.V)+origin.Y)
		o.Color = pixel.RGBA{R: float64(v.Color[0]) * unit, G: float64(v.Color[1]) * unit, B: float64(v.Color[2]) * unit}
		o.Intensity = intensity
		if !v.Additive { // With no alpha, premultiplied blending keeps all of what is below.
			o.Color.A = float64(v.Color[3]) * unit
		}
	}
	out[3], out[4] = out[0], out[2]
	if out[5].Position == out[4].Position {
		f.triangles = f.triangles[:n+3]
	}
}

// triangleCorner is an element of pixel.TrianglesData.
type triangleCorner = struct {
	Position  pixel.Vec
	Color     pixel.RGBA
	Picture   pixel.Vec
	Intensity float64
}

// flush makes the next call.
func (f *foreignTarget) flush() {
	if len(f.triangles) == 0 {
		return
	}
	i := f.calls % maxBuffers
	if i == len(f.buffers) {
		f.buffers = append(f.buffers, f.target.MakeTriangles(&f.triangles))
	} else {
		f.buffers[i].SetLen(len(f.triangles))
		f.buffers[i].Update(&f.triangles)
	}
	if f.texture == nil {
		f.buffers[i].Draw()
	} else {
		f.picture().Draw(f.buffers[i])
	}
	f.calls, f.triangles, f.texture = f.calls+1, f.triangles[:0], nil
}

// picture returns the target's copy of the call's texture, ready to be sampled.
func (f *foreignTarget) picture() pixel.TargetPicture {
	if target, ok := f.target.(interface{ SetSmooth(bool) }); ok {
		target.SetSmooth(f.smooth)
	}
	t, u := f.texture, f.pictures[f.texture]
	if u == nil || u.version != t.Version {
		data := &pixel.PictureData{Pix: t.Pix, Stride: t.Width, Rect: t.Bounds()}
		if len(t.Pix) == 0 { // Nothing has been drawn into it yet.
			data = pixel.MakePictureData(t.Bounds())
		}
		u = &uploaded{picture: f.target.MakePicture(data), version: t.Version}
		f.pictures[t] = u
	}
	u.used = f.frame
	return u.picture
}

// mask returns the picture of a figure, whose centre is that of its frame.
func (a *atlas) mask(kind gfx.Kind, params [4]uint16) glyph {
	key := glyphKey{kind: kind, params: params}
	g, ok := a.glyphs[key]
	if !ok {
		side := func(half uint16) int { return 2*int(math.Ceil(float64(half)*gfx.ParamUnit)) + 4 }
		w, h := side(params[0]), side(params[1])
		g = a.put(w, h, func(x, y int) uint8 {
			return uint8(software.Coverage(kind, params, float64(x-w/2)+0.5, float64(y-h/2)+0.5)*255 + 0.5)
		})
		a.remember(key, g)
	}
	return g
}
