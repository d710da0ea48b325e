package overview

import (
	"image"
	"image/draw"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/tmx"
	"github.com/trellis/trellis/builtin/render"
)

const (
	// maxCellSamples is how many cells along each side of a texel are looked at, once a texel covers several.
	maxCellSamples = 4
	// maxTileSamples is how many points along each side of a texel are averaged for a thumbnail.
	maxTileSamples = 16
	// maxThumbnailSide bounds, in samples, the picture from which a thumbnail is averaged.
	maxThumbnailSide = 512
)

// painter paints parts of a map's layers from thumbnails of their tiles.
type painter struct {
	m          *tmx.Map
	thumbnails map[uint32]*image.RGBA // by global id; their bounds start from the cell's corner
	perCell    int                    // their texels for the side of a cell
	renderer   *render.Renderer
	scratch    *image.RGBA
}

// paint returns those texels of a layer, in a picture that is good until the next call.
func (p *painter) paint(texels image.Rectangle, scale float64, reach pixel.Rect, gidAt func(image.Point) uint32) *image.RGBA {
	if p.scratch == nil {
		p.scratch = image.NewRGBA(texels)
	}
	p.scratch.Rect = texels
	clear(p.scratch.Pix)
	if perCell := max(int(scale), 1); perCell != p.perCell {
		p.perCell, p.thumbnails = perCell, map[uint32]*image.RGBA{}
	}
	if scale >= 1 {
		p.stampCells(reach, gidAt)
	} else {
		p.averageCells(int(1/scale), gidAt)
	}
	return p.scratch
}

// stampCells lays the cells' thumbnails over each other, in the map's order of drawing.
func (p *painter) stampCells(reach pixel.Rect, gidAt func(image.Point) uint32) {
	m, r := p.m, p.scratch.Rect
	texel := m.Grid.Scaled(1 / float64(p.perCell))
	cells := m.CellsNear(pixel.R(float64(r.Min.X)*texel.X, float64(r.Min.Y)*texel.Y, float64(r.Max.X)*texel.X, float64(r.Max.Y)*texel.Y), reach)
	for row := range cells.Dy() {
		for column := range cells.Dx() {
			cell := m.InDrawingOrder(cells, column, row)
			if t := p.thumbnail(gidAt(cell)); t != nil {
				draw.Draw(p.scratch, t.Rect.Add(cell.Mul(p.perCell)), t, t.Rect.Min, draw.Over)
			}
		}
	}
}

// averageCells gives each texel the mean colour of the n by n cells that it covers.
func (p *painter) averageCells(n int, gidAt func(image.Point) uint32) {
	r, samples := p.scratch.Rect, min(n, maxCellSamples)
	var last uint32
	var colour [4]int // of the tile last, since neighbours are often alike
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			var sum [4]int
			for i := range samples * samples {
				if gid := gidAt(image.Pt(x*n+i%samples*n/samples, y*n+i/samples*n/samples)); gid != last {
					last, colour = gid, p.colourOf(gid)
				}
				for c := range sum {
					sum[c] += colour[c]
				}
			}
			for c := range sum {
				p.scratch.Pix[p.scratch.PixOffset(x, y)+c] = uint8(sum[c] / (samples * samples))
			}
		}
	}
}

// colourOf returns a tile as one texel. What it has outside its cell counts as if it were inside, up to full cover.
func (p *painter) colourOf(gid uint32) (colour [4]int) {
	if t := p.thumbnail(gid); t != nil {
		for i, value := range t.Pix {
			colour[i%4] += int(value)
		}
	}
	cover := max(colour[3], 255)
	for c := range colour {
		colour[c] = colour[c] * 255 / cover
	}
	return colour
}

// thumbnail returns a tile as it lies in a cell at the origin, or nil for an empty cell.
func (p *painter) thumbnail(gid uint32) *image.RGBA {
	tile := p.m.Tile(gid)
	if tile == nil || p.thumbnails[gid] != nil {
		return p.thumbnails[gid]
	}
	tile = tile.At(0)
	grid, perCell := p.m.Grid, float64(p.perCell)
	toTexels := tile.InCell(gid, grid).ScaledXY(pixel.ZV, pixel.V(perCell/grid.X, perCell/grid.Y))
	half := tile.Frame.Size().Scaled(0.5)
	box := geom.Grown(geom.Project(&toTexels, pixel.Rect{Min: half.Scaled(-1), Max: half}), -1e-6)
	t := image.NewRGBA(image.Rect(geom.Floor(box.Min.X), geom.Floor(box.Min.Y), geom.Floor(box.Max.X)+1, geom.Floor(box.Max.Y)+1))
	p.thumbnails[gid] = t

	// The tile is drawn n times as large, and each n by n of its pixels are averaged.
	width, height := t.Rect.Dx(), t.Rect.Dy()
	n := max(min(int(math.Ceil(max(grid.X, grid.Y)/perCell)), maxTileSamples, maxThumbnailSide/max(width, height)), 1)
	m := toTexels.Moved(pixel.V(float64(-t.Rect.Min.X), float64(-t.Rect.Max.Y))).ScaledXY(pixel.ZV, pixel.V(float64(n), float64(-n)))
	m[2], m[3] = -m[2], -m[3] // Tiled's y points down, and a picture's up.
	large := p.drawAlone(tile, m, n*width, n*height)
	for i := range t.Pix {
		corner, sum := large.PixOffset(i/4%width*n, i/4/width*n)+i%4, 0
		for j := range n * n {
			sum += int(large.Pix[corner+j/n*large.Stride+j%n*4])
		}
		t.Pix[i] = uint8((sum + n*n/2) / (n * n))
	}
	return t
}

func (p *painter) drawAlone(tile *tmx.Tile, m pixel.Matrix, width, height int) *image.RGBA {
	if p.renderer == nil {
		p.renderer = new(render.Renderer)
	}
	target := render.NewSoftware(width, height)
	p.renderer.Begin(render.Viewport{Logical: target.Bounds().Max, Window: target.Bounds().Max}, 1)
	p.renderer.Canvas().Sprite(tile.Image, tile.Frame, m, render.White)
	p.renderer.End(target)
	return target.Image()
}
