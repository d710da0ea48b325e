package gfx

import (
	"image"
	"image/color"
	"math"

	"github.com/faiface/pixel"
)

// Screen is a device as a [pixel.BasicTarget]. A renderer gives it whole frames, and Pixel's own sprites, batches and shapes draw on
// it a call at a time.
type Screen struct {
	device Device
	size   image.Point
	origin pixel.Vec // where (0, 0) lies on the device
	faults []error

	matrix pixel.Matrix
	mask   pixel.RGBA
	smooth bool

	frame  Frame // these three are kept so that drawing does not allocate
	passes [1]Pass
	calls  [1]Call
}

// NewScreen returns the screen of a device. Give it a size before drawing.
func NewScreen(device Device) *Screen {
	return &Screen{device: device, matrix: pixel.IM, mask: pixel.Alpha(1)}
}

// Resize says how many pixels the device's screen has now.
func (s *Screen) Resize(width, height int) { s.size = image.Pt(width, height) }

// Size returns the size in pixels.
func (s *Screen) Size() pixel.Vec { return pixel.V(float64(s.size.X), float64(s.size.Y)) }

// Area returns the [Pass.Area] of a pass on the screen.
func (s *Screen) Area() pixel.Rect { return pixel.Rect{Max: s.Size()}.Moved(s.origin.Scaled(-1)) }

// Shift moves all that is drawn from now on by whole pixels. It lets what draws from the origin fill a part of a window.
func (s *Screen) Shift(by pixel.Vec) { s.origin = s.origin.Add(by) }

// Draw draws a frame, whose Size and Faults it sets.
func (s *Screen) Draw(f *Frame) {
	f.Size, f.Faults = s.size, s.faults
	if s.size.X > 0 && s.size.Y > 0 {
		s.device.Draw(f)
	}
	s.faults = f.Faults
}

// Read returns the screen's pixels.
func (s *Screen) Read() *image.RGBA { return s.device.Read() }

// Faults returns why shaders that the current picture has used did not compile. The slice is good until the next [Screen.Clear].
func (s *Screen) Faults() []error { return s.faults }

// Clear begins a picture in one colour. Call it once for each picture, after any [Screen.Resize].
func (s *Screen) Clear(background pixel.RGBA) {
	s.frame.Vertices, s.frame.Indices = s.frame.Vertices[:0], s.frame.Indices[:0]
	s.faults = s.faults[:0]
	s.drawPass(Pass{Clear: true, Background: background})
}

func (s *Screen) drawPass(p Pass) {
	p.Area, p.Scale = s.Area(), 1
	s.passes[0], s.frame.Passes = p, s.passes[:]
	s.Draw(&s.frame)
}

// SetMatrix implements [pixel.BasicTarget]. Frames are not affected.
func (s *Screen) SetMatrix(m pixel.Matrix) { s.matrix = m }

// SetColorMask implements [pixel.BasicTarget]. Frames are not affected.
func (s *Screen) SetColorMask(mask color.Color) {
	s.mask = pixel.Alpha(1)
	if mask != nil {
		s.mask = pixel.ToRGBA(mask)
	}
}

// SetSmooth chooses between bilinear and, by default, nearest sampling for Pixel's pictures.
func (s *Screen) SetSmooth(smooth bool) { s.smooth = smooth }

// MakeTriangles implements [pixel.Target].
func (s *Screen) MakeTriangles(t pixel.Triangles) pixel.TargetTriangles {
	data := pixel.MakeTrianglesData(t.Len())
	data.Update(t)
	return &triangles{data, s}
}

// MakePicture implements [pixel.Target].
func (s *Screen) MakePicture(p pixel.Picture) pixel.TargetPicture {
	data := pixel.PictureDataFromPicture(p)
	return &picture{data, Texture{Width: data.Stride, Height: len(data.Pix) / max(data.Stride, 1), Pix: data.Pix}}
}

type triangles struct {
	*pixel.TrianglesData
	screen *Screen
}

func (t *triangles) Draw() { t.draw(nil, pixel.ZV) }

// draw samples a texture whose bottom left corner has a place in the triangles' picture.
func (t *triangles) draw(texture *Texture, corner pixel.Vec) {
	s, f := t.screen, &t.screen.frame
	f.Vertices, f.Indices = f.Vertices[:0], f.Indices[:0]
	for i, v := range (*t.TrianglesData)[:t.Len()/3*3] {
		at, texel := s.matrix.Project(v.Position), v.Picture.Sub(corner)
		f.Indices = append(f.Indices, uint32(i))
		f.Vertices = append(f.Vertices, Vertex{
			X: float32(at.X), Y: float32(at.Y), U: float32(texel.X), V: float32(texel.Y),
			Color: Color(v.Color.Mul(s.mask)), Kind: Picture, Intensity: uint8(channel(v.Intensity) >> 8),
		})
	}
	s.calls[0] = Call{Count: len(f.Indices), Texture: texture, Smooth: s.smooth}
	s.drawPass(Pass{Calls: s.calls[:]})
}

type picture struct {
	*pixel.PictureData
	texture Texture
}

func (p *picture) Draw(t pixel.TargetTriangles) {
	own, ok := t.(*triangles)
	if !ok {
		panic("render: a picture was given another target's triangles")
	}
	own.draw(&p.texture, p.Rect.Min.Map(math.Floor))
}
