// Package asetest writes small Aseprite files for tests.
package asetest

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// File is a whole file.
type File struct {
	Width, Height int
	Bits          int // of a pixel; 0 is 32
	ComposeGroups bool
	Transparent   int // the index that is clear
	Frames        []Frame
}

// Frame is a frame's duration and its chunks.
type Frame struct {
	Milliseconds int
	Chunks       []Chunk
}

// Chunk is a chunk as it is stored.
type Chunk []byte

func bytesOf(size int, values ...int) (b []byte) {
	for _, v := range values {
		b = append(b, binary.LittleEndian.AppendUint64(nil, uint64(v))[:size]...) //nolint:gosec // Negative numbers are meant to wrap.
	}
	return b
}

func u8(values ...int) []byte  { return bytesOf(1, values...) }
func u16(values ...int) []byte { return bytesOf(2, values...) }
func u32(values ...int) []byte { return bytesOf(4, values...) }
func zeros(n int) []byte       { return make([]byte, n) }
func text(s string) []byte     { return append(u16(len(s)), s...) }

func packed(data []byte) []byte {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	_, _ = w.Write(data) // A buffer does not fail.
	_ = w.Close()
	return b.Bytes()
}

func bit(on bool, value int) int {
	if on {
		return value
	}
	return 0
}

// Bytes returns the file's content.
func (f File) Bytes() []byte {
	var body []byte
	for _, frame := range f.Frames {
		chunks := slices.Concat(frame.Chunks...)
		body = slices.Concat(body, u32(16+len(chunks)), u16(0xf1fa, len(frame.Chunks), frame.Milliseconds, 0), u32(len(frame.Chunks)), chunks)
	}
	header := slices.Concat(u32(128+len(body)), u16(0xa5e0, len(f.Frames), f.Width, f.Height, cmp.Or(f.Bits, 32)),
		u32(1|bit(f.ComposeGroups, 2)), u16(100), zeros(8), u8(f.Transparent))
	return slices.Concat(header, zeros(128-len(header)), body)
}

// Raw returns a chunk of any kind.
func Raw(kind int, parts ...[]byte) Chunk {
	data := slices.Concat(parts...)
	return slices.Concat(u32(6+len(data)), u16(kind), data)
}

// Layer is by default a visible and opaque layer of pixels.
type Layer struct {
	Name                          string
	Kind                          int // 1 is a group, and 2 a tilemap of tileset 0
	Level, Blend                  int
	Opacity                       int // 0 is 255
	Hidden, Background, Reference bool
}

// Chunk returns the layer's chunk.
func (l Layer) Chunk() Chunk {
	flags := bit(!l.Hidden, 1) | bit(l.Background, 8) | bit(l.Reference, 64)
	return Raw(0x2004, u16(flags, l.Kind, l.Level, 0, 0, l.Blend), u8(cmp.Or(l.Opacity, 255)), zeros(3), text(l.Name), zeros(bit(l.Kind == 2, 4)))
}

// Cel is where a cel is. Its methods give it content.
type Cel struct {
	Layer, X, Y, Z int
	Opacity        int // 0 is 255
}

func (c Cel) chunk(kind int, parts ...[]byte) Chunk {
	return Raw(0x2005, u16(c.Layer, c.X, c.Y), u8(cmp.Or(c.Opacity, 255)), u16(kind, c.Z), zeros(5), slices.Concat(parts...))
}

// Pixels returns a compressed cel.
func (c Cel) Pixels(width, height int, data ...byte) Chunk {
	return c.chunk(2, u16(width, height), packed(data))
}

// Uncompressed returns a cel as old files have it.
func (c Cel) Uncompressed(width, height int, data ...byte) Chunk {
	return c.chunk(0, u16(width, height), data)
}

// Rows returns a cel of 32 bits whose rows are spelled as for [RGBA].
func (c Cel) Rows(rows ...string) Chunk { return c.Pixels(len(rows[0]), len(rows), RGBA(rows...)...) }

// Link returns a cel that has the content of the layer's cel in another frame.
func (c Cel) Link(frame int) Chunk { return c.chunk(1, u16(frame)) }

// The bits of a tile.
const (
	FlipX     = 1 << 31
	FlipY     = 1 << 30
	Transpose = 1 << 29
)

