package audio

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/vorbis"
)

// The places in the header of an Ogg page.
const (
	pageFlags    = 5
	pageChecksum = 22
	pageSegments = 26
	pageHeader   = 27

	lastPage = 4 // a flag
)

func isOgg(data []byte) bool { return bytes.HasPrefix(data, []byte("OggS")) }

func decodeOgg(file []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	stream, format, err := vorbis.Decode(seekCloser{bytes.NewReader(file)})
	if err != nil {
		return nil, 0, fmt.Errorf("%w; export it as mono or stereo Ogg Vorbis", err)
	}
	return stream, format.SampleRate, nil
}

// seekCloser keeps the Seek that io.NopCloser would hide.
type seekCloser struct{ io.ReadSeeker }

func (seekCloser) Close() error { return nil }

// checkPages finds damage anywhere in an Ogg file, at a small part of the cost of decoding it.
func checkPages(file []byte) error {
	for rest := file; len(rest) > 0; {
		if len(rest) < pageHeader || len(rest) < pageHeader+int(rest[pageSegments]) {
			return errCutShort
		}
		size := pageHeader + int(rest[pageSegments])
		for _, segment := range rest[pageHeader:size] {
			size += int(segment)
		}
		if isOgg(rest) && size > len(rest) {
			return errCutShort
		}
		if !isOgg(rest) || checksum(rest[:size]) != binary.LittleEndian.Uint32(rest[pageChecksum:]) {
			return fmt.Errorf("the sound is damaged after byte %d; export it again", len(file)-len(rest))
		}
		if rest[pageFlags]&lastPage != 0 {
			return nil
		}
		rest = rest[size:]
	}
	return nil // Some encoders never mark their last page.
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
