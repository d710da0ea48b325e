//go:build !trellis_noldtk

package ldtk

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

// maxValue is the largest value of an IntGrid. The global ids of tiles come after those, so that no number is both.
const maxValue = 1000

// tileset is loaded when a layer first shows one of its tiles, since the others may be the editor's own or may not ship.
type tileset struct {
	*tilesetDef
	first, columns, count int
	loaded, broken        bool
}

func (r *reader) numberTilesets() {
	r.tilesets = map[int32]*tileset{}
	next := maxValue + 1
	for i := range r.project.Defs.Tilesets {
		def := &r.project.Defs.Tilesets[i]
		t, at := &tileset{tilesetDef: def, first: next, broken: true}, r.where(r.file, "tileset", def.Identifier)
		r.tilesets[def.UID] = t
		if def.TileGridSize < 1 || min(def.Spacing, def.Padding) < 0 {
			r.Fault(at, "its tiles must be at least 1 pixel, and its spacing and padding at least 0")
			continue
		}
		across := func(pixels int32) int64 { // A last tile that is cut counts.
			step := int64(def.TileGridSize) + int64(def.Spacing)
			return max((int64(pixels)-2*int64(def.Padding)+step-1)/step, 0)
		}
		count := across(def.PxWid) * across(def.PxHei)
		if int64(next)+count >= maps.MaxTiles {
			r.Fault(at, "the tilesets hold more than %d tiles; give it larger tiles, or remove one", maps.MaxTiles-maxValue)
			continue
		}
		t.columns, t.count, t.broken = int(across(def.PxWid)), int(count), false
		next += t.count
	}
}

// tilesetOf returns that of a layer which has tiles, or nil after a fault.
func (r *reader) tilesetOf(at mapfile.Where, l *layer) *tileset {
	if l.Tileset == nil || r.tilesets[*l.Tileset] == nil {
		r.Fault(at, "it has tiles, and its tileset is gone; give the layer a tileset in LDtk")
		return nil
	}
	t := r.tilesets[*l.Tileset]
	if !t.loaded && !t.broken {
		t.loaded, t.broken = true, !r.load(t)
	}
	if t.broken {
		return nil
	}
	return t
}

func (r *reader) load(t *tileset) bool {
	at := r.where(r.file, "tileset", t.Identifier)
	if t.EmbedAtlas != "" {
		r.Fault(at, "a layer shows the icons that are built into LDtk, which have no file; give that layer a tileset with an image of its own")
		return false
	}
	if t.RelPath == "" {
		r.Fault(at, "it has no image; pick one in LDtk")
		return false
	}
	picture := r.Image(at, t.RelPath, 0)
	if picture == nil {
		return false
	}
	whole, size := picture.Bounds(), float64(t.TileGridSize)
	set := &maps.Tileset{}
	for id := range t.count {
		corner := pixel.V(float64(id%t.columns), float64(id/t.columns)).Scaled(size + float64(t.Spacing))
		left, top := corner.X+float64(t.Padding), whole.H()-corner.Y-float64(t.Padding)
		if frame := pixel.R(left, top-size, left+size, top).Intersect(whole); frame.Area() > 0 {
			r.tiles.Add(t.first+id, &maps.Tile{Set: set, Image: picture, Frame: frame})
		}
	}
	r.describeTiles(t)
	return true
}

// tile returns the global id of a tileset's tile, and the tile or nil.
func (r *reader) tile(t *tileset, id int32) (uint32, *maps.Tile) {
	if id < 0 || int(id) >= t.count {
		return 0, nil
	}
	gid := uint32(t.first + int(id)) //nolint:gosec // See maps.MaxTiles.
	return gid, r.tiles.Tile(gid)
}

// describeTiles gives each tile its tags as properties that are true, and its custom data as the property "data".
func (r *reader) describeTiles(t *tileset) {
	add := func(id int32, p maps.Property) {
		if _, tile := r.tile(t, id); tile != nil {
			tile.Properties = append(tile.Properties, p)
			if p.Name == maps.Solid || p.Name == maps.OneWay {
				tile.Solidity.Yes, tile.Solidity.OneWay = true, tile.Solidity.OneWay || p.Name == maps.OneWay
			}
		}
	}
	for _, tag := range t.EnumTags {
		p := maps.Property{Name: maps.Canonical(tag.EnumValueID), Type: "bool", Value: "true"}
		for _, id := range tag.TileIDs {
			add(id, p)
		}
	}
	for _, custom := range t.CustomData {
		add(custom.TileID, maps.Property{Name: "data", Type: "string", Value: custom.Data})
	}
}
