package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/trellis/trellis/builtin/internal/sheets"
)

const (
	headerSize      = 128
	frameHeaderSize = 16
	chunkHeaderSize = 6
	frameMagic      = 0xf1fa

	// The header's flags.
	layersHaveOpacity = 1
	groupsAreComposed = 2

	// The bytes of a pixel that is not an index.
	grey, rgba = 2, 4
)

// file is all that a file says, with its pixels still packed.
type file struct {
	canvas      image.Rectangle
	pixelSize   int
	flags       int
	transparent int // the index that is clear, except in a background layer

	layers    []layer
	groups    []int // the open groups while layers are read, outermost first
	depth     int   // of the deepest group that is composed apart
	topLayers int   // those in no group
	tilesets  map[int]*tileset
	frames    []frame
	tags      []sheets.Animation
	slices    []sheets.Slice

	hasNewPalette bool
}

type frame struct {
	milliseconds int
	palette      *palette
	ownsPalette  bool
	cels         map[int]*cel // by layer
}

// palette has the colours that a pixel can name. Those that the file does not give are clear.
type palette [256]color.NRGBA

func damaged(format string, args ...any) error {
	return fmt.Errorf("the Aseprite file is damaged: "+format+"; save it again, or restore it from a backup", args...)
}

// unsupported is the error of a sound file that uses something which this reader lacks.
type unsupported struct{ what, advice string }

func (u unsupported) Error() string { return u.what + ", which is not supported; " + u.advice }

const exportInstead = "use File > Export Sprite Sheet with JSON data, and name the JSON file"

func parse(data []byte) (*file, error) {
	if len(data) < headerSize {
		return nil, damaged("it is cut short in its header, after %d bytes", len(data))
	}
	header := cursor{rest: data[6:]}
	count := header.u16()
	f := &file{canvas: image.Rect(0, 0, header.u16(), header.u16()), tilesets: map[int]*tileset{}}
	bits := header.u16()
	f.pixelSize, f.flags = bits/8, header.u32()
	const usualMilliseconds = 100
	milliseconds := cmp.Or(header.u16(), usualMilliseconds)
	header.take(8)
	f.transparent = header.u8()
	switch {
	case count == 0 || f.canvas.Empty():
		return nil, damaged("it has %d frames of %dx%d pixels", count, f.canvas.Dx(), f.canvas.Dy())
	case bits != 8 && bits != 16 && bits != 32:
		return nil, damaged("it has %d bits a pixel, and not 8, 16 or 32", bits)
	}

	body, colours := cursor{rest: data[headerSize:]}, new(palette)
	for i := range count {
		size := body.u32()
		c := cursor{rest: body.take(max(size, frameHeaderSize) - 4)}
		if body.short {
			return nil, damaged("it is cut short in frame %d of its %d, after %d bytes", i, count, len(data))
		}
		f.frames = append(f.frames, frame{milliseconds: milliseconds, palette: colours, cels: map[int]*cel{}})
		if err := f.readFrame(&c); err != nil {
			if _, sound := errors.AsType[unsupported](err); sound {
				return nil, err
			}
			return nil, damaged("in frame %d, %w", i, err)
		}
		colours = f.frames[i].palette
	}
	return f, f.checkTags()
}

func (f *file) lastFrame() *frame { return &f.frames[len(f.frames)-1] }

