package overview

import (
	"image"
	"image/draw"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/maps"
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
	m           *maps.Map
	layer       *maps.Layer // that is being painted
	sets        map[thumbnailSize]*thumbnails
	*thumbnails // for that layer
	renderer    *render.Renderer
	scratch     *image.RGBA
}

type thumbnailSize struct {
	orientation maps.Orientation
	cell        pixel.Vec
}

// thumbnails are the tiles as they lie in the cells of one grid.
type thumbnails struct {
	perCell int                    // their texels for the side of a cell
	byGID   map[uint32]*image.RGBA // their bounds start from the cell's corner
}

// paint returns those texels of a layer, in a picture that is good until the next call.
func (p *painter) paint(texels image.Rectangle, scale float64, source *Source) *image.RGBA {
	if p.scratch == nil {
		p.scratch = image.NewRGBA(texels)
	}
	p.scratch.Rect = texels
	clear(p.scratch.Pix)
	p.layer = p.m.Layers[source.Layer]
	switch {
	case p.layer.Grid.Slanted():
		p.useThumbnails(1)
		p.sampleCells(scale, source.GIDAt)
	case scale >= 1:
		p.useThumbnails(int(scale))
		p.stampCells(source.Reach, source.GIDAt)
	default:
		p.useThumbnails(1)
		p.averageCells(int(1/scale), source.GIDAt)
	}
	return p.scratch
}

func (p *painter) useThumbnails(perCell int) {
	size := thumbnailSize{p.layer.Grid.Orientation, p.layer.Grid.Size}
	p.thumbnails = p.sets[size]
	if p.thumbnails == nil || p.perCell != perCell {
		p.thumbnails = &thumbnails{perCell, map[uint32]*image.RGBA{}}
		p.sets[size] = p.thumbnails
	}
}

// sampleCells gives each texel the mean colour of the cells at some points in it. Thumbnails of diamonds would show their seams.
func (p *painter) sampleCells(scale float64, gidAt func(image.Point) uint32) {
	const samples = 2 // along each side
	r, grid, colours := p.scratch.Rect, &p.layer.Grid, map[uint32][4]int{}
	texel := grid.Size.Scaled(1 / scale)
	var last uint32
	var colour [4]int
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			var sum [4]int
			for _, within := range [samples * samples]pixel.Vec{{X: 0.15, Y: 0.4}, {X: 0.6, Y: 0.15}, {X: 0.85, Y: 0.6}, {X: 0.4, Y: 0.85}} {
				if gid := gidAt(grid.CellAt(pixel.V(float64(x), float64(y)).Add(within).ScaledXY(texel))); gid != last {
					if _, known := colours[gid]; !known {
						colours[gid] = p.colourOf(gid, int(255*grid.Share()))
					}
					last, colour = gid, colours[gid]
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

// stampCells lays the cells' thumbnails over each other, in the map's order of drawing.
func (p *painter) stampCells(reach pixel.Rect, gidAt func(image.Point) uint32) {
	grid, r := &p.layer.Grid, p.scratch.Rect
	texel := grid.Size.Scaled(1 / float64(p.perCell))
	box := pixel.R(float64(r.Min.X)*texel.X, float64(r.Min.Y)*texel.Y, float64(r.Max.X)*texel.X, float64(r.Max.Y)*texel.Y)
	cells := grid.CellsNear(box, reach).Intersect(p.layer.Cells)
	for i := range grid.Runs(cells) {
		run := grid.Run(cells, i)
		for j := range run.Count {
			cell := run.First.Add(run.Step.Mul(j))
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
					last, colour = gid, p.colourOf(gid, 255)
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

// colourOf returns a tile as one texel. What it has outside its cell counts as if it were inside, up to full cover,
// which is the alpha that a tile has if it just fills its cell.
func (p *painter) colourOf(gid uint32, full int) (colour [4]int) {
	if t := p.thumbnail(gid); t != nil {
		for i, value := range t.Pix {
			colour[i%4] += int(value)
		}
	}
	cover := max(colour[3], full, 1)
	for c := range colour {
		colour[c] = colour[c] * 255 / cover
	}
	return colour
}

// thumbnail returns a tile as it lies in a cell at the origin, or nil for an empty cell.
func (p *painter) thumbnail(gid uint32) *image.RGBA {
	tile := p.m.Tile(gid)
	if tile == nil || p.byGID[gid] != nil {
		return p.byGID[gid]
	}
	tile = tile.At(0)
	grid, perCell := p.layer.Grid.Size, float64(p.perCell)
	toTexels := tile.InCell(gid, &p.layer.Grid).ScaledXY(pixel.ZV, pixel.V(perCell/grid.X, perCell/grid.Y))
	half := tile.Frame.Size().Scaled(0.5)
	box := geom.Grown(geom.Project(&toTexels, pixel.Rect{Min: half.Scaled(-1), Max: half}), -1e-6)
	t := image.NewRGBA(image.Rect(geom.Floor(box.Min.X), geom.Floor(box.Min.Y), geom.Floor(box.Max.X)+1, geom.Floor(box.Max.Y)+1))
	p.byGID[gid] = t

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

func (p *painter) drawAlone(tile *maps.Tile, m pixel.Matrix, width, height int) *image.RGBA {
	if p.renderer == nil {
		p.renderer = new(render.Renderer)
	}
	target := render.NewSoftware(width, height)
	p.renderer.Begin(render.Viewport{Logical: target.Bounds().Max, Window: target.Bounds().Max}, 1)
	p.renderer.Canvas().Sprite(tile.Image, tile.Frame, m, render.White)
	p.renderer.End(target)
	return target.Image()
}
