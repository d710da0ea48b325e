package builtin

import (
	"image"
	"math"
	"slices"

	"github.com/trellis/trellis/builtin/internal/overview"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/tmx"
	"github.com/trellis/trellis/builtin/render"
)

// maxRepeats bounds the copies of a repeating image along each axis, however far the camera zooms out.
const maxRepeats = 512

// OnDraw draws the part of the map that is on the screen.
func (s *TilemapSystem) OnDraw(c *render.Canvas) {
	m := s.indexEdits()
	if m == nil {
		return
	}
	c.Transform(fromTiled(m).Chained(s.motion.Matrix(c, s.transform.Get())))
	c.Tint(s.Tint)
	c.SetUnlit(s.Unlit)
	flat := pixel.V(0, math.Inf(1)) // where the layers stand that are not sorted
	fromOrigin := m.ParallaxOrigin.To(c.Bounds().Center())
	now := int64(s.clock*1000 + 1e-3)
	for i, l := range m.Layers {
		if !l.Visible || l.Answers(s.Hidden) {
			continue
		}
		c.Save()
		c.Transform(pixel.IM.Moved(l.Offset.Add(fromOrigin.ScaledXY(pixel.V(1, 1).Sub(l.Parallax)))))
		c.Tint(l.Tint.Fade(l.Opacity))
		c.SetZ(s.Z + l.Z)
		c.SetFeet(flat)
		switch {
		case l.Tiled && (l.YSort || l.Answers(s.YSort)):
			s.drawTiles(c, m, i, now, true)
			flat.Y = math.Inf(-1)
		case l.Tiled:
			s.drawTiles(c, m, i, now, false)
		case l.Image != nil:
			drawImageLayer(c, l)
		default:
			s.drawObjects(c, l, now)
		}
		c.Restore()
	}
}

func (s *TilemapSystem) drawTiles(c *render.Canvas, m *tmx.Map, layer int, now int64, sorted bool) {
	cells := m.CellsNear(c.Bounds(), s.editIndex.Reach(layer).Drawn)
	if cells.Dx()*cells.Dy() > overview.MaxCells {
		s.updateOverview(m)
		s.overview.Draw(c, layer, s.editIndex.Reach(layer).Drawn, func(cell image.Point) uint32 { return s.gidAt(layer, cell) })
		return
	}
	for row := range cells.Dy() {
		for column := range cells.Dx() {
			cell := m.InDrawingOrder(cells, column, row)
			gid := s.gidAt(layer, cell)
			if tile := m.Tile(gid); tile != nil {
				if sorted {
					c.SetFeet(m.Corner(cell).Add(pixel.V(m.Grid.X/2, m.Grid.Y+tile.FeetBelow)))
				}
				tile = tile.At(now)
				drawTile(c, tile.Image, tile.Frame, tile.InCell(gid, m.Grid).Moved(m.Corner(cell)), render.White)
			}
		}
	}
}

// updateOverview tells the overview of the edits that have changed since it was last drawn, however they came to.
func (s *TilemapSystem) updateOverview(m *tmx.Map) {
	s.overview.Use(m)
	if slices.Equal(s.edits, s.shownEdits) {
		return
	}
	for _, pair := range [][2][]tileEdit{{s.edits, s.shownEdits}, {s.shownEdits, s.edits}} {
		for i, edit := range pair[0] {
			if i < len(pair[1]) && edit == pair[1][i] {
				continue
			}
			if layer, ok := m.TileLayer(edit.Layer); ok {
				s.overview.Changed(layer, edit.Cell.alone())
			}
		}
	}
	s.shownEdits = append(s.shownEdits[:0], s.edits...)
}

func (s *TilemapSystem) drawObjects(c *render.Canvas, l *tmx.Layer, now int64) {
	s.pictures = s.pictures[:0]
	l.PictureMap.Search(c.Bounds(), func(id int) { s.pictures = append(s.pictures, id) })
	slices.Sort(s.pictures)
	for _, id := range s.pictures {
		o := l.Pictures[id]
		tile, box := o.Tile.At(now), o.Bounds()
		c.SetFeet(pixel.V(box.Center().X, box.Max.Y+o.Tile.FeetBelow))
		drawTile(c, tile.Image, tile.Frame, o.Picture(tile), render.White.Fade(o.Opacity))
	}
}

func drawImageLayer(c *render.Canvas, l *tmx.Layer) {
	frame, view := l.Image.Bounds(), c.Bounds()
	copies := func(repeat bool, low, high, side float64) (first, last int) {
		if !repeat || side == 0 {
			return 0, 0
		}
		middle := math.Floor((low + high) / 2 / side)
		return geom.Floor(max(low/side, middle-maxRepeats/2)), geom.Floor(min(high/side, middle+maxRepeats/2))
	}
	left, right := copies(l.RepeatX, view.Min.X, view.Max.X, frame.W())
	top, bottom := copies(l.RepeatY, view.Min.Y, view.Max.Y, frame.H())
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			drawTile(c, l.Image, frame, pixel.IM.Moved(pixel.V(float64(x)+0.5, float64(y)+0.5).ScaledXY(frame.Size())), render.White)
		}
	}
}

// drawTile draws under a matrix in Tiled's coordinates, where y points down.
func drawTile(c *render.Canvas, picture *render.Image, frame pixel.Rect, m pixel.Matrix, tint render.Color) {
	m[2], m[3] = -m[2], -m[3]
	c.Sprite(picture, frame, m, tint)
}
