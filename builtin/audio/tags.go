package audio

import "bytes"

// cutID3 parts the ID3v2 tags that music libraries put before files of any format from the rest.
func cutID3(file []byte) (tags, rest []byte) {
	const header, flags, hasFooter = 10, 5, 0x10
	for rest = file; len(rest) >= header && bytes.HasPrefix(rest, []byte("ID3")); {
		size := 0
		for _, b := range rest[6:header] {
			size = size<<7 | int(b&0x7f)
		}
		if rest[flags]&hasFooter != 0 {
			size += header
		}
		rest = rest[min(header+size, len(rest)):]
	}
	return file[:len(file)-len(rest)], rest
}

func isFLAC(file []byte) bool { return bytes.HasPrefix(file, []byte("fLaC")) }

// startsAsMP3 reports whether a file starts with the header of a frame of MPEG audio, layer III, after any padding.
func startsAsMP3(file []byte) bool {
	for len(file) > 0 && file[0] == 0 {
		file = file[1:]
	}
	return len(file) >= 2 && file[0] == 0xff && file[1]&0xe6 == 0xe2
}
