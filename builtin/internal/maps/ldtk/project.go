//go:build !trellis_noldtk

package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

const maxLevels = 4096

type reader struct {
	mapfile.Reader
	file     string
	project  projectFile
	tiles    *maps.Tiles
	tilesets map[int32]*tileset
	layers   map[int32]*layerKind
	levels   int // read so far
}

// Read reads a project, and returns its first world laid out. Each level and each world is a part of that, by its name or its iid.
// The error lists its faults, one a line, each with its file and place.
func Read(fsys fs.FS, name string) (*maps.Map, error) {
	r := &reader{Reader: mapfile.Reader{FS: fsys, Editor: "LDtk"}, file: name, tiles: &maps.Tiles{}}
	if strings.EqualFold(path.Ext(name), ".ldtkl") {
		return nil, errors.New("this is one level of an LDtk project; name the .ldtk file in the key map, and the level in the key level")
	}
	if !decode(r, name, &r.project) {
		return nil, r.Err()
	}
	if err := checkVersion(r.project.JSONVersion); err != nil {
		return nil, fmt.Errorf("%s:1:1: %w", name, err)
	}
	r.numberTilesets()
	r.readLayerKinds()
	worlds := r.project.Worlds
	if len(worlds) == 0 {
		worlds = []world{{WorldLayout: r.project.WorldLayout, Levels: r.project.Levels}}
	}
	worlds = slices.DeleteFunc(worlds, func(w world) bool { return len(w.Levels) == 0 })
	if len(worlds) == 0 {
		return nil, fmt.Errorf("%s:1:1: the project has no level; add one in LDtk", name)
	}
	placed := make([][]maps.Placed, len(worlds))
	for i := range worlds {
		placed[i] = r.readWorld(&worlds[i])
	}
	if r.Failed() {
		return nil, r.Err()
	}
	return layOut(worlds, placed), nil
}

// decode reads the project's file or a level's, and returns false after a fault.
func decode[T any](r *reader, name string, into *T) bool {
	data, err := r.Text(name, "project", `turn on "Save levels to separate files" or "Minify JSON" in the project's settings`)
	if err == nil && !r.Reserve(mapfile.Where{Place: name + ":1:1"}, "with the lists in this file", footprint(data)) {
		return false
	}
	if err == nil {
		err = mapfile.DecodeJSON(name, data, into)
	}
	if err != nil {
		r.Report(err)
	}
	return err == nil
}

func checkVersion(version string) error {
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil {
		return errors.New("this is not an LDtk project: it has no jsonVersion; name the file that LDtk opens")
	}
	if major == 0 && minor < 8 {
		return fmt.Errorf("the project is from LDtk %.20s, and the oldest that is read is 0.8; open it in a newer LDtk and save it", version)
	}
	if major > 1 {
		return fmt.Errorf("the project is from LDtk %.20s, and only the format of LDtk 1 is read; save it with that, or update Trellis", version)
	}
	return nil
}

// readWorld returns the levels of a world, in its order. A world that is a row or a column gives its levels no places.
func (r *reader) readWorld(w *world) (levels []maps.Placed) {
	var next pixel.Vec
	for i := range w.Levels {
		l := &w.Levels[i]
		at := pixel.V(float64(l.WorldX), float64(l.WorldY))
		switch w.WorldLayout {
		case "LinearHorizontal":
			at, next = next, next.Add(pixel.V(float64(l.PxWid), 0))
		case "LinearVertical":
			at, next = next, next.Add(pixel.V(0, float64(l.PxHei)))
		}
		r.levels++
		if r.levels > maxLevels {
			r.Fault(mapfile.Where{Place: r.file}, "the project has more than %d levels; split it", maxLevels)
			break
		}
		r.within(r.where(r.file, "level", l.Identifier), "the level's place", at.X, at.Y)
		levels = append(levels, maps.Placed{Name: l.Identifier, Map: r.readLevel(l), At: at})
	}
	return levels
}

// layOut returns the first world, with every world and level as a part.
func layOut(worlds []world, placed [][]maps.Placed) *maps.Map {
	laidOut := make([]*maps.Map, len(worlds))
	for i, levels := range placed {
		order := make([]int, len(levels))
		for j, level := range levels {
			level.Map.Finish()
			order[j] = j
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worlds[i].Levels[a].WorldDepth, worlds[i].Levels[b].WorldDepth) })
		var deepestFirst []maps.Placed
		for _, j := range order {
			deepestFirst = append(deepestFirst, levels[j])
		}
		laidOut[i] = maps.LayOut(deepestFirst)
	}
	first := laidOut[0]
	for i, w := range worlds {
		for j, level := range placed[i] {
			first.AddPart(level.Map, level.Name, w.Identifier+"/"+level.Name, w.Levels[j].IID)
		}
	}
	for i, w := range worlds {
		if w.Identifier != "" {
			first.AddPart(laidOut[i], w.Identifier, w.IID)
		}
	}
	return first
}

// where returns a place that is known by a name, since LDtk's files are not for reading. The paths there start at the project's file.
func (r *reader) where(outer, kind, name string) mapfile.Where {
	return mapfile.Where{File: r.file, Place: fmt.Sprintf("%s: %s %q", outer, kind, name)}
}

// within reports numbers that are too large.
func (r *reader) within(at mapfile.Where, what string, numbers ...float64) bool {
	for _, x := range numbers {
		if math.Abs(x) > mapfile.MaxNumber {
			r.Fault(at, "%s has the number %v; it must be no larger than %d", what, x, mapfile.MaxNumber)
			return false
		}
	}
	return true
}
