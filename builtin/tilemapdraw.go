package builtin

import (
	"image"
	"math"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/overview"
	"github.com/trellis/trellis/builtin/render"
)

// maxRepeats bounds the copies of a repeating image along each axis, however far the camera zooms out.
const maxRepeats = 512

// fewCells is how many of a level's layer cost less to draw one by one than from pictures, however far the camera is.
const fewCells = 2048

// tileView is what all layers share in one frame.
type tileView struct {
	now int64 // milliseconds, for animated tiles
	far bool  // the levels of a world together have too many cells in view to draw each
}

// OnDraw draws the part of the map that is on the screen.
func (s *TilemapSystem) OnDraw(c *render.Canvas) {
	m := s.current()
	if m == nil {
		return
	}
	c.Transform(fromTiled(m).Chained(s.motion.Matrix(c, s.transform.Get())))
	c.Tint(s.Tint)
	c.SetUnlit(s.Unlit)
	var flat pixel.Vec // where the layers stand that are not sorted
	middle, view := c.Bounds().Center(), tileView{now: int64(s.clock*1000 + 1e-3)}
	view.far = maps.HasLevels && len(m.Levels) > 1 && isFar(&m.Grid, m.Grid.CellsNear(c.Bounds(), pixel.Rect{Max: m.Grid.Size}).Intersect(m.Cells))
	for i, l := range m.Layers {
		if i == 0 || l.Level != m.Layers[i-1].Level {
			flat.Y = math.Inf(1)
		}
		clipped := maps.HasLDtk && l.Clip.Area() > 0
		if !l.Visible || clipped && !c.Visible(l.Clip) || l.Answers(s.Hidden) {
			continue
		}
		c.Save()
		if clipped {
			c.Clip(l.Clip)
		}
		c.Transform(l.Seen(middle))
		c.Tint(l.Tint.Fade(l.Opacity))
		c.SetZ(s.Z + l.Z)
		c.SetFeet(flat)
		switch {
		case l.Tiled && (l.YSort || l.Answers(s.YSort)):
			s.drawTiles(c, m, i, view, true)
			flat.Y = math.Inf(-1)
		case l.Tiled:
			s.drawTiles(c, m, i, view, false)
		case l.Image != nil:
			drawImageLayer(c, l)
		case clipped:
			c.FillRect(l.Clip.Moved(l.Offset.Scaled(-1)), l.Fill)
		default:
			s.drawObjects(c, l, view.now)
		}
		c.Restore()
	}
}

func (s *TilemapSystem) drawTiles(c *render.Canvas, m *maps.Map, layer int, view tileView, sorted bool) {
	l, reach := m.Layers[layer], s.editIndex.Reach(layer).Drawn
	grid, feet := &l.Grid, l.Grid.Feet()
	cells := grid.CellsNear(c.Bounds(), reach).Intersect(l.Cells)
	if cells.Empty() {
		return
	}
	if view.far && cells.Dx()*cells.Dy() > fewCells || isFar(grid, cells) {
		s.drawOverview(c, m, overview.Source{Layer: layer, Reach: reach})
		return
	}
	stamped := l.Stamped()
	s.pictures = s.pictures[:0]
	for i := range grid.Runs(cells) {
		run := grid.Run(cells, i)
		for cell := run.First; run.Count > 0; cell, run.Count = cell.Add(run.Step), run.Count-1 {
			gid := s.gidAt(layer, cell)
			if stamped && gid == l.At(cell) {
				s.pictures = l.AppendStamps(s.pictures, cell)
			} else if tile := m.Tile(gid); tile != nil {
				corner := pixel.V(float64(cell.X)*grid.Size.X, float64(cell.Y)*grid.Size.Y) // Corner is too large to be inlined.
				if grid.Slanted() {
					corner = grid.Corner(cell)
				}
				if sorted {
					c.SetFeet(corner.Add(pixel.V(feet.X, feet.Y+tile.FeetBelow)))
				}
				tile = tile.At(view.now)
				place := tile.InCell(gid, grid)
				c.Stamp(tile.Image, tile.Frame, pixel.V(place[4], place[5]).Add(corner), pixel.V(place[0], place[1]), pixel.V(-place[2], -place[3]), render.White)
			}
		}
	}
	if stamped {
		s.drawStamps(c, m, l, sorted)
	}
}

