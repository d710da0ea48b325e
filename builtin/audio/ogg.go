package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/bits"

	"github.com/trellis/trellis/builtin/internal/assetfile"
)

// The places in the header of an Ogg page.
const (
	pageFlags    = 5
	pageGranule  = 6
	pageSerial   = 14
	pageChecksum = 22
	pageSegments = 26
	pageHeader   = 27

	firstPage, lastPage = 2, 4 // flags
)

func isOgg(data []byte) bool { return bytes.HasPrefix(data, []byte("OggS")) }

// oggCodecs lists how the first packets of streams start.
var oggCodecs = []assetfile.Signature{
	{Magic: "\x01vorbis", Name: "Vorbis"}, {Magic: "OpusHead", Name: "Opus"}, {Magic: "\x7fFLAC", Name: "FLAC"}, {Magic: "fLaC", Name: "FLAC"},
	{Magic: "Speex", Name: "Speex"},
}

// vorbisPages returns a copy of the pages of a file's Vorbis stream, without any others, such as those of a cover picture. It finds damage
// anywhere in them, at a small part of the cost of decoding.
func vorbisPages(file []byte) ([]byte, error) {
	var pages, serial []byte
	codec := "of an unknown codec"
	rest := file
	for ended := false; len(rest) > 0 && !ended; { // Some encoders never mark their last page.
		page, body, err := nextPage(rest, len(file)-len(rest))
		if err != nil {
			return nil, err
		}
		rest = rest[len(page):]
		if name, ok := assetfile.Identify(body, oggCodecs); ok && serial == nil && page[pageFlags]&firstPage != 0 {
			codec = name
			if name == "Vorbis" {
				pages, serial = make([]byte, 0, len(page)+len(rest)), page[pageSerial:][:4]
			}
		}
		if bytes.Equal(page[pageSerial:][:4], serial) {
			pages, ended = append(pages, page...), page[pageFlags]&lastPage != 0
		}
	}
	switch {
	case serial == nil:
		return nil, errFormat("Ogg " + codec)
	case isOgg(rest) && len(rest) > pageFlags && rest[pageFlags]&firstPage != 0:
		return nil, errors.New("the sound is several Ogg files joined end to end; export it again as one")
	}
	return pages, nil
}

// nextPage checks the page that starts rest, which lies at an offset of its file.
func nextPage(rest []byte, offset int) (page, body []byte, err error) {
	if len(rest) < pageHeader || len(rest) < pageHeader+int(rest[pageSegments]) {
		return nil, nil, errCutShort
	}
	start := pageHeader + int(rest[pageSegments])
	size := start
	for _, segment := range rest[pageHeader:start] {
		size += int(segment)
	}
	if isOgg(rest) && size > len(rest) {
		return nil, nil, errCutShort
	}
	if !isOgg(rest) || checksum(rest[:size]) != binary.LittleEndian.Uint32(rest[pageChecksum:]) {
		return nil, nil, fmt.Errorf("the sound is damaged after byte %d; export it again", offset)
	}
	return rest[:size], rest[start:size], nil
}

// checksum is IEEE's CRC-32 with every bit in the opposite order and no inversion, over a page with its own sum as zero.
func checksum(page []byte) uint32 {
	mirrored := make([]byte, len(page))
	for i, b := range page {
		mirrored[i] = bits.Reverse8(b)
	}
	clear(mirrored[pageChecksum:pageSegments])
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, mirrored))
}
