//go:build !trellis_noldtk

package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

// layerKind is what the layers of one name share in all levels.
type layerKind struct {
	*layerDef
	values []*maps.Value
}

func (r *reader) readLayerKinds() {
	r.layers = map[int32]*layerKind{}
	for i := range r.project.Defs.Layers {
		def := &r.project.Defs.Layers[i]
		at := r.where(r.file, "layer", def.Identifier)
		r.within(at, "its parallax or its pivot", def.ParallaxFactorX, def.ParallaxFactorY, def.TilePivotX, def.TilePivotY)
		r.layers[def.UID] = &layerKind{def, r.values(at, def)}
	}
}

// values returns those of an IntGrid. Each is known by its name or its group's, and with the layer's before it by those or its number.
func (r *reader) values(at mapfile.Where, def *layerDef) []*maps.Value {
	values, groups := []*maps.Value{nil}, map[int32]string{}
	for _, group := range def.IntGridValuesGroups {
		groups[group.UID] = group.Identifier
	}
	for i, v := range def.IntGridValues {
		number := cmp.Or(int(v.Value), i+1)
		if number < 1 || number > maxValue {
			r.Fault(at, "it has the value %d; values must be from 1 to %d", number, maxValue)
			continue
		}
		value := &maps.Value{Name: v.Identifier}
		for _, name := range []string{v.Identifier, groups[v.GroupUID]} {
			if name == "" {
				continue
			}
			meaning := maps.Canonical(name)
			value.Names = append(value.Names, def.Identifier+"/"+name, name)
			value.Solidity.OneWay = value.Solidity.OneWay || meaning == maps.OneWay
			value.Solidity.Yes = value.Solidity.Yes || meaning == maps.Solid || meaning == maps.OneWay
		}
		value.Names = append(value.Names, def.Identifier+"/"+strconv.Itoa(number))
		values = append(values, make([]*maps.Value, max(number+1-len(values), 0))...)
		values[number] = value
	}
	return values
}

// readLayer returns a layer of a level, or nil after a fault.
func (r *reader) readLayer(level mapfile.Where, from *layer, bounds pixel.Rect) *maps.Layer {
	const overhead = 256 // of a layer, in cells
	at, kind := r.where(level.Place, "layer", from.Identifier), r.layers[from.LayerDefUID]
	l := maps.NewLayer(from.Identifier, nil)
	l.Visible, l.Offset = from.Visible == nil || *from.Visible, pixel.V(float64(from.OffsetX), float64(from.OffsetY))
	switch {
	case kind == nil:
		r.Fault(at, "the project has no such layer; save it again from LDtk")
		return nil
	case from.GridSize < 1 || min(from.Columns, from.Rows) < 0:
		r.Fault(at, "its grid must be at least 1 pixel, and its columns and rows at least 0")
		return nil
	case !r.within(at, "its size or its offset", float64(from.Columns)*float64(from.GridSize), float64(from.Rows)*float64(from.GridSize), l.Offset.X, l.Offset.Y):
		return nil
	case !r.Reserve(at, "with it", overhead):
		return nil
	case from.Type == "Entities":
		for i := range from.EntityInstances {
			l.AddObject(r.readEntity(at, &from.EntityInstances[i], from.GridSize))
		}
		return l
	case from.Type != "IntGrid" && from.Type != "Tiles" && from.Type != "AutoLayer":
		r.Fault(at, "its type %.20q is not supported; make it an IntGrid, Tiles, Auto or Entities layer", from.Type)
		return nil
	}
	l.Clip, l.Opacity, l.Parallax = bounds, fraction(from.Opacity), pixel.V(1-kind.ParallaxFactorX, 1-kind.ParallaxFactorY)
	if kind.ParallaxScaling {
		l.Zoom = max(1-kind.ParallaxFactorX, 0.01)
	} else {
		l.ParallaxOrigin = bounds.Center()
	}
	if !r.readCells(at, from, kind, l) {
		return nil
	}
	return l
}

// fraction returns an opacity, which is 1 when absent.
func fraction(x *float64) float64 {
	if x == nil {
		return 1
	}
	return min(max(*x, 0), 1)
}

func (r *reader) readCells(at mapfile.Where, from *layer, kind *layerKind, l *maps.Layer) bool {
	const perCell, perStamp = 3, 14 // what they take, in cells of four bytes
	cells, tiles := image.Rect(0, 0, int(from.Columns), int(from.Rows)), slices.Concat(from.AutoLayerTiles, from.GridTiles)
	if !r.Reserve(at, fmt.Sprintf("with its %dx%d cells", cells.Dx(), cells.Dy()), perCell*mapfile.Area(cells)+perStamp*int64(len(tiles))) {
		return false
	}
	side := float64(from.GridSize)
	l.MakeCells(maps.Grid{Size: pixel.V(side, side)}, cells)
	l.Reach.Solid.Max = l.Grid.Size
	if from.Type == "IntGrid" {
		l.Values = kind.values
		if len(from.IntGridCSV) != cells.Dx()*cells.Dy() {
			r.Fault(at, "it holds %d values, and its size calls for %d", len(from.IntGridCSV), cells.Dx()*cells.Dy())
			return false
		}
		for i, number := range from.IntGridCSV {
			if l.Value(number) != nil { // One that has been deleted from the layer is empty.
				l.Put(image.Pt(i%cells.Dx(), i/cells.Dx()), number)
			}
		}
	}
	return len(tiles) == 0 || cells.Empty() || r.stamp(at, from, kind, l, tiles)
}

// stamp gives a layer its picture. Unless it is an IntGrid, each cell holds its top tile.
func (r *reader) stamp(at mapfile.Where, from *layer, kind *layerKind, l *maps.Layer, tiles []tile) bool {
	set := r.tilesetOf(at, from)
	if set == nil {
		return false
	}
	size := pixel.V(float64(set.TileGridSize), float64(set.TileGridSize))
	pivot := l.Grid.Size.Sub(size).ScaledXY(pixel.V(kind.TilePivotX, kind.TilePivotY))
	for _, t := range tiles {
		gid, tile := r.tile(set, t.ID)
		if tile == nil {
			r.Fault(at, "it has tile %d at (%d, %d), and the tileset %q lacks that; was its image made smaller?", t.ID, t.Px[0], t.Px[1], set.Identifier)
			return false
		}
		corner, half := pixel.V(float64(t.Px[0]), float64(t.Px[1])), tile.Frame.Size().Scaled(0.5) // The picture's edge may cut a tile.
		if t.Flips&1 != 0 {
			gid, half.X = gid|maps.FlipX, size.X-half.X
		}
		if t.Flips&2 != 0 {
			gid, half.Y = gid|maps.FlipY, size.Y-half.Y
		}
		l.AddStamp(gid, tile, corner.Add(pivot).Add(half), fraction(t.Alpha))
		if cell := l.Grid.CellAt(corner.Add(l.Grid.Size.Scaled(0.5))); l.Values == nil && cell.In(l.Cells) && covers(tile, r.tiles.Tile(l.At(cell))) {
			l.Put(cell, gid)
			l.Reach.AnySolid = l.Reach.AnySolid || tile.Solidity.Yes
		}
	}
	return true
}

// covers reports whether a cell holds a tile in place of the one below, which may be nil. Grass on a solid tile leaves that solid.
func covers(tile, below *maps.Tile) bool {
	return below == nil || tile.Solidity.Yes || !below.Solidity.Yes
}
