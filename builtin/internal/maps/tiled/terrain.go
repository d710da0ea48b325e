package tiled

import (
	"errors"
	"strconv"
	"strings"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

// readTerrains reads the terrain sets of a <tileset>. A map can be shown without them, so their faults are kept apart.
func (r *reader) readTerrains(e *element, first uint32, tiles map[int]*maps.Tile) {
	own := &reader{Reader: &mapfile.Reader{}}
	if old := e.child("terraintypes"); old != nil {
		own.fault(old, savedTooEarly)
	}
	probabilities := map[int]float64{}
	for tag := range e.all("tile") {
		probabilities[own.whole(tag, "id", 0)] = own.probability(tag)
	}
	gidOf := func(id int) uint32 {
		if tiles[id] == nil {
			return 0
		}
		return first + uint32(id) //nolint:gosec // See MaxTiles.
	}
	flips, plainFirst := own.transformations(e)
	for sets := range e.all("wangsets") {
		for tag := range sets.all("wangset") {
			set := own.terrainSet(tag, gidOf)
			if r.tiles.TerrainSets() == maps.MaxTerrains || set.Len() > maps.MaxTerrains {
				own.fault(tag, "there may be %d terrain sets, of %d terrains each", maps.MaxTerrains, maps.MaxTerrains)
				break
			}
			marked := own.markTiles(tag, set, gidOf)
			for _, id := range marked {
				probability, ok := probabilities[id]
				if !ok {
					probability = 1
				}
				set.Offer(gidOf(id), probability, flips)
			}
			r.tiles.AddTerrainSet(set, plainFirst)
		}
	}
	r.tiles.TerrainFault = errors.Join(r.tiles.TerrainFault, own.Err())
}

const savedTooEarly = "these terrains are from before Tiled 1.5; open the tileset in a newer Tiled and save it"

func (r *reader) probability(e *element) float64 {
	p := r.number(e, "probability", 1)
	if p < 0 {
		r.fault(e, "probability of %s is %v; it must be at least 0", e.label(), p)
	}
	return p
}

// transformations returns the flips that a tileset allows its terrains, and whether a tile without any goes before those.
func (r *reader) transformations(tileset *element) (flips []uint32, plainFirst bool) {
	flips = []uint32{0}
	e := tileset.child("transformations")
	if e == nil {
		return flips, false
	}
	x, y, turn := r.flag(e, "hflip", false), r.flag(e, "vflip", false), r.flag(e, "rotate", false)
	for _, f := range []struct {
		flips   uint32
		allowed bool
	}{
		{maps.FlipX, x || turn && y},
		{maps.FlipY, y || turn && x},
		{maps.FlipX | maps.FlipY, turn || x && y},
		{maps.FlipDiagonal | maps.FlipX, turn},
		{maps.FlipDiagonal | maps.FlipY, turn},
		{maps.FlipDiagonal, turn && (x || y)},
		{maps.FlipDiagonal | maps.FlipX | maps.FlipY, turn && (x || y)},
	} {
		if f.allowed {
			flips = append(flips, f.flips)
		}
	}
	return flips, r.flag(e, "preferuntransformed", false)
}

func (r *reader) terrainSet(e *element, gidOf func(int) uint32) *maps.TerrainSet {
	kind := r.choice(e, "type", "mixed", "corner", "edge")
	set := maps.NewTerrainSet(e.text("name", ""), kind != "edge", kind != "corner")
	for tag := range e.all("wangcolor") {
		icon := gidOf(int(r.number(tag, "tile", -1)))
		set.AddTerrain(tag.text("name", ""), r.probability(tag), icon)
	}
	return set
}

// markTiles gives a set the patterns of its tiles, and returns their ids.
func (r *reader) markTiles(e *element, set *maps.TerrainSet, gidOf func(int) uint32) (ids []int) {
	for tag := range e.all("wangtile") {
		id, text := r.whole(tag, "tileid", 0), tag.text("wangid", "")
		p, ok := parsePattern(text, set.Len())
		switch {
		case strings.HasPrefix(text, "0x"):
			r.fault(e, savedTooEarly)
		case !ok:
			r.fault(tag, "wangid of %s is %.40q; it must be eight numbers from 0 to %d", tag.label(), text, set.Len())
		case gidOf(id) != 0 && set.Mark(gidOf(id), p): // Tiled keeps what it knew of tiles that a smaller image has lost.
			ids = append(ids, id)
		}
	}
	return ids
}

// parsePattern reads the terrains of a tile's sides and corners, in a set that has so many.
func parsePattern(text string, terrains int) (p [8]uint8, ok bool) {
	fields := strings.Split(text, ",")
	if len(fields) != len(p) {
		return p, false
	}
	for i, field := range fields {
		n, err := strconv.ParseUint(strings.TrimSpace(field), 10, 8)
		if err != nil || int(n) > terrains {
			return p, false
		}
		p[i] = uint8(n)
	}
	return p, true
}
