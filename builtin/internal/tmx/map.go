// Package tmx reads the orthogonal maps of the Tiled editor, with their tilesets, templates and images.
// All measures are Tiled's: pixels from the map's top left corner, with y pointing down.
package tmx

import (
	"errors"
	"image"
	"io/fs"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/geom"
	"github.com/trellis/trellis/builtin/render"
)

// Map is a .tmx file with all that it names. It never changes once it is read.
type Map struct {
	Grid           pixel.Vec       // the size of a cell
	Cells          image.Rectangle // for an infinite map, the box around its chunks
	Leftward       bool            // rows are drawn from the right
	Upward         bool            // the bottom row is drawn first
	ParallaxOrigin pixel.Vec
	Properties     Properties
	Layers         []*Layer // bottom first, with groups dissolved
	Reach          Reach    // of every tile in the tilesets

	tiles        []*Tile // by global id
	terrainSets  []*terrainSet
	terrainFault error // what is wrong with those
}

// Read reads a map. The error lists its faults, one a line, each as "file:line:column: what is wrong".
func Read(fsys fs.FS, name string) (*Map, error) {
	r := newReader(fsys)
	root, err := parseFile(fsys, name, "map")
	if err != nil {
		return nil, err
	}
	r.readMap(root)
	if len(r.faults) > 0 {
		return nil, errors.Join(r.faults...)
	}
	return &r.m, nil
}

// Bounds returns the box that the cells fill.
func (m *Map) Bounds() pixel.Rect {
	return pixel.Rect{Min: m.Corner(m.Cells.Min), Max: m.Corner(m.Cells.Max)}
}

// Corner returns the top left corner of a cell.
func (m *Map) Corner(cell image.Point) pixel.Vec {
	return pixel.V(float64(cell.X)*m.Grid.X, float64(cell.Y)*m.Grid.Y)
}

// CellAt returns the cell that holds a point.
func (m *Map) CellAt(p pixel.Vec) image.Point {
	return image.Pt(geom.Floor(p.X/m.Grid.X), geom.Floor(p.Y/m.Grid.Y))
}

// CellsNear returns the cells of the map whose tiles may meet a box, if they keep within reach of their cells' corners.
func (m *Map) CellsNear(box, reach pixel.Rect) image.Rectangle {
	box = geom.Grown(box, geom.Slop)
	low, high := m.CellAt(box.Min.Sub(reach.Max)), m.CellAt(box.Max.Sub(reach.Min))
	return image.Rectangle{Min: low, Max: high.Add(image.Pt(1, 1))}.Intersect(m.Cells)
}

// InDrawingOrder returns the cell of a range that is drawn at a place in its row, and in that row's turn.
func (m *Map) InDrawingOrder(cells image.Rectangle, column, row int) image.Point {
	cell := cells.Min.Add(image.Pt(column, row))
	if m.Leftward {
		cell.X = cells.Max.X - 1 - column
	}
	if m.Upward {
		cell.Y = cells.Max.Y - 1 - row
	}
	return cell
}

// Tile returns the tile with a global id, whatever its flags, or nil.
func (m *Map) Tile(gid uint32) *Tile {
	if id := gid &^ Flags; int(id) < len(m.tiles) {
		return m.tiles[id]
	}
	return nil
}

// TileLayer returns the index of the first tile layer with a name, or with a path through its groups such as "Cave/Walls".
func (m *Map) TileLayer(name string) (int, bool) {
	first := -1
	for i, l := range m.Layers {
		switch {
		case !l.Tiled:
		case l.Path == name:
			return i, true
		case l.Name == name && first < 0:
			first = i
		}
	}
	return first, first >= 0
}

type reader struct {
	fsys      fs.FS
	m         Map
	faults    []error
	infinite  bool
	size      int64 // the bytes of the cells and images so far
	tooLarge  bool
	images    map[imageKey]*render.Image
	templates map[string]*template
	tilesets  map[string]uint32 // the first global id of each external tileset
}

func newReader(fsys fs.FS) *reader {
	return &reader{fsys: fsys, images: map[imageKey]*render.Image{}, templates: map[string]*template{}, tilesets: map[string]uint32{}}
}

func (r *reader) readMap(e *element) {
	m := &r.m
	if orientation := e.text("orientation", "orthogonal"); orientation != "orthogonal" {
		r.fault(e, "the map is %s, and only orthogonal maps are supported; change Orientation in the map's properties", orientation)
		return
	}
	m.Grid = pixel.V(float64(r.required(e, "tilewidth")), float64(r.required(e, "tileheight")))
	r.infinite = r.flag(e, "infinite", false)
	if !r.infinite {
		m.Cells = image.Rect(0, 0, r.required(e, "width"), r.required(e, "height"))
	}
	order := r.choice(e, "renderorder", "right-down", "right-up", "left-down", "left-up")
	m.Leftward, m.Upward = strings.HasPrefix(order, "left"), strings.HasSuffix(order, "up")
	m.ParallaxOrigin = r.vector(e, "parallaxoriginx", "parallaxoriginy", 0)
	m.Properties = r.properties(e, nil)
	if len(r.faults) > 0 {
		return
	}
	for tileset := range e.all("tileset") {
		r.readTileset(tileset, uint32(r.required(tileset, "firstgid")))
	}
	if len(r.faults) > 0 { // Each tile of a broken tileset would be a fault of its own.
		return
	}
	r.readLayers(e, &Layer{Visible: true, Tint: render.White, Opacity: 1, Parallax: pixel.V(1, 1)})
	m.measureTiles()
	r.checkReferences()
}

func (m *Map) measureTiles() {
	for gid, tile := range m.tiles {
		if tile != nil {
			m.Reach.add(m, uint32(gid), tile)
			m.Reach.add(m, uint32(gid)|FlipDiagonal, tile)
		}
	}
}
