package tmx

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/trellis/trellis/builtin/internal/imagefile"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

// MaxTiles is more than any global id.
const MaxTiles = 1 << 20

// tileset is what its tiles share.
type tileset struct {
	offset     pixel.Vec
	alignment  pixel.Vec // of tile objects: where their position lies in their box, from 0 to 1
	fitToGrid  bool
	keepAspect bool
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
	set := &tileset{
		alignment:  r.alignment(e),
		fitToGrid:  r.choice(e, "tilerendersize", "tile", "grid") == "grid",
		keepAspect: r.choice(e, "fillmode", "stretch", "preserve-aspect-fit") != "stretch",
	}
	if offset := e.child("tileoffset"); offset != nil {
		set.offset = r.vector(offset, "x", "y", 0)
	}
	tiles := map[int]*Tile{}
	add := func(id int, picture *render.Image, frame pixel.Rect) bool {
		gid := int(first) + id
		if gid >= MaxTiles {
			r.fault(e, "the tilesets hold more than %d tiles", MaxTiles)
			return false
		}
		r.m.tiles = append(r.m.tiles, make([]*Tile, max(0, gid+1-len(r.m.tiles)))...)
		tiles[id] = &Tile{Image: picture, Frame: frame, set: set}
		r.m.tiles[gid] = tiles[id]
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
			r.describe(tile, tag, tiles)
		}
	}
	r.readTerrains(e, first, tiles)
}

func (r *reader) alignment(e *element) pixel.Vec {
	words := []string{"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}
	word := r.choice(e, "objectalignment", words...)
	for i, w := range words[1:] {
		if w == word {
			return pixel.V(float64(i%3)/2, float64(i/3)/2)
		}
	}
	return pixel.V(0, 1)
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

// describe gives a tile its properties, animation and collision shapes.
func (r *reader) describe(tile *Tile, e *element, siblings map[int]*Tile) {
	tile.Properties = r.properties(e, nil)
	tile.Solidity = tile.Properties.solidity()
	if offset, ok := tile.Properties.find(ySortOffset); ok {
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
			tile.period += int64(r.whole(tag, "duration", 0))
			tile.frames = append(tile.frames, frame{siblings[id], tile.period})
		}
	}
	toCentre := pixel.IM.Moved(tile.Frame.Size().Scaled(-0.5))
	for group := range e.all("objectgroup") {
		for tag := range group.all("object") {
			o := r.figure(r.expand(tag))
			for _, shape := range r.shapes(&o) {
				tile.Shapes = append(tile.Shapes, shape.Under(&toCentre))
			}
		}
	}
}

type imageKey struct{ name, transparent string }

// image loads the file of an <image>, once for the map. It returns nil after a fault.
func (r *reader) image(e *element) *render.Image {
	source, ok := e.attribute("source")
	if !ok {
		r.fault(e, "an image that is embedded in the file is not supported; save it as a file of its own")
		return nil
	}
	name, ok := r.resolve(e, "image", source)
	if !ok || r.tooLarge {
		return nil
	}
	key := imageKey{name, e.text("trans", "")}
	if r.images[key] == nil {
		decoded, _, err := imagefile.Load(r.fsys, name) // Tiled does not turn a photo as its camera says.
		if err != nil {
			r.fault(e, "%s: %w", name, err)
			return nil
		}
		if !r.reserve(e, "with "+name, area(decoded.Bounds())) {
			return nil
		}
		if key.transparent != "" {
			decoded = keyOut(decoded, r.color(e, key.transparent))
		}
		picture := render.NewImage(decoded)
		r.images[key] = picture
	}
	return r.images[key]
}

// keyOut returns a picture with the pixels of one colour made transparent.
func keyOut(decoded image.Image, transparent render.Color) image.Image {
	keyed := image.NewRGBA(decoded.Bounds())
	draw.Draw(keyed, keyed.Rect, decoded, keyed.Rect.Min, draw.Src)
	key, _ := color.RGBAModel.Convert(transparent).(color.RGBA)
	for pixels := keyed.Pix; len(pixels) > 0; pixels = pixels[4:] {
		if [4]uint8(pixels) == [4]uint8{key.R, key.G, key.B, key.A} {
			clear(pixels[:4])
		}
	}
	return keyed
}