// Tiles returns a cel of a tilemap layer.
func (c Cel) Tiles(columns int, tiles ...int) Chunk {
	return c.chunk(3, u16(columns, len(tiles)/columns, 32), u32(Transpose-1, FlipX, FlipY, Transpose), zeros(10), packed(u32(tiles...)))
}

// Tileset returns tileset 0, whose tiles lie one below the other in data. With no data they are in another file.
func Tileset(width, height, count int, data []byte) Chunk {
	flags, rest := 4|1, zeros(8)
	if data != nil {
		flags, rest = 4|2, append(u32(len(packed(data))), packed(data)...)
	}
	return Raw(0x2023, u32(0, flags, count), u16(width, height, 1), zeros(14), text("tiles"), rest)
}

// Palette returns colours from an index on, spelled as for [RGBA].
func Palette(first int, colours string) Chunk {
	data := slices.Concat(u32(first+len(colours), first, first+len(colours)-1), zeros(8))
	for _, c := range colours {
		data = slices.Concat(data, u16(1), RGBA(string(c)), text(string(c)))
	}
	return Raw(0x2019, data)
}

// The directions of a tag.
const (
	Forward = iota
	Reverse
	PingPong
	PingPongReverse
)

// Tag is one tag.
type Tag struct {
	Name                        string
	From, To, Direction, Repeat int
}

// Tags returns the chunk with all of them.
func Tags(tags ...Tag) Chunk {
	data := append(u16(len(tags)), zeros(8)...)
	for _, t := range tags {
		data = slices.Concat(data, u16(t.From, t.To), u8(t.Direction), u16(t.Repeat), zeros(10), text(t.Name))
	}
	return Raw(0x2018, data)
}

// Key is a slice's shape from a frame on. The first key says whether all have a middle and a pivot.
type Key struct {
	Frame          int
	Bounds, Middle image.Rectangle
	Pivot          *image.Point
}

// Slice returns a slice's chunk.
func Slice(name string, keys ...Key) Chunk {
	rect := func(r image.Rectangle) []byte { return u32(r.Min.X, r.Min.Y, r.Dx(), r.Dy()) }
	hasMiddle, hasPivot := !keys[0].Middle.Empty(), keys[0].Pivot != nil
	data := append(u32(len(keys), bit(hasMiddle, 1)|bit(hasPivot, 2), 0), text(name)...)
	for _, k := range keys {
		data = slices.Concat(data, u32(k.Frame), rect(k.Bounds))
		if hasMiddle {
			data = append(data, rect(k.Middle)...)
		}
		if hasPivot {
			data = append(data, u32(k.Pivot.X, k.Pivot.Y)...)
		}
	}
	return Raw(0x2022, data)
}

// RGBA returns the pixels of rows with a letter for each: r, g, b, y and w are red, green, blue, yellow and white, and "." is clear.
func RGBA(rows ...string) (data []byte) {
	colours := map[rune]color.NRGBA{
		'r': {R: 255, A: 255}, 'g': {G: 255, A: 255}, 'b': {B: 255, A: 255}, 'y': {R: 255, G: 255, A: 255}, 'w': {R: 255, G: 255, B: 255, A: 255},
	}
	for _, row := range rows {
		for _, letter := range row {
			c := colours[letter]
			data = append(data, c.R, c.G, c.B, c.A)
		}
	}
	return data
}

// Picture returns rows that are spelled as for [RGBA].
func Picture(rows ...string) *image.NRGBA {
	return &image.NRGBA{Pix: RGBA(rows...), Stride: 4 * len(rows[0]), Rect: image.Rect(0, 0, len(rows[0]), len(rows))}
}

// Dots returns a file of one pixel, with a frame of some milliseconds for each letter, and further chunks in the first.
func Dots(letters string, milliseconds int, more ...Chunk) File {
	f := File{Width: 1, Height: 1}
	for i, letter := range letters {
		var chunks []Chunk
		if i == 0 {
			chunks = append([]Chunk{Layer{}.Chunk()}, more...)
		}
		f.Frames = append(f.Frames, Frame{milliseconds, append(chunks, Cel{}.Rows(string(letter)))})
	}
	return f
}
