package tmx

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"io/fs"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

const maxTiles = 1 << 20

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
		if e = r.open(e, "source", "tileset"); e == nil {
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
		if gid >= maxTiles {
			r.fault(e, "the tilesets hold more than %d tiles", maxTiles)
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
			for _, shape := range r.shapes(tag, &o) {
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
	if !ok {
		return nil
	}
	key := imageKey{name, e.text("trans", "")}
	if r.images[key] == nil {
		picture := new(render.Image)
		err := picture.LoadAsset(r.fsys, name)
		if err == nil && key.transparent != "" {
			picture, err = keyOut(r.fsys, name, r.color(e, key.transparent))
		}
		if err != nil {
			r.fault(e, "%s: %w", name, err)
			return nil
		}
		r.images[key] = picture
	}
	return r.images[key]
}

// keyOut loads an image with the pixels of one colour made transparent.
func keyOut(fsys fs.FS, name string, transparent render.Color) (*render.Image, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	keyed := image.NewRGBA(decoded.Bounds())
	draw.Draw(keyed, keyed.Rect, decoded, keyed.Rect.Min, draw.Src)
	key, _ := color.RGBAModel.Convert(transparent).(color.RGBA)
	for pixels := keyed.Pix; len(pixels) > 0; pixels = pixels[4:] {
		if [4]uint8(pixels) == [4]uint8{key.R, key.G, key.B, key.A} {
			clear(pixels[:4])
		}
	}
	return render.NewImage(keyed), nil
}
