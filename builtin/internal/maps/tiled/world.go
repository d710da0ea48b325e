//go:build !trellis_notiledjson

package tiled

import (
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

const maxWorldMaps = 4096

// worldTiles numbers the tiles of a world. Each of its maps has its own global ids, and the world gives each tileset one range.
type worldTiles struct {
	scope  string      // what the keys of the objects start with, in the map at hand
	ranges []tileRange // of that map
}

type tileRange struct{ inMap, inWorld uint32 } // the first ids

// addTileset reads a <tileset> of the map at hand, which gives it the ids from first on.
func (r *reader) addTileset(e *element, first uint32) {
	if r.world == nil {
		r.readTileset(e, first)
		return
	}
	name, _ := mapfile.Join(e.file, e.text("source", ""))
	inWorld, known := r.tilesets[name]
	if !known {
		inWorld = r.appendTileset(e)
	}
	r.world.ranges = append(r.world.ranges, tileRange{first, inWorld})
}

// global returns the id that a tile of the map at hand has in all that is read. One that no tileset has stays one.
func (r *reader) global(gid uint32) uint32 {
	id := gid &^ maps.Flags
	if r.world == nil || id == 0 {
		return gid
	}
	var best tileRange
	for _, t := range r.world.ranges {
		if best.inMap <= t.inMap && t.inMap <= id {
			best = t
		}
	}
	if id-best.inMap >= r.counts[best.inWorld] {
		return maps.MaxTiles
	}
	return gid - best.inMap + best.inWorld
}

// worldEntry is a map of a world.
type worldEntry struct {
	element *element
	written string
	at      pixel.Vec
}

// ReadWorld reads a .world file and lays its maps out. Each is a part too, by its file's name with or without the extension.
func ReadWorld(fsys fs.FS, name string) (*maps.Map, error) {
	r := newReader(fsys)
	r.world = &worldTiles{}
	entries := r.worldEntries(name)
	var levels []maps.Placed
	taken := map[string]bool{}
	for i, entry := range entries {
		if r.Failed() {
			break
		}
		file, ok := r.Resolve(entry.element.where(), "map", entry.written)
		if !ok || !r.ReserveFile(entry.element.where(), file) {
			break
		}
		root, err := r.parseFile(file, "map")
		if err != nil {
			return nil, err
		}
		r.world.scope, r.world.ranges = file+":", nil
		level := strings.TrimSuffix(path.Base(file), path.Ext(file))
		if taken[level] {
			level += "#" + strconv.Itoa(i+1)
			r.world.scope += level
		}
		r.readMap(root)
		taken[level], levels = true, append(levels, maps.Placed{Name: level, Map: r.m, At: entry.at})
	}
	if r.Failed() {
		return nil, r.Err()
	}
	for _, level := range levels {
		level.Map.Finish()
	}
	world := maps.LayOut(levels)
	for i, level := range levels {
		world.AddPart(level.Map, level.Name, entries[i].written)
	}
	return world, nil
}

// worldEntries returns the maps that a world lists, and then those that its patterns find beside it.
func (r *reader) worldEntries(name string) (entries []worldEntry) {
	v, err := r.readJSON(name, "world")
	if err != nil {
		r.Report(err)
		return nil
	}
	c := &converter{file: name}
	for _, listed := range c.list(v, "maps") {
		e := c.element("map", listed)
		entries = append(entries, worldEntry{e, e.text("fileName", ""), r.vector(e, "x", "y", 0)})
	}
	for _, pattern := range c.list(v, "patterns") {
		if len(entries) <= maxWorldMaps {
			entries = append(entries, r.matches(c.element("pattern", pattern))...)
		}
	}
	switch {
	case r.Failed():
	case len(entries) == 0:
		c.fault(v, "the world has no map; add one in Tiled, or mend its patterns, which match the names of the files beside it")
	case len(entries) > maxWorldMaps:
		c.fault(v, "the world has more than %d maps; split it", maxWorldMaps)
	}
	if c.err != nil {
		r.Report(c.err)
	}
	return entries
}

func (r *reader) matches(e *element) (entries []worldEntry) {
	pattern, err := regexp.Compile(e.text("regexp", ""))
	if err != nil {
		r.fault(e, "the pattern cannot be used: %w; write it more simply, or list the maps", err)
		return nil
	}
	if pattern.NumSubexp() != 2 {
		r.fault(e, "the pattern has %d groups; it needs two, for the x and the y in a file's name", pattern.NumSubexp())
		return nil
	}
	step, offset := r.vector(e, "multiplierX", "multiplierY", 1), r.vector(e, "offsetX", "offsetY", 0)
	files, err := fs.ReadDir(r.FS, path.Dir(e.file))
	if err != nil {
		r.fault(e, "the files beside the world cannot be listed: %w", err)
	}
	for _, file := range files {
		found := pattern.FindStringSubmatch(file.Name())
		if found == nil || file.IsDir() || !isMapName(file.Name()) {
			continue
		}
		x, xOK := parseNumber(found[1])
		y, yOK := parseNumber(found[2])
		at := pixel.V(x, y).ScaledXY(step).Add(offset)
		if !xOK || !yOK || max(math.Abs(at.X), math.Abs(at.Y)) > maxNumber {
			r.fault(e, "the pattern finds %q and %q in %s; they must be numbers that give a place within %d", found[1], found[2], file.Name(), maxNumber)
		}
		entries = append(entries, worldEntry{e, file.Name(), at})
	}
	return entries
}

// isMapName leaves out the backups and pictures that a loose pattern matches too.
func isMapName(name string) bool {
	return name[0] != '.' && slices.Contains([]string{".tmx", ".tmj", ".json", ".xml"}, strings.ToLower(path.Ext(name)))
}
