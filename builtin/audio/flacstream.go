//go:build !trellis_noflac

package audio

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sort"

	"github.com/mewkiz/flac/frame"
)

// flacStream decodes a flacFile.
type flacStream struct {
	file    *flacFile
	at      int
	samples [][2]float64 // of the frame that was decoded last
	first   int          // the number of the first of them
	err     error
}

func (s *flacStream) Err() error    { return s.err }
func (s *flacStream) Len() int      { return s.file.length }
func (s *flacStream) Position() int { return s.at }

func (s *flacStream) Seek(sample int) error {
	s.at = sample
	return nil
}

func (s *flacStream) Stream(out [][2]float64) (int, bool) {
	if s.err != nil || s.at >= s.Len() {
		return 0, false
	}
	if frames := s.file.frames; s.at < s.first || s.at >= s.first+len(s.samples) {
		f := frames[sort.Search(len(frames), func(i int) bool { return frames[i].first > s.at })-1]
		s.first, s.err = f.first, s.file.decode(f.data, &s.samples)
		if s.err != nil {
			return 0, false
		}
	}
	n := copy(out, s.samples[s.at-s.first:])
	s.at += n
	return n, true
}

// decode puts the samples of the frame that starts data in out, mixed down to stereo.
func (f *flacFile) decode(data []byte, out *[][2]float64) error {
	h, _ := f.header(data) // It has been checked.
	*out = slices.Grow((*out)[:0], h.samples)[:h.samples]
	clear(*out)
	if f.depth > maxLibraryDepth {
		channels, err := decodeWideFrame(data, h, len(f.gains), f.depth)
		for c, samples := range channels {
			addChannel(*out, samples, f.gains[c], f.depth)
		}
		return err
	}
	decoded, err := frame.New(bytes.NewReader(withoutLoggedRate(data, h)))
	if err != nil {
		return err
	}
	decoded.BitsPerSample = uint8(f.depth) // A header may leave it out.
	if err := decoded.Parse(); err != nil {
		return err
	}
	for c, channel := range decoded.Subframes {
		addChannel(*out, channel.Samples, f.gains[c], f.depth)
	}
	return nil
}

func addChannel[T int32 | int64](out [][2]float64, samples []T, gain [2]float64, depth int) {
	unit := 1 / float64(int64(1)<<(depth-1))
	for i, sample := range samples {
		out[i][0] += float64(sample) * unit * gain[0]
		out[i][1] += float64(sample) * unit * gain[1]
	}
}

// withoutLoggedRate takes the rates of 24,000 and 176,400 out of a frame's header. The library logs a line for each such frame.
func withoutLoggedRate(data []byte, h flacHeader) []byte {
	if rate := data[2] & 15; rate != 2 && rate != 7 {
		return data
	}
	data = bytes.Clone(data[:len(data)-2])
	data[2] &^= 15
	data[h.size-1] = crc8(data[:h.size-1])
	return binary.BigEndian.AppendUint16(data, crc16(data))
}
