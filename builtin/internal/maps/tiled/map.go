// Package tiled reads the maps and worlds of the Tiled editor, with their tilesets, templates, images and classes, in XML and in JSON.
package tiled

import (
	"image"
	"io/fs"
	"math"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
	"github.com/trellis/trellis/internal/leftout"
)

// Read reads a map. The error lists its faults, one a line, each as "file:line:column: what is wrong".
func Read(fsys fs.FS, name string) (*maps.Map, error) {
	r := newReader(fsys)
	root, err := r.parseFile(name, "map")
	if err != nil {
		return nil, err
	}
	r.readMap(root)
	if r.Failed() {
		return nil, r.Err()
	}
	r.m.Finish()
	return r.m, nil
}

type reader struct {
	*mapfile.Reader
	tiles     *maps.Tiles
	templates map[string]*template
	tilesets  map[string]uint32 // the first global id of each external tileset
	counts    map[uint32]uint32 // of the ids of each tileset that was appended, by its first
	classes
	world *worldTiles // nil unless the map is one of a world

	// Of the map at hand.
	m              *maps.Map
	file           string
	infinite       bool
	parallaxOrigin pixel.Vec
}

func newReader(fsys fs.FS) *reader {
	return &reader{
		Reader: &mapfile.Reader{FS: fsys, Editor: "Tiled"},
		tiles:  &maps.Tiles{}, templates: map[string]*template{}, tilesets: map[string]uint32{}, counts: map[uint32]uint32{},
	}
}

func (r *reader) beginMap(file string) { r.m, r.file = &maps.Map{Tiles: r.tiles}, file }

func (r *reader) readMap(e *element) {
	r.beginMap(e.file)
	m := r.m
	r.infinite = r.flag(e, "infinite", false)
	m.Grid = r.grid(e)
	r.RoundAlpha = m.Grid.Slanted()
	if !r.infinite {
		m.Cells = image.Rect(0, 0, r.required(e, "width"), r.required(e, "height"))
	}
	r.parallaxOrigin = r.vector(e, "parallaxoriginx", "parallaxoriginy", 0)
	m.Properties = r.properties(e, e.text("class", ""))
	if r.Failed() {
		return
	}
	for tileset := range e.all("tileset") {
		r.addTileset(tileset, uint32(r.required(tileset, "firstgid")))
	}
	if r.Failed() { // Each tile of a broken tileset would be a fault of its own.
		return
	}
	r.readLayers(e, group{Layer: maps.NewLayer("", nil), top: true})
	for _, l := range m.Layers {
		if l.Tiled {
			l.Cells = m.Cells
		}
	}
	m.Bounds = m.Grid.Bounds(m.Cells)
	r.checkReferences()
}

func (r *reader) grid(e *element) maps.Grid {
	g := maps.Grid{Size: pixel.V(float64(r.required(e, "tilewidth")), float64(r.required(e, "tileheight")))}
	order := r.choice(e, "renderorder", "right-down", "right-up", "left-down", "left-up")
	switch orientation := e.text("orientation", "orthogonal"); {
	case orientation == "orthogonal":
		g.Leftward, g.Upward = strings.HasPrefix(order, "left"), strings.HasSuffix(order, "up")
	case orientation != "isometric" && orientation != "staggered" && orientation != "hexagonal":
		r.fault(e, "the map is %.20s, which is not supported; in the map's properties, set Orientation to Orthogonal, Isometric or Hexagonal", orientation)
	case !maps.HasSlantedGrids:
		r.fault(e, "%w", leftout.Error{Part: "grids", What: "show a map that is " + orientation})
	case orientation == "isometric":
		g.Orientation, g.Left = maps.Isometric, math.Floor(float64(r.whole(e, "height", 0))*g.Size.X/2)-g.Size.X/2
	default:
		r.stagger(e, &g, orientation == "hexagonal")
	}
	return g
}

// stagger completes a staggered or hexagonal grid. Tiled lays those out in whole pixels.
func (r *reader) stagger(e *element, g *maps.Grid, hexagonal bool) {
	g.Orientation, g.Size = maps.Staggered, g.Size.Map(func(side float64) float64 { return max(side-math.Mod(side, 2), 2) })
	g.StaggerX, g.Even = r.choice(e, "staggeraxis", "y", "x") == "x", r.choice(e, "staggerindex", "odd", "even") == "even"
	length, side := g.Size.Y, 0.0
	if g.StaggerX {
		length = g.Size.X
	}
	if hexagonal {
		g.Orientation, side = maps.Hexagonal, float64(r.whole(e, "hexsidelength", 0))
	}
	g.Pitch = math.Trunc((length-side)/2) + side
}