// drawStamps draws those that s.pictures lists.
func (s *TilemapSystem) drawStamps(c *render.Canvas, m *maps.Map, l *maps.Layer, sorted bool) {
	l.OrderStamps(s.pictures)
	for _, i := range s.pictures {
		stamp := &l.Stamps[i]
		tile, corner := m.Tile(stamp.GID), l.CornerOf(stamp)
		if sorted {
			c.SetFeet(corner.Add(l.Grid.Feet()))
		}
		drawTile(c, tile.Image, tile.Frame, stamp.InCell().Moved(corner), render.White.Fade(stamp.Opacity))
	}
}

// isFar reports whether a range on a grid has too many cells to draw each.
func isFar(grid *maps.Grid, cells image.Rectangle) bool {
	limit := float64(overview.MaxCells)
	if grid.Orientation == maps.Isometric { // Half of the range is out of view.
		limit *= 2
	}
	return float64(cells.Dx())*float64(cells.Dy()) > limit
}

func (s *TilemapSystem) drawOverview(c *render.Canvas, m *maps.Map, source overview.Source) {
	const deepest = 8 // of a cell's stamps, those above are left out
	s.updateOverview(m)
	l := m.Layers[source.Layer]
	source.GIDAt = func(cell image.Point) uint32 {
		gid := s.gidAt(source.Layer, cell)
		if l.Stamped() && gid == l.At(cell) {
			s.pictures = l.AppendStamps(s.pictures[:0], cell)
			if source.Depth < len(s.pictures) {
				return l.Stamps[s.pictures[source.Depth]].GID
			}
			return 0
		}
		if source.Depth > 0 {
			return 0
		}
		return gid
	}
	if l.Stamped() { // The overview has each in its cell, as if Go had set it.
		source.Reach = geom.Union(source.Reach, pixel.Rect{Max: l.Grid.Size})
	}
	for ; source.Depth == 0 || source.Depth < min(l.Depth, deepest); source.Depth++ {
		s.overview.Draw(c, source)
	}
}

// updateOverview tells the overview of the edits that have changed since it was last drawn, however they came to.
func (s *TilemapSystem) updateOverview(m *maps.Map) {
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

func (s *TilemapSystem) drawObjects(c *render.Canvas, l *maps.Layer, now int64) {
	s.pictures = s.pictures[:0]
	l.PictureMap.Search(c.Bounds(), func(id int) { s.pictures = append(s.pictures, id) })
	slices.Sort(s.pictures)
	for _, id := range s.pictures {
		o := l.Pictures[id]
		if slices.Contains(s.classes.spawned, o.Class) {
			continue
		}
		tile, box := o.Tile.At(now), o.Bounds()
		c.SetFeet(pixel.V(box.Center().X, box.Max.Y+o.Tile.FeetBelow))
		drawTile(c, tile.Image, tile.Frame, o.Picture(tile), render.White.Fade(o.Opacity))
	}
}

func drawImageLayer(c *render.Canvas, l *maps.Layer) {
	frame, view := l.Frame, c.Bounds()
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
			centre := pixel.V(float64(x)+0.5, float64(y)+0.5).ScaledXY(frame.Size()).ScaledXY(l.Stretch)
			drawTile(c, l.Image, frame, pixel.Matrix{l.Stretch.X, 0, 0, l.Stretch.Y, centre.X, centre.Y}, render.White)
		}
	}
}

// drawTile draws under a matrix in the map's coordinates, where y points down.
func drawTile(c *render.Canvas, picture *render.Image, frame pixel.Rect, m pixel.Matrix, tint render.Color) {
	m[2], m[3] = -m[2], -m[3]
	c.Sprite(picture, frame, m, tint)
}
