package maps

import (
	"image"
	"slices"
)

// EditList is the single cells that a game has changed in a map from a file, which whoever shows the map keeps as its state.
type EditList interface {
	// GID returns the global id that the edit at a place in the list gave its cell, if the list is that long.
	GID(at int) (uint32, bool)
	// SetGID changes that, if the list is that long.
	SetGID(at int, gid uint32)
}

// EditIndex finds what a game has changed in a map, which is shared and so never changes itself. A cell holds its edit in an
// [EditList] if it has one, or else what its layer's [Overlay] says, or else what the map does.
type EditIndex struct {
	Map      *Map
	overlays *[]Overlay
	layers   []layerEdits
}

type layerEdits struct {
	places  map[image.Point]int // in the list
	overlay int                 // its place among the overlays, or -1
}

// NewEditIndex returns an index of some overlays, to which it may add, and of no edits.
func NewEditIndex(m *Map, overlays *[]Overlay) EditIndex {
	x := EditIndex{Map: m, overlays: overlays, layers: make([]layerEdits, len(m.Layers))}
	for i := range m.Layers {
		x.layers[i].overlay = -1
	}
	for at, o := range slices.Backward(*overlays) {
		if i, ok := m.TileLayer(o.Layer); ok && m.Layers[i].Path == o.Layer {
			x.layers[i].overlay = at
		}
	}
	return x
}

// Add notes the place of a cell's edit.
func (x *EditIndex) Add(layer int, cell image.Point, at int) {
	if x.layers[layer].places == nil {
		x.layers[layer].places = map[image.Point]int{}
	}
	x.layers[layer].places[cell] = at
}

// Find returns the place of a cell's edit, if it has one.
func (x *EditIndex) Find(layer int, cell image.Point) (at int, ok bool) {
	at, ok = x.layers[layer].places[cell]
	return at, ok
}

// At returns the global id that a cell holds now.
func (x *EditIndex) At(list EditList, layer int, cell image.Point) uint32 {
	if edited := x.layers[layer].places; edited != nil {
		if at, ok := edited[cell]; ok {
			if gid, ok := list.GID(at); ok {
				return gid
			}
		}
	}
	if c := x.written(layer, cell); c != nil {
		return c.GID
	}
	return x.Map.Layers[layer].At(cell)
}

// Reach returns the reach of the tiles that a layer may hold now.
func (x *EditIndex) Reach(layer int) *Reach {
	if l := &x.layers[layer]; l.places != nil || l.overlay >= 0 {
		return &x.Map.Layers[layer].anyReach
	}
	return &x.Map.Layers[layer].Reach
}

// Overlaid reports whether a layer's overlay has written a cell.
func (x *EditIndex) Overlaid(layer int, cell image.Point) bool { return x.written(layer, cell) != nil }

// Set writes a cell of the map into its layer's overlay.
func (x *EditIndex) Set(list EditList, layer int, cell image.Point, gid uint32) {
	x.overlay(layer).set(cell, Content{GID: gid})
	x.follow(list, layer, cell, gid)
}

// Fill is Set for a range of cells.
func (x *EditIndex) Fill(list EditList, layer int, cells image.Rectangle, gid uint32) {
	var b block
	o := x.overlay(layer)
	n := o.number(Content{GID: gid})
	for at := range points(blocksOf(cells)) {
		o.read(at, &b)
		for cell := range points(cellsOfBlock(at).Intersect(cells)) {
			b[placeInBlock(cell)] = n
			x.follow(list, layer, cell, gid)
		}
		o.write(at, &b)
	}
}

// follow keeps a cell's edit, if it has one, from hiding what is written in the overlay.
func (x *EditIndex) follow(list EditList, layer int, cell image.Point, gid uint32) {
	if x.layers[layer].places == nil {
		return
	}
	if at, ok := x.Find(layer, cell); ok {
		list.SetGID(at, gid)
	}
}

// written returns what a layer's overlay has in a cell of the map, or nil.
func (x *EditIndex) written(layer int, cell image.Point) *Content {
	if i := x.layers[layer].overlay; i >= 0 && i < len(*x.overlays) && cell.In(x.Map.Layers[layer].Cells) {
		return (*x.overlays)[i].at(cell)
	}
	return nil
}

// overlay returns that of a layer, and adds it if there is none.
func (x *EditIndex) overlay(layer int) *Overlay {
	l := &x.layers[layer]
	if l.overlay < 0 || l.overlay >= len(*x.overlays) {
		l.overlay, *x.overlays = len(*x.overlays), append(*x.overlays, Overlay{Layer: x.Map.Layers[layer].Path})
	}
	return &(*x.overlays)[l.overlay]
}
