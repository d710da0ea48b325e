package tiled

import (
	"io/fs"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/render"
)

// ReadTileset reads a tileset's file, as a map of no cells whose grid is the size of its tiles. The first tile has the global id 1.
func ReadTileset(fsys fs.FS, name string) (*maps.Map, error) {
	r := newReader(fsys)
	root, err := r.parseFile(name, "tileset")
	if err != nil {
		return nil, err
	}
	r.beginMap(name)
	size := pixel.V(float64(r.required(root, "tilewidth")), float64(r.required(root, "tileheight")))
	r.readTileset(root, 1)
	if r.tiles.TerrainFault != nil {
		r.Report(r.tiles.TerrainFault)
	}
	if r.Failed() {
		return nil, r.Err()
	}
	return maps.OfTiles(r.tiles, maps.Grid{Size: size}), nil
}

// appendTileset reads a <tileset> into the global ids after all others, and returns its first.
func (r *reader) appendTileset(e *element) uint32 {
	first := r.tiles.Next()
	r.readTileset(e, first)
	r.counts[first] = r.tiles.Next() - first
	if r.counts[first] == 0 && first < maps.MaxTiles { // The next must not have the same first.
		r.tiles.Add(int(first), nil)
	}
	return first
}

// readTileset gives the tiles of a <tileset> the global ids from first on.
func (r *reader) readTileset(e *element, first uint32) {
	if _, external := e.attribute("source"); external {
		e = r.open(e, "source", "tileset")
		if e == nil {
			return
		}
		r.tilesets[e.file] = first
	}
	set := &maps.Tileset{
		Alignment:  r.alignment(e),
		FitToGrid:  r.choice(e, "tilerendersize", "tile", "grid") == "grid",
		KeepAspect: r.choice(e, "fillmode", "stretch", "preserve-aspect-fit") != "stretch",
	}
	if offset := e.child("tileoffset"); offset != nil {
		set.Offset = r.vector(offset, "x", "y", 0)
	}
	tiles := map[int]*maps.Tile{}
	add := func(id int, picture *render.Image, frame pixel.Rect) bool {
		gid := int(first) + id
		if gid >= maps.MaxTiles {
			r.fault(e, "the tilesets hold more than %d tiles", maps.MaxTiles)
			return false
		}
		tiles[id] = &maps.Tile{Image: picture, Frame: frame, Set: set}
		r.tiles.Add(gid, tiles[id])
		return true
	}
	if tag := e.child("image"); tag != nil {
		sheet := render.Sheet{
			Size:   pixel.V(float64(r.required(e, "tilewidth")), float64(r.required(e, "tileheight"))),
			Margin: float64(r.whole(e, "margin", 0)), Spacing: float64(r.whole(e, "spacing", 0)),
		}
		picture := r.image(tag)
		if picture == nil {
			return
		}
		for id := range sheet.Len(picture) {
			if !add(id, picture, sheet.Frame(picture, id)) {
				return
			}
		}
	}
	for tag := range e.all("tile") {
		if source := tag.child("image"); source != nil {
			if picture := r.image(source); picture != nil {
				add(r.whole(tag, "id", 0), picture, r.part(tag, picture.Bounds()))
			}
		}
	}
	for tag := range e.all("tile") {
		// Tiled keeps what it knew of tiles that a smaller image has lost.
		if tile := tiles[r.whole(tag, "id", 0)]; tile != nil {
			r.describe(tile, tag, tiles, r.shapeGrid(e))
			if !r.reserveCopies(tag, tile.Properties, 0) {
				return
			}
		}
	}
	r.readTerrains(e, first, tiles)
}

func (r *reader) alignment(e *element) *pixel.Vec {
	words := []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}
	word := r.choice(e, "objectalignment", words...)
	for i, w := range words[1:] {
		if w == word {
			return &pixel.Vec{X: float64(i%3) / 2, Y: float64(i/3) / 2}
		}
	}
	return nil
}

// part returns the frame that a tile of a collection takes from its image.
func (r *reader) part(e *element, whole pixel.Rect) pixel.Rect {
	left, top := r.number(e, "x", 0), whole.Max.Y-r.number(e, "y", 0)
	frame := pixel.R(left, top-r.number(e, "height", whole.H()), left+r.number(e, "width", whole.W()), top)
	if frame.W() < 1 || frame.H() < 1 || frame.Intersect(whole) != frame {
		r.fault(e, "the tile's rectangle is not within its %vx%v image", whole.W(), whole.H())
	}
	return frame
}

// describe gives a tile its properties, animation and collision shapes, which are drawn on a grid.
func (r *reader) describe(tile *maps.Tile, e *element, siblings map[int]*maps.Tile, grid *maps.Grid) {
	tile.Class = classOf(e)
	tile.Properties = r.properties(e, tile.Class)
	tile.Solidity = tile.Properties.Solidity()
	if offset, ok := tile.Properties.Find(maps.YSortOffset); ok {
		if pixels, ok := parseNumber(offset.Value); ok { // Anything else is a game's own property of that name.
			tile.FeetBelow = pixels
		}
	}
	for animation := range e.all("animation") {
		for tag := range animation.all("frame") {
			id := r.whole(tag, "tileid", 0)
			if siblings[id] == nil {
				r.fault(tag, "the animation shows tile %d, which the tileset lacks", id)
				continue
			}
			tile.AddFrame(siblings[id], r.whole(tag, "duration", 0))
		}
	}
	toCentre := pixel.IM.Moved(tile.Frame.Size().Scaled(-0.5))
	if grid.Slanted() { // The picture stands on the one cell in which they are drawn.
		toCentre[5] += tile.Frame.H() - grid.Size.Y
	}
	for group := range e.all("objectgroup") {
		for tag := range group.all("object") {
			o := r.figure(r.expand(tag), grid, false)
			for _, shape := range o.Shapes() {
				tile.Shapes = append(tile.Shapes, shape.Under(&toCentre))
			}
		}
	}
}

// shapeGrid returns the grid on which the collision shapes of a tileset are drawn. An isometric one counts in no orthogonal map.
func (r *reader) shapeGrid(tileset *element) *maps.Grid {
	e := tileset.child("grid")
	if e == nil || e.text("orientation", "") != "isometric" || !r.m.Grid.Slanted() {
		return &maps.Grid{}
	}
	return &maps.Grid{Orientation: maps.Isometric, Size: pixel.V(float64(r.required(e, "width")), float64(r.required(e, "height")))}
}

// image loads the file of an <image>. It returns nil after a fault.
func (r *reader) image(e *element) *render.Image {
	source, ok := e.attribute("source")
	if !ok || strings.HasPrefix(source, "data:") {
		r.fault(e, "an image that is embedded in the file is not supported; save it as a file of its own")
		return nil
	}
	var transparent render.Color
	if text := e.text("trans", ""); text != "" {
		transparent = r.color(e, text)
	}
	return r.Image(e.where(), source, transparent)
}
