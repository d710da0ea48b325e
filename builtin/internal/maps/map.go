// Package maps is the model of a tile map, which the packages below it read from the files of Tiled and LDtk.
// All measures are the editors': pixels from the map's top left corner, with y pointing down.
package maps

import (
	"image"
	"maps"
	"slices"

	"github.com/faiface/pixel"
)

// Map is a map's file with all that it names, or a level of it, or several levels laid out. It never changes once it is read.
type Map struct {
	*Tiles
	Grid       Grid
	Cells      image.Rectangle // for an infinite map, the box around its chunks
	Bounds     pixel.Rect      // what the cells fill
	Properties Properties
	Layers     []*Layer // bottom first, with groups dissolved; level after level
	Levels     []Level  // that have been laid out in it
	Classes    []string // of its objects, sorted

	parts     map[string]*Map // what [Map.Part] finds
	partNames []string
}

// Finish works out what follows from the layers. A reader calls it once it has added the last tile to m.Tiles.
func (m *Map) Finish() {
	for _, l := range m.Layers {
		if l.Tiled {
			l.Whole, l.anyReach = l.Grid.pieces(), m.reachIn(l.Grid)
			l.anyReach.join(&l.Reach)
		}
	}
	m.listClasses()
}

func (m *Map) listClasses() {
	if !HasClasses {
		return
	}
	classes := map[string]bool{}
	for _, l := range m.Layers {
		for _, o := range l.Objects {
			classes[o.Class] = true
		}
	}
	delete(classes, "")
	m.Classes = slices.Sorted(maps.Keys(classes))
}

// TileLayer returns the index of the first tile layer with a name, or with a path through its groups such as "Cave/Walls".
func (m *Map) TileLayer(name string) (int, bool) {
	first := -1
	for i, l := range m.Layers {
		switch {
		case !l.Tiled:
		case l.Path == name:
			return i, true
		case first < 0 && l.isCalled(name):
			first = i
		}
	}
	return first, first >= 0
}

// TileLayerAt is [Map.TileLayer], except that among the layers of several levels it prefers the one that has a cell.
func (m *Map) TileLayerAt(name string, cell image.Point) (int, bool) {
	if HasLevels && len(m.Levels) > 1 {
		for i, l := range m.Layers {
			if cell.In(l.Cells) && l.isCalled(name) {
				return i, true
			}
		}
	}
	return m.TileLayer(name)
}

// TileLayers is [Map.TileLayer] for each level. It uses the room of scratch.
func (m *Map) TileLayers(name string, scratch []int) []int {
	found := scratch[:0]
	if HasLevels && len(m.Levels) > 1 {
		for i, l := range m.Layers {
			if l.Tiled && l.isCalled(name) && (len(found) == 0 || m.Layers[found[len(found)-1]].Level != l.Level) {
				found = append(found, i)
			}
		}
	} else if i, ok := m.TileLayer(name); ok {
		found = append(found, i)
	}
	return found
}
