// Package gl is the device for OpenGL 3.3 and for WebGL2. It needs no cgo: each gives it an [API].
package gl

import (
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
)

// keepPictures is for how many pictures on the screen a texture or a program may go unused before it is freed.
const keepPictures = 240

// Device implements [gfx.Device]. It must be the only user of its context. When the context is lost, make a new Device.
type Device struct {
	api     API
	maxSide int
	size    image.Point
	picture uint64 // counts the times that the screen was cleared

	textures map[*gfx.Texture]*texture
	blank    *gfx.Texture // stands for no texture
	programs programs

	framebuffer uint32
	blend       gfx.Blend
	unit        int
	bound       [2 + gfx.MaxImages]uint32 // the texture of each unit
}

// New returns the device of a context, which is current.
func New(api API) *Device {
	d := &Device{
		api: api, maxSide: api.MaxTextureSize(), textures: map[*gfx.Texture]*texture{}, blank: &gfx.Texture{},
		programs: newPrograms(api), framebuffer: api.Create(Framebuffer),
	}
	for _, kind := range []Object{VertexArray, VertexBuffer, IndexBuffer} {
		api.Bind(kind, api.Create(kind))
	}
	api.VertexAttribPointer(0, glFloat, false, gfx.VertexSize, 0)
	api.VertexAttribPointer(1, glUnsignedShort, true, gfx.VertexSize, 16)
	api.VertexAttribPointer(2, glUnsignedShort, false, gfx.VertexSize, 24)
	api.VertexAttribPointer(3, glUnsignedByte, true, gfx.VertexSize, 32)
	api.VertexAttribPointer(4, glUnsignedByte, false, gfx.VertexSize, 36)
	d.setBlend(gfx.BlendOver)
	return d
}

// Draw implements [gfx.Device].
func (d *Device) Draw(f *gfx.Frame) {
	d.size = f.Size
	if len(f.Indices) > 0 {
		d.api.BufferData(VertexBuffer, gfx.Bytes(f.Vertices))
		d.api.BufferData(IndexBuffer, gfx.Bytes(f.Indices))
	}
	for i := range f.Passes {
		p := &f.Passes[i]
		d.begin(p)
		for j := range p.Calls {
			d.call(f, p, &p.Calls[j])
		}
	}
}

// begin makes a pass's target the one that is drawn on.
func (d *Device) begin(p *gfx.Pass) {
	if p.Target == nil {
		d.api.Bind(Framebuffer, 0)
		d.api.Viewport(d.size.X, d.size.Y)
	} else {
		target := d.page(p.Target, image.Point{})
		d.api.Bind(Framebuffer, d.framebuffer)
		d.api.FramebufferTexture(target.id)
		d.api.Viewport(target.bounds.Dx(), target.bounds.Dy())
	}
	if !p.Clear {
		return
	}
	c := p.Background
	d.api.Clear([4]float32{float32(c.R), float32(c.G), float32(c.B), float32(c.A)})
	if p.Target != nil {
		return
	}
	d.picture++
	if d.picture%(keepPictures/4) == 0 && d.picture > keepPictures {
		d.freeTextures(d.picture - keepPictures)
		d.programs.free(d.picture - keepPictures)
	}
}

func (d *Device) call(f *gfx.Frame, p *gfx.Pass, c *gfx.Call) {
	prog := d.programs.use(f, c, d.picture)
	if prog == nil {
		return
	}
	if c.Blend != d.blend {
		d.setBlend(c.Blend)
	}
	prog.set(areaUniform, cornerAndSize(p.Area))
	prog.set(passUniform, [4]float32{p.Time, p.Scale})
	lit := pixel.Rect{}
	if p.IsLit(c) {
		lit = p.LightArea
	}
	prog.set(litUniform, cornerAndSize(lit))
	d.sample(lightsUnit, d.page(p.Lights, image.Point{}), true, false)
	prog.setValues(c, d.sampleUniform)
	prog.setSlices(&c.Slices)

	whole := [4]float32{}
	if c.Texture != nil {
		whole[0], whole[1] = float32(c.Texture.Width), float32(c.Texture.Height)
	}
	if c.Smooth {
		whole[2] = 1
	}
	prog.set(wholeUniform, whole)
	if t := c.Texture; t != nil && d.isPaged(t) && c.Blend != gfx.BlendLight {
		d.drawPages(f, c, prog)
	} else {
		d.drawPage(c, prog, image.Point{}, c.First, c.Count)
	}
}

func (d *Device) setBlend(b gfx.Blend) {
	d.blend = b
	switch b {
	case gfx.BlendOver:
		d.api.BlendFuncSeparate(glOne, glOneMinusSrcAlpha, glOne, glOneMinusSrcAlpha)
	case gfx.BlendMultiply:
		d.api.BlendFuncSeparate(glDstColor, glOneMinusSrcAlpha, glZero, glOne)
	case gfx.BlendScreen:
		d.api.BlendFuncSeparate(glOne, glOneMinusSrcColor, glZero, glOne)
	case gfx.BlendLight:
		d.api.BlendFuncSeparate(glOneMinusDstAlpha, glOne, glOne, glZero)
	}
}

// Read implements [gfx.Device].
func (d *Device) Read() *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: d.size})
	if len(picture.Pix) == 0 {
		return picture
	}
	rows := make([]byte, len(picture.Pix))
	d.api.Bind(Framebuffer, 0)
	d.api.ReadPixels(d.size.X, d.size.Y, rows)
	for y := range d.size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], rows[(d.size.Y-1-y)*picture.Stride:])
	}
	return picture
}

func cornerAndSize(r pixel.Rect) [4]float32 {
	return [4]float32{float32(r.Min.X), float32(r.Min.Y), float32(r.W()), float32(r.H())}
}
