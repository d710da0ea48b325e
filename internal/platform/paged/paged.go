// Package paged draws a picture that is larger than a target's largest texture, by cutting it into pages.
//
// Each triangle is cut where its place in the picture crosses from one page to the next, and its pieces are drawn from their own
// pages, in the order of the triangles. A page also holds one pixel of each neighbour, so that smooth sampling shows no seam.
package paged

import (
	"image"
	"math"

	"github.com/faiface/pixel"
)

// vertex is an element of pixel.TrianglesData.
type vertex = struct {
	Position  pixel.Vec
	Color     pixel.RGBA
	Picture   pixel.Vec
	Intensity float64
}

type picture struct {
	*pixel.PictureData
	target pixel.Target
	side   int         // of a page, without its neighbours' pixels
	last   image.Point // the top right page
	pages  map[image.Point]pixel.TargetPicture

	given, pieces pixel.TrianglesData
	buffer        pixel.TargetTriangles
}

// MakePicture is target.MakePicture for a target whose textures have at most maxSide pixels a side. A picture that is larger must
// have its origin at its bottom left corner. Its pages are made when they are first drawn.
func MakePicture(target pixel.Target, p pixel.Picture, maxSide int) pixel.TargetPicture {
	size := p.Bounds().Size()
	if max(size.X, size.Y) <= float64(maxSide) {
		return target.MakePicture(p)
	}
	side := maxSide - 2
	return &picture{
		PictureData: pixel.PictureDataFromPicture(p), target: target, side: side,
		last: image.Pt(int(size.X)-1, int(size.Y)-1).Div(side), pages: map[image.Point]pixel.TargetPicture{},
	}
}

// Draw implements pixel.TargetPicture.
func (p *picture) Draw(triangles pixel.TargetTriangles) {
	p.given.SetLen(triangles.Len())
	p.given.Update(triangles)
	var current image.Point
	for v := p.given; len(v) >= 3; v = v[3:] {
		a, b, c := v[0].Picture, v[1].Picture, v[2].Picture
		low, high := p.pageAt(min(a.X, b.X, c.X), min(a.Y, b.Y, c.Y)), p.pageAt(max(a.X, b.X, c.X), max(a.Y, b.Y, c.Y))
		if v[0].Intensity == 0 && v[1].Intensity == 0 && v[2].Intensity == 0 { // A plain colour goes with any page.
			low, high = current, current
		}
		for y := low.Y; y <= high.Y; y++ {
			for x := low.X; x <= high.X; x++ {
				if page := image.Pt(x, y); page != current {
					p.flush(current)
					current = page
				}
				p.addPiece(v[:3], current, image.Rectangle{Min: low, Max: high})
			}
		}
	}
	p.flush(current)
}

func (p *picture) pageAt(x, y float64) image.Point {
	index := func(at float64, last int) int {
		return int(pixel.Clamp(math.Floor(at/float64(p.side)), 0, float64(last)))
	}
	return image.Pt(index(x, p.last.X), index(y, p.last.Y))
}

// addPiece adds the part of a triangle that lies on a page. span holds the triangle's first and last pages.
func (p *picture) addPiece(polygon []vertex, page image.Point, span image.Rectangle) {
	corner, side := page.Mul(p.side), float64(p.side)
	left, bottom := float64(corner.X), float64(corner.Y)
	if page.X > span.Min.X {
		polygon = clip(polygon, pixel.V(1, 0), left)
	}
	if page.X < span.Max.X {
		polygon = clip(polygon, pixel.V(-1, 0), -left-side)
	}
	if page.Y > span.Min.Y {
		polygon = clip(polygon, pixel.V(0, 1), bottom)
	}
	if page.Y < span.Max.Y {
		polygon = clip(polygon, pixel.V(0, -1), -bottom-side)
	}
	for i := 2; i < len(polygon); i++ {
		p.pieces = append(p.pieces, polygon[0], polygon[i-1], polygon[i])
	}
}

// clip returns the part of a convex polygon whose place in the picture, along normal, is at least limit.
func clip(polygon []vertex, normal pixel.Vec, limit float64) (kept []vertex) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		da, db := a.Picture.Dot(normal)-limit, b.Picture.Dot(normal)-limit
		if da >= 0 {
			kept = append(kept, a)
		}
		if (da >= 0) != (db >= 0) {
			t := da / (da - db)
			kept = append(kept, vertex{
				Position: pixel.Lerp(a.Position, b.Position, t), Picture: pixel.Lerp(a.Picture, b.Picture, t),
				Color: a.Color.Scaled(1 - t).Add(b.Color.Scaled(t)), Intensity: a.Intensity*(1-t) + b.Intensity*t,
			})
		}
	}
	return kept
}

// flush draws the pieces so far.
func (p *picture) flush(page image.Point) {
	if len(p.pieces) == 0 {
		return
	}
	if p.buffer == nil {
		p.buffer = p.target.MakeTriangles(&p.pieces)
	} else {
		p.buffer.SetLen(len(p.pieces))
		p.buffer.Update(&p.pieces)
	}
	if p.pages[page] == nil {
		p.pages[page] = p.target.MakePicture(p.cutOut(page))
	}
	p.pages[page].Draw(p.buffer)
	p.pieces = p.pieces[:0]
}

// cutOut copies a page, which keeps its coordinates in the whole picture.
func (p *picture) cutOut(page image.Point) *pixel.PictureData {
	r := image.Rect(0, 0, p.side, p.side).Add(page.Mul(p.side)).Inset(-1).Intersect(image.Rect(0, 0, int(p.Rect.W()), int(p.Rect.H())))
	part := pixel.MakePictureData(pixel.R(float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)))
	for y := range r.Dy() {
		copy(part.Pix[y*part.Stride:][:r.Dx()], p.Pix[(r.Min.Y+y)*p.Stride+r.Min.X:])
	}
	return part
}
