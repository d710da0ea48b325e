package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
)

type chunk struct {
	tag   *element
	cells image.Rectangle
}

func (r *reader) readTiles(e *element, l *maps.Layer) {
	data := e.child("data")
	if data == nil {
		r.fault(e, "layer %q has no data", l.Name)
		return
	}
	chunks := r.chunks(e, data)
	var cells image.Rectangle
	var written int64 // Chunks may overlap, and each takes time.
	for _, c := range chunks {
		cells, written = cells.Union(c.cells), min(written+mapfile.Area(c.cells), 1<<60)
	}
	if !r.Reserve(e.where(), fmt.Sprintf("with layer %q, which spans %dx%d,", l.Name, cells.Dx(), cells.Dy()), max(mapfile.Area(cells), written)) {
		return
	}
	l.MakeCells(r.m.Grid, cells)
	if r.infinite {
		r.m.Cells = r.m.Cells.Union(cells)
	}
	known := map[uint32]bool{0: true}
	for _, c := range chunks {
		gids, err := decode(data, c.tag, c.cells.Dx()*c.cells.Dy())
		if err != nil {
			r.fault(c.tag, "layer %q: %w", l.Name, err)
			return
		}
		for i, written := range gids {
			cell, gid := c.cells.Min.Add(image.Pt(i%c.cells.Dx(), i/c.cells.Dx())), r.global(written)
			l.Put(cell, gid)
			if known[gid] {
				continue
			}
			known[gid] = true
			if tile := r.tiles.Tile(gid); tile != nil {
				l.Reach.Add(&l.Grid, gid, tile)
			} else if gid&^maps.Flags != 0 {
				r.fault(c.tag, "layer %q has tile %d at column %d, row %d, and no tileset has that; was a tileset removed, or its image made smaller?",
					l.Name, written&^maps.Flags, cell.X, cell.Y)
				return
			}
		}
	}
}

// chunks returns the tags that hold a layer's cells.
func (r *reader) chunks(layer, data *element) (found []chunk) {
	for tag := range data.all("chunk") {
		corner := image.Pt(r.whole(tag, "x", -maxNumber), r.whole(tag, "y", -maxNumber))
		found = append(found, chunk{tag, image.Rect(0, 0, r.required(tag, "width"), r.required(tag, "height")).Add(corner)})
	}
	switch {
	case len(found) > 0 && !r.infinite:
		r.fault(data, "the layer is in chunks, but the map is not infinite; set infinite in the map's properties")
		return nil
	case len(found) > 0 || r.infinite && len(bytes.TrimSpace(data.content))+len(data.children) == 0:
		return found
	}
	size := image.Pt(r.whole(layer, "width", 0), r.whole(layer, "height", 0))
	if size == (image.Point{}) {
		size = r.m.Cells.Size()
	}
	cells := image.Rectangle{Max: size}.Add(image.Pt(r.whole(layer, "x", -maxNumber), r.whole(layer, "y", -maxNumber)))
	if !r.infinite && !cells.In(r.m.Cells) {
		r.fault(layer, "the layer, of %dx%d cells, does not fit in the map, of %dx%d", size.X, size.Y, r.m.Cells.Dx(), r.m.Cells.Dy())
	}
	return []chunk{{data, cells}}
}

// decode returns the count global ids in a tag, which is data or one of its chunks.
func decode(data, tag *element, count int) (gids []uint32, err error) {
	switch encoding := data.text("encoding", ""); encoding {
	case "":
		for tile := range tag.all("tile") {
			gids, err = appendID(gids, tile.text("gid", "0"))
			if err != nil {
				return nil, err
			}
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(string(tag.content), func(c rune) bool { return c == ',' || unicode.IsSpace(c) }) {
			gids, err = appendID(gids, field)
			if err != nil {
				return nil, err
			}
		}
	case "base64":
		gids, err = unpack(tag.content, data.text("compression", ""), count)
		if err != nil {
			return nil, err
		}
	default:
		return nil, fmt.Errorf("the encoding %q is not supported; choose CSV or Base64 as the map's Tile Layer Format", encoding)
	}
	switch {
	case len(gids) < count:
		return nil, fmt.Errorf("it holds %d cells, and its size calls for %d", len(gids), count)
	case len(gids) > count:
		return nil, fmt.Errorf("it holds more than the %d cells that its size calls for", count)
	}
	return gids, nil
}

func appendID(gids []uint32, text string) ([]uint32, error) {
	gid, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
	if err != nil {
		return nil, fmt.Errorf("cell %d is %.20q, which is not a tile's number", len(gids)+1, text)
	}
	return append(gids, uint32(gid)), nil
}

// unpack decodes at most one cell more than count, however far the data would inflate.
func unpack(text []byte, compression string, count int) ([]uint32, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, fmt.Errorf("its data is damaged: %w", err)
	}
	var source io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "gzip":
		source, err = gzip.NewReader(source)
	case "zlib":
		source, err = zlib.NewReader(source)
	case "zstd":
		decoder, err := zstdReader(source)
		if err != nil {
			return nil, err
		}
		defer func() { _ = decoder.Close() }() // It only frees memory.
		source = decoder
	default:
		return nil, fmt.Errorf("the compression %q is not supported; choose gzip, zlib or Zstandard as the map's Tile Layer Format", compression)
	}
	var raw []byte
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(source, 4*int64(count)+4))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged: %w", compression, err)
	}
	if len(raw)%4 != 0 {
		return nil, errors.New("its data is damaged: it ends within a cell")
	}
	gids := make([]uint32, len(raw)/4)
	for i := range gids {
		gids[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return gids, nil
}
