package aseprite

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"image"
	"io"
)

// The kinds of layer, after the ordinary one.
const groupLayer, tilemapLayer = 1, 2

// noGroup is the group of what is drawn straight onto the frame.
const noGroup = -1

// maxGroupDepth bounds how deep groups may lie in each other.
const maxGroupDepth = 256

type layer struct {
	name       string
	kind       int
	shown      bool // it is visible, as are the groups around it, and it is no reference
	background bool
	group      int // the layer into whose picture it is composed, or noGroup
	order      int // its place among all that are composed into that picture
	members    int // of a group that is composed apart
	mode       mode
	opacity    int
	tileset    int
}

// cel is what one layer has in one frame. Linked cels share their grid.
type cel struct {
	at      image.Point
	opacity int
	z       int
	*grid
}

// grid is rows of pixels or of tiles.
type grid struct {
	size     image.Point
	cellSize int    // in bytes
	packed   []byte // by zlib; nil once cells is set
	cells    []byte

	isTiles                         bool
	idMask, flipX, flipY, transpose int // the bits of a tile
}

type tileset struct {
	name     string
	tile     image.Point
	count    int
	hasEmpty bool // tile 0 stands for none
	*grid         // the tiles, one below the other; nil if they are in another file
}

func (f *file) readLayer(c *cursor) error {
	const visible, background, reference = 1, 8, 64
	flags, kind, level := c.u16(), c.u16(), c.u16()
	c.take(4)
	l := layer{
		kind: kind, shown: flags&(visible|reference) == visible, background: flags&background != 0,
		group: noGroup, order: len(f.layers), mode: mode(c.u16()), opacity: c.u8(),
	}
	c.take(3)
	l.name = c.text()
	if kind == tilemapLayer {
		l.tileset = c.u32()
	}
	if f.flags&layersHaveOpacity == 0 || l.background {
		l.opacity = 255
	}
	if l.background || kind == groupLayer && f.flags&groupsAreComposed == 0 {
		l.mode = normal
	}
	switch {
	case level > len(f.groups):
		return fmt.Errorf("the layer %q is in a group that is not there", l.name)
	case level > maxGroupDepth:
		return unsupported{fmt.Sprintf("the layer %q is in more than %d groups", l.name, maxGroupDepth), "move it out of some"}
	}
	f.groups = f.groups[:level]
	if level > 0 {
		parent := &f.layers[f.groups[level-1]]
		l.shown = l.shown && parent.shown
		if f.flags&groupsAreComposed != 0 {
			l.group, l.order, f.depth = f.groups[level-1], parent.members, max(f.depth, level)
			parent.members++
		}
	} else if f.flags&groupsAreComposed != 0 {
		l.order = f.topLayers
		f.topLayers++
	}
	if kind == groupLayer {
		f.groups = append(f.groups, len(f.layers))
	}
	f.layers = append(f.layers, l)
	switch {
	case l.shown && kind > tilemapLayer:
		return unsupported{fmt.Sprintf("the layer %q is of kind number %d", l.name, kind), "hide it, or " + exportInstead}
	case l.shown && l.mode > divide:
		return unsupported{fmt.Sprintf("the layer %q has blend mode number %d", l.name, l.mode), "choose another, or " + exportInstead}
	}
	return nil
}

// readCel keeps a cel only if its layer shows.
func (f *file) readCel(c *cursor) error {
	const raw, linked, compressed, tiles = 0, 1, 2, 3
	index := c.u16()
	added := &cel{at: image.Pt(c.i16(), c.i16()), opacity: c.u8()}
	kind := c.u16()
	added.z = c.i16()
	c.take(5)
	if index >= len(f.layers) {
		return fmt.Errorf("a cel is in layer %d, and there are %d layers", index, len(f.layers))
	}
	l := &f.layers[index]
	if !l.shown {
		return nil
	}
	switch kind {
	case linked:
		from := c.u16()
		if from >= len(f.frames) || f.frames[from].cels[index] == nil {
			return fmt.Errorf("the cel of the layer %q is linked to frame %d, which has none before it", l.name, from)
		}
		added.grid = f.frames[from].cels[index].grid
	case raw:
		added.grid = &grid{size: image.Pt(c.u16(), c.u16()), cellSize: f.pixelSize}
		added.cells = c.take(added.bytes())
	case compressed:
		added.grid = &grid{size: image.Pt(c.u16(), c.u16()), cellSize: f.pixelSize}
		added.packed = c.rest
	case tiles:
		added.grid = &grid{size: image.Pt(c.u16(), c.u16()), isTiles: true}
		bits := c.u16()
		added.cellSize, added.idMask, added.flipX, added.flipY, added.transpose = bits/8, c.u32(), c.u32(), c.u32(), c.u32()
		c.take(10)
		added.packed = c.rest
		if bits != 8 && bits != 16 && bits != 32 {
			return fmt.Errorf("the layer %q has %d bits a tile, and not 8, 16 or 32", l.name, bits)
		}
	default:
		return unsupported{fmt.Sprintf("the layer %q has a cel of kind number %d", l.name, kind), "hide it, or " + exportInstead}
	}
	if l.kind == groupLayer || added.isTiles != (l.kind == tilemapLayer) {
		return fmt.Errorf("the layer %q has a cel of another kind than its own", l.name)
	}
	f.lastFrame().cels[index] = added
	return nil
}

func (f *file) readTileset(c *cursor) {
	const external, embedded, zeroIsEmpty = 1, 2, 4
	id, flags := c.u32(), c.u32()
	t := &tileset{count: c.u32(), tile: image.Pt(c.u16(), c.u16()), hasEmpty: flags&zeroIsEmpty != 0}
	c.take(16)
	t.name = c.text()
	if flags&external != 0 {
		c.take(8)
	}
	if flags&embedded != 0 {
		t.grid = &grid{size: image.Pt(t.tile.X, t.tile.Y*t.count), cellSize: f.pixelSize, packed: c.take(c.u32())}
	}
	f.tilesets[id] = t
}

func (f *file) tilesetOf(l *layer) (*tileset, error) {
	switch t := f.tilesets[l.tileset]; {
	case t == nil || t.tile.X == 0 || t.tile.Y == 0:
		return nil, damaged("the layer %q has no tileset", l.name)
	case t.grid == nil:
		return nil, unsupported{fmt.Sprintf("the tileset %q is in another file", t.name), "use Layer > Convert To > Layer, or " + exportInstead}
	default:
		return t, nil
	}
}

func (g *grid) bytes() int { return g.size.X * g.size.Y * g.cellSize }

// unpack sets cells. It reads no more than they hold, whatever the packed data would give.
func (g *grid) unpack() error {
	if g.cells != nil || g.bytes() == 0 {
		return nil
	}
	const bestRatio = 1032 // of deflate
	if g.bytes()/bestRatio > len(g.packed) {
		return errors.New("there is too little data for its size")
	}
	r, err := zlib.NewReader(bytes.NewReader(g.packed))
	if err != nil {
		return err
	}
	cells := make([]byte, g.bytes())
	if _, err := io.ReadFull(r, cells); err != nil {
		return err
	}
	if _, err := r.Read(make([]byte, 1)); errors.Is(err, zlib.ErrChecksum) {
		return err
	}
	g.cells, g.packed = cells, nil
	return nil
}
