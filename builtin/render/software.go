package render

import (
	"image"
	"math"

	"github.com/faiface/pixel"
)

// Software is a [pixel.Target] in memory. It follows OpenGL's rules for coverage, sampling and blending,
// so it gives a window's picture with no display. Its origin is the bottom left corner.
type Software struct {
	image  *image.RGBA
	smooth bool
}

// NewSoftware returns a transparent target of a size in pixels.
func NewSoftware(width, height int) *Software {
	return &Software{image: image.NewRGBA(image.Rect(0, 0, max(width, 0), max(height, 0)))}
}

// Bounds returns the target's size.
func (s *Software) Bounds() pixel.Rect {
	return pixel.R(0, 0, float64(s.image.Rect.Dx()), float64(s.image.Rect.Dy()))
}

// Image returns the target's own pixels, top row first. Further drawing changes them.
func (s *Software) Image() *image.RGBA { return s.image }

// Clear sets every pixel to a colour.
func (s *Software) Clear(col Color) {
	p := col.premultiplied()
	bytes := [4]uint8{toByte(p.R * 255), toByte(p.G * 255), toByte(p.B * 255), toByte(p.A * 255)}
	for i := 0; i < len(s.image.Pix); i += 4 {
		copy(s.image.Pix[i:], bytes[:])
	}
}

// SetSmooth chooses between bilinear and, by default, nearest sampling.
func (s *Software) SetSmooth(smooth bool) { s.smooth = smooth }

// MakeTriangles implements [pixel.Target].
func (s *Software) MakeTriangles(t pixel.Triangles) pixel.TargetTriangles {
	data := pixel.MakeTrianglesData(t.Len())
	data.Update(t)
	return &softwareTriangles{data, s}
}

// MakePicture implements [pixel.Target].
func (s *Software) MakePicture(p pixel.Picture) pixel.TargetPicture {
	return &softwarePicture{pixel.PictureDataFromPicture(p)}
}

type softwareTriangles struct {
	*pixel.TrianglesData
	target *Software
}

func (t *softwareTriangles) Draw() { t.draw(&pixel.PictureData{}) }

func (t *softwareTriangles) draw(picture *pixel.PictureData) {
	from := sampler{picture, picture.Rect.Min.Map(math.Floor), t.target.smooth}
	for v := *t.TrianglesData; len(v) >= 3; v = v[3:] {
		t.target.rasterize([3]vertex(v), &from)
	}
}

type softwarePicture struct{ *pixel.PictureData }

func (p *softwarePicture) Draw(t pixel.TargetTriangles) {
	own, ok := t.(*softwareTriangles)
	if !ok {
		panic("render: a Software picture was given another target's triangles")
	}
	own.draw(p.PictureData)
}

// rasterize blends in every pixel whose centre the triangle covers. A centre on an edge belongs to the
// triangle on its right, or above it.
func (s *Software) rasterize(v [3]vertex, from *sampler) {
	for i := range v { // OpenGL keeps 8 bits of a position's fraction, which also makes the sums below exact.
		v[i].Position = v[i].Position.Scaled(256).Map(math.RoundToEven).Scaled(1.0 / 256)
	}
	area := turn(v[0].Position, v[1].Position, v[2].Position)
	if area < 0 {
		v[1], v[2], area = v[2], v[1], -area
	}
	if area == 0 || !finite(area) {
		return
	}
	a, b, c := v[0].Position, v[1].Position, v[2].Position
	size := s.Bounds().Max
	toB, toC := v[1].Color.Sub(v[0].Color), v[2].Color.Sub(v[0].Color)
	plain := v[0].Intensity == 0 && v[1].Intensity == 0 && v[2].Intensity == 0
	flat := plain && toB == pixel.RGBA{} && toC == pixel.RGBA{}
	for y, top := max(0, math.Ceil(min(a.Y, b.Y, c.Y)-0.5))+0.5, min(size.Y, max(a.Y, b.Y, c.Y)); y < top; y++ {
		left, right := 0.0, size.X
		for _, edge := range [3][2]pixel.Vec{{a, b}, {b, c}, {c, a}} {
			if p, q := edge[0], edge[1]; p.Y > q.Y {
				left = max(left, crossing(q, p, y))
			} else if p.Y < q.Y {
				right = min(right, crossing(p, q, y))
			}
		}
		row := s.image.Pix[int(size.Y-y)*s.image.Stride:]
		for x := left; x < right; x++ {
			col := v[0].Color
			if !flat {
				centre := pixel.V(x+0.5, y)
				wb, wc := turn(c, a, centre)/area, turn(a, b, centre)/area
				col = col.Add(toB.Scaled(wb)).Add(toC.Scaled(wc))
				if !plain {
					col = col.Mul(from.shade(&v, wb, wc))
				}
			}
			blend((*[4]uint8)(row[4*int(x):]), col)
		}
	}
}

// crossing returns the first column whose centre is on or right of the rising edge at height y.
func crossing(low, high pixel.Vec, y float64) float64 {
	return math.Ceil(low.X + (high.X-low.X)*(y-low.Y)/(high.Y-low.Y) - 0.5)
}

func blend(dst *[4]uint8, src pixel.RGBA) {
	keep := 1 - src.A
	dst[0] = toByte(src.R*255 + float64(dst[0])*keep)
	dst[1] = toByte(src.G*255 + float64(dst[1])*keep)
	dst[2] = toByte(src.B*255 + float64(dst[2])*keep)
	dst[3] = toByte(src.A*255 + float64(dst[3])*keep)
}

func toByte(x float64) uint8 { return uint8(min(max(int(x+0.5), 0), 255)) }

type sampler struct {
	picture *pixel.PictureData
	origin  pixel.Vec
	smooth  bool
}

// shade returns what the picture multiplies a colour by, where the second and third vertex weigh wb and wc.
func (s *sampler) shade(v *[3]vertex, wb, wc float64) pixel.RGBA {
	wa := 1 - wb - wc
	at := v[0].Picture.Scaled(wa).Add(v[1].Picture.Scaled(wb)).Add(v[2].Picture.Scaled(wc)).Sub(s.origin)
	intensity := v[0].Intensity*wa + v[1].Intensity*wb + v[2].Intensity*wc
	return s.sample(at).Scaled(intensity).Add(pixel.Alpha(1 - intensity))
}

func (s *sampler) sample(at pixel.Vec) pixel.RGBA {
	if !s.smooth {
		return s.texel(math.Floor(at.X), math.Floor(at.Y))
	}
	x, y := math.Floor(at.X-0.5), math.Floor(at.Y-0.5)
	fx, fy := at.X-0.5-x, at.Y-0.5-y
	below := s.texel(x, y).Scaled(1 - fx).Add(s.texel(x+1, y).Scaled(fx))
	above := s.texel(x, y+1).Scaled(1 - fx).Add(s.texel(x+1, y+1).Scaled(fx))
	return below.Scaled(1 - fy).Add(above.Scaled(fy))
}

// texel is transparent outside the picture, as the border of Pixel's textures is.
func (s *sampler) texel(x, y float64) pixel.RGBA {
	stride := float64(s.picture.Stride)
	if !(x >= 0 && y >= 0 && x < stride && y*stride < float64(len(s.picture.Pix))) {
		return pixel.RGBA{}
	}
	t := s.picture.Pix[int(y*stride+x)]
	return pixel.RGBA{R: float64(t.R), G: float64(t.G), B: float64(t.B), A: float64(t.A)}.Scaled(1.0 / 255)
}