func (f *file) readFrame(c *cursor) error {
	if c.u16() != frameMagic {
		return errors.New("the header is not that of a frame")
	}
	chunks, frame := c.u16(), f.lastFrame()
	frame.milliseconds = cmp.Or(c.u16(), frame.milliseconds)
	c.take(2)
	for range cmp.Or(c.u32(), chunks) {
		size, kind := c.u32(), c.u16()
		chunk := cursor{rest: c.take(size - chunkHeaderSize)}
		if c.short {
			return fmt.Errorf("a chunk of %d bytes does not fit", size)
		}
		what, err := f.readChunk(kind, &chunk)
		if chunk.short {
			return fmt.Errorf("%s is cut short", what)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readChunk passes over the chunks that change no pixel, such as user data, and those that it does not know, as the format asks.
func (f *file) readChunk(kind int, c *cursor) (what string, err error) {
	switch kind {
	case 0x0004:
		f.readOldPalette(c, 255)
	case 0x0011:
		f.readOldPalette(c, 63)
	case 0x2019:
		f.readPalette(c)
	case 0x2004:
		return "a layer", f.readLayer(c)
	case 0x2005:
		return "a cel", f.readCel(c)
	case 0x2018:
		return "the list of tags", f.readTags(c)
	case 0x2022:
		f.readSlice(c)
		return "a slice", nil
	case 0x2023:
		f.readTileset(c)
		return "a tileset", nil
	}
	return "the palette", nil
}

// setColour changes the palette from the last frame on.
func (f *file) setColour(index int, to color.NRGBA) {
	frame := f.lastFrame()
	if index >= len(frame.palette) {
		return
	}
	if !frame.ownsPalette {
		frame.palette, frame.ownsPalette = new(*frame.palette), true
	}
	frame.palette[index] = to
}

func (f *file) readPalette(c *cursor) {
	f.hasNewPalette = true
	c.take(4)
	first, last := c.u32(), c.u32()
	c.take(8)
	for i := first; i <= last && !c.short; i++ {
		hasName := c.u16()&1 != 0
		f.setColour(i, nrgba(c.u8(), c.u8(), c.u8(), c.u8()))
		if hasName {
			c.text()
		}
	}
}

// readOldPalette reads opaque colours whose channels go up to full.
func (f *file) readOldPalette(c *cursor, full int) {
	if f.hasNewPalette {
		return
	}
	channel := func() int { return (min(c.u8(), full)*255 + full/2) / full }
	index := 0
	for packets := c.u16(); packets > 0 && !c.short; packets-- {
		index += c.u8()
		for range cmp.Or(c.u8(), 256) {
			f.setColour(index, nrgba(channel(), channel(), channel(), 255))
			index++
		}
	}
}

func (f *file) readTags(c *cursor) error {
	count := c.u16()
	c.take(8)
	for ; count > 0 && !c.short; count-- {
		tag := sheets.Animation{From: c.u16(), To: c.u16()}
		direction := c.u8()
		tag.Reverse, tag.PingPong, tag.Repeat = direction&1 != 0, direction&2 != 0, c.u16()
		c.take(10)
		tag.Name = c.text()
		if direction > 3 {
			return unsupported{fmt.Sprintf("the tag %q has direction number %d", tag.Name, direction), "choose forward, reverse or ping-pong"}
		}
		f.tags = append(f.tags, tag)
	}
	return nil
}

// checkTags ends at the last frame a tag that reaches beyond it.
func (f *file) checkTags() error {
	for i, tag := range f.tags {
		f.tags[i].To = min(tag.To, len(f.frames)-1)
		if tag.From > f.tags[i].To {
			return fmt.Errorf("the tag %q goes from frame %d to %d, and the file has %d frames; remove the tag", tag.Name, tag.From, tag.To, len(f.frames))
		}
	}
	return nil
}

func (f *file) readSlice(c *cursor) {
	const hasMiddle, hasPivot = 1, 2
	count, flags := c.u32(), c.u32()
	c.take(4)
	slice := sheets.Slice{Name: c.text()}
	for ; count > 0 && !c.short; count-- {
		key := sheets.Key{From: c.u32(), Bounds: c.rect()}
		if flags&hasMiddle != 0 {
			key.Middle = c.rect()
		}
		if flags&hasPivot != 0 {
			key.Pivot = new(image.Pt(c.i32(), c.i32()))
		}
		slice.Keys = append(slice.Keys, key)
	}
	f.slices = append(f.slices, slice)
}
