//go:build !trellis_nomp3 || !trellis_noflac

package audio

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

const id3v1Size = 128

// withoutTrailers drops the ID3v1 and APE tags at a file's end. A cover picture in one may hold bytes that look like sound.
func withoutTrailers(file []byte) []byte {
	const apeFooter, apeHasHeader = 32, 1 << 31
	last := func(n int) []byte { return file[max(len(file)-n, 0):] }
	for {
		size := int64(0)
		if footer := last(apeFooter); len(footer) == apeFooter && bytes.HasPrefix(footer, []byte("APETAGEX")) {
			size = int64(binary.LittleEndian.Uint32(footer[12:]))
			if binary.LittleEndian.Uint32(footer[20:])&apeHasHeader != 0 {
				size += apeFooter
			}
		} else if bytes.HasPrefix(last(id3v1Size), []byte("TAG")) {
			size = id3v1Size
		}
		if size == 0 || size > int64(len(file)) {
			return file
		}
		file = file[:len(file)-int(size)]
	}
}

func errDamagedAt(offset int) error {
	return fmt.Errorf("the sound is damaged after byte %d; export it again", offset)
}
