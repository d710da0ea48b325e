package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
)

// Orientation is the Exif tag by which a camera says how it was held, from 1 to 8. Any other value means as stored, as 1 does.
type Orientation uint16

func (o Orientation) transposes() bool { return o >= 5 && o <= 8 }

// Size returns the size at which a picture is shown.
func (o Orientation) Size(stored image.Point) image.Point {
	if o.transposes() {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

// Place returns where a stored pixel is shown, in a picture that is shown at a size.
func (o Orientation) Place(p, shown image.Point) image.Point {
	if o.transposes() {
		p.X, p.Y = p.Y, p.X
	}
	if o == 2 || o == 3 || o == 6 || o == 7 {
		p.X = shown.X - 1 - p.X
	}
	if o == 3 || o == 4 || o == 7 || o == 8 {
		p.Y = shown.Y - 1 - p.Y
	}
	return p
}

// jpegSegment returns the content of the first segment before the pixels that matches, or nil.
func jpegSegment(file []byte, matches func(marker byte, content []byte) bool) []byte {
	const startOfScan = 0xda
	for rest := file[min(2, len(file)):]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if matches(rest[1], rest[4:end]) {
			return rest[4:end]
		}
		rest = rest[end:]
	}
	return nil
}

func jpegExif(file []byte) []byte {
	const app1 = 0xe1
	prefix := []byte("Exif\x00\x00")
	return bytes.TrimPrefix(jpegSegment(file, func(marker byte, content []byte) bool { return marker == app1 && bytes.HasPrefix(content, prefix) }), prefix)
}

// orientationOf finds the tag in Exif data, which is a TIFF header and a list of entries.
func orientationOf(exif []byte) Orientation {
	const tag, entrySize = 0x112, 12
	if len(exif) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	list := exif[min(uint64(order.Uint32(exif[4:])), uint64(len(exif)-2)):]
	for n, entries := order.Uint16(list), list[2:]; n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) == tag {
			return Orientation(order.Uint16(entries[8:]))
		}
	}
	return 0
}
