// Package overview draws a tile layer of which too many cells are in view to draw each one.
//
// The layer is painted into square pictures, at about the resolution that the window shows, and those are drawn instead. So a
// frame costs as much as the window has pixels, whatever the map's size. A picture is painted when it comes into view, and again
// when one of its cells changes. Animated tiles show their first frame, and a diamond or a hexagon the mean colour of its tile.
package overview

import (
	"image"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/render"
)

// MaxCells is the most cells of one layer that are drawn one by one. Their vertices take 27 MiB.
const MaxCells = 1 << 16

// side is that of a picture, in texels. It also has a rim of one texel, so that smooth sampling shows no seam.
const side = 128

// Cache holds the pictures of one map's layers. The zero Cache is ready.
type Cache struct {
	painter
	layers map[int][]*layer // by a layer's index, and then by Source.Depth
}

// Source is what is drawn.
type Source struct {
	Layer, Depth int                      // a layer whose cells have several tiles is drawn once for each depth
	Reach        pixel.Rect               // how far its tiles extend from their cells' corners
	GIDAt        func(image.Point) uint32 // what a cell shows now
}

// layer is the pictures that were in view when it was last drawn.
type layer struct {
	grid     *maps.Grid
	scale    float64 // texels for the side of a cell: a whole number, or one over a power of two
	reach    pixel.Rect
	span     image.Rectangle // around the places of pictures
	pictures map[image.Point]*picture
	spare    []*picture // no longer in view. Using them again keeps old textures from piling up
}

type picture struct {
	image render.Image
	stale bool
}

// Use drops what was painted of another map.
func (c *Cache) Use(m *maps.Map) {
	if c.m != m {
		*c = Cache{painter: painter{m: m, sets: map[thumbnailSize]*thumbnails{}}, layers: map[int][]*layer{}}
	}
}

// Changed notes that some cells may hold other tiles.
func (c *Cache) Changed(index int, cells image.Rectangle) {
	for _, l := range c.layers[index] {
		if l.scale > 0 {
			l.changed(cells)
		}
	}
}

func (l *layer) changed(cells image.Rectangle) {
	rim := l.grid.Size.Scaled(2 / l.scale).Len()
	span := l.picturesIn(geom.Grown(l.grid.Cover(cells, geom.Union(l.reach, pixel.Rect{Max: l.grid.Size})), rim)).Intersect(l.span)
	for y := span.Min.Y; y < span.Max.Y; y++ {
		for x := span.Min.X; x < span.Max.X; x++ {
			if p := l.pictures[image.Pt(x, y)]; p != nil {
				p.stale = true
			}
		}
	}
}

// picturesIn returns the places of the pictures that meet a box of the map.
func (l *layer) picturesIn(box pixel.Rect) image.Rectangle {
	size := l.grid.Size.Scaled(side / l.scale)
	return image.Rect(geom.Floor(box.Min.X/size.X), geom.Floor(box.Min.Y/size.Y), geom.Floor(box.Max.X/size.X)+1, geom.Floor(box.Max.Y/size.Y)+1)
}

// Draw draws a layer of the map given to Use, in that layer's coordinates.
func (c *Cache) Draw(canvas *render.Canvas, source Source) {
	shown, reach := c.m.Layers[source.Layer], source.Reach
	for len(c.layers[source.Layer]) <= source.Depth {
		c.layers[source.Layer] = append(c.layers[source.Layer], &layer{grid: &shown.Grid, pictures: map[image.Point]*picture{}})
	}
	l, grid := c.layers[source.Layer][source.Depth], shown.Grid.Size
	pixels, detail := canvas.Scale()*math.Sqrt(grid.X*grid.Y), max(grid.X, grid.Y) // for the side of a cell: in the window, and in a tile
	scale := min(math.Exp2(math.Round(math.Log2(max(pixels, 0x1p-20)))), detail)
	bounds := shown.Grid.Bounds(shown.Cells)
	span := l.rescaled(scale, reach).picturesIn(canvas.Bounds().Intersect(pixel.Rect{Min: bounds.Min.Add(reach.Min), Max: bounds.Max.Add(reach.Max)}))
	l.keepOnly(span)

	canvas.SetSmooth(pixels < detail)
	size := grid.Scaled(side / scale)
	for y := span.Min.Y; y < span.Max.Y; y++ {
		for x := span.Min.X; x < span.Max.X; x++ {
			at := image.Pt(x, y)
			centre := pixel.V(float64(x)+0.5, float64(y)+0.5).ScaledXY(size)
			if !canvas.Visible(pixel.Rect{Min: centre.Sub(size.Scaled(0.5)), Max: centre.Add(size.Scaled(0.5))}) {
				continue
			}
			p := l.pictureAt(at)
			if p.stale {
				p.image.Update(c.paint(image.Rect(0, 0, side, side).Add(at.Mul(side)).Inset(-1), scale, &source))
				p.stale = false
			}
			canvas.Stamp(&p.image, pixel.R(1, 1, side+1, side+1), centre, pixel.V(size.X/side, 0), pixel.V(0, -size.Y/side), render.White)
		}
	}
}

// rescaled returns l, without the pictures that were painted for another scale or reach.
func (l *layer) rescaled(scale float64, reach pixel.Rect) *layer {
	if l.scale != scale || l.reach != reach {
		l.scale, l.reach = scale, reach
		l.keepOnly(image.Rectangle{})
	}
	return l
}

func (l *layer) keepOnly(span image.Rectangle) {
	l.span = span
	for at, p := range l.pictures {
		if !at.In(span) {
			l.spare = append(l.spare, p)
			delete(l.pictures, at)
		}
	}
}

func (l *layer) pictureAt(at image.Point) *picture {
	p := l.pictures[at]
	if p == nil {
		p = new(picture)
		if last := len(l.spare) - 1; last >= 0 {
			p, l.spare = l.spare[last], l.spare[:last]
		}
		p.stale, l.pictures[at] = true, p
	}
	return p
}
