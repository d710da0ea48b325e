package tmx

import "image"

// EditList is the cells that a game has changed, which whoever shows the map keeps as its state.
type EditList interface {
	// GID returns the global id that the edit at a place in the list gave its cell, if the list is that long.
	GID(at int) (uint32, bool)
}

// EditIndex finds a cell's place in an [EditList]. A Map is shared, so edits never change it.
type EditIndex struct {
	Map    *Map
	layers []map[image.Point]int
}

// NewEditIndex returns an index of no edits.
func NewEditIndex(m *Map) EditIndex {
	return EditIndex{Map: m, layers: make([]map[image.Point]int, len(m.Layers))}
}

// Add notes the place of a cell's edit.
func (x *EditIndex) Add(layer int, cell image.Point, at int) {
	if x.layers[layer] == nil {
		x.layers[layer] = map[image.Point]int{}
	}
	x.layers[layer][cell] = at
}

// Find returns the place of a cell's edit, if it has one.
func (x *EditIndex) Find(layer int, cell image.Point) (at int, ok bool) {
	at, ok = x.layers[layer][cell]
	return at, ok
}

// At returns the global id that a cell holds now.
func (x *EditIndex) At(list EditList, layer int, cell image.Point) uint32 {
	if edited := x.layers[layer]; edited != nil {
		if at, ok := edited[cell]; ok {
			if gid, ok := list.GID(at); ok {
				return gid
			}
		}
	}
	return x.Map.Layers[layer].At(cell)
}

// Reach returns the reach of the tiles that a layer may hold now.
func (x *EditIndex) Reach(layer int) *Reach {
	if x.layers[layer] != nil {
		return &x.Map.Reach
	}
	return &x.Map.Layers[layer].Reach
}
