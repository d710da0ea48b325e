package bmfont

import (
	"encoding/binary"
	"fmt"
	"image"
	"strconv"
	"strings"
)

// The blocks of the binary format.
const (
	infoBlock = 1 + iota
	commonBlock
	pagesBlock
	charsBlock
	kerningBlock
)

func (d *description) readBinary(file []byte) error {
	const version, blockHeader = 3, 5
	if len(file) < 4 {
		return errCutShort
	}
	if file[3] != version {
		return fmt.Errorf("the font is in version %d of BMFont's binary format, and only 3 is supported; export it as text", file[3])
	}
	for rest := file[4:]; len(rest) > 0; {
		if len(rest) < blockHeader || int64(binary.LittleEndian.Uint32(rest[1:])) > int64(len(rest)-blockHeader) {
			return errCutShort
		}
		block := rest[blockHeader:][:binary.LittleEndian.Uint32(rest[1:])]
		if err := d.readBlock(rest[0], block); err != nil {
			return fmt.Errorf("byte %d: %w", len(file)-len(rest), err)
		}
		rest = rest[blockHeader+len(block):]
	}
	return nil
}

func (d *description) readBlock(kind byte, b []byte) (err error) {
	const infoSize, commonSize, charSize, pairSize = 14, 15, 20, 10
	const unicodeBit = 0x40 | 0x02 // BMFont counts bits from the top, and other programs from the bottom.
	unsigned := func(at int) int { return int(binary.LittleEndian.Uint16(b[at:])) }
	signed := func(at int) int { return int(int16(unsigned(at))) }
	id := func(at int) rune { return rune(binary.LittleEndian.Uint32(b[at:])) }
	switch {
	case kind == infoBlock && len(b) >= infoSize:
		d.Size = signed(0)
		if b[2]&unicodeBit == 0 {
			d.charset = strconv.Itoa(int(b[3]))
		}
	case kind == commonBlock && len(b) >= commonSize:
		d.LineHeight, d.Base, d.pageCount = unsigned(0), unsigned(2), unsigned(8)
		d.contents = contents{int(b[12]), int(b[13]), int(b[14]), int(b[11])}
	case kind == pagesBlock:
		for name := range strings.SplitSeq(strings.TrimRight(string(b), "\x00"), "\x00") {
			if len(d.pageFiles) > maxPages {
				break
			}
			d.pageFiles[len(d.pageFiles)] = name
		}
	case kind == charsBlock && len(b)%charSize == 0:
		for ; len(b) > 0 && err == nil; b = b[charSize:] {
			x, y := unsigned(4), unsigned(6)
			err = d.addGlyph(id(0), Glyph{
				Frame: image.Rect(x, y, x+unsigned(8), y+unsigned(10)), Offset: image.Pt(signed(12), signed(14)), Advance: signed(16),
				page: int(b[18]), channel: int(b[19]),
			})
		}
	case kind == kerningBlock && len(b)%pairSize == 0:
		for ; len(b) > 0 && err == nil; b = b[pairSize:] {
			err = d.addPair(id(0), id(4), signed(8))
		}
	default:
		return fmt.Errorf("the font is damaged: no block of kind %d has %d bytes; export it again", kind, len(b))
	}
	return err
}
