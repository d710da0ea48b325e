//go:build !trellis_noflac

package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
	"sync"

	"github.com/gopxl/beep/v2"
)

// flacFile is a FLAC file with a list of its frames. The list gives the exact length and the places to seek to, whether or not the
// file states them, and making it checks every frame's checksum at a small part of the cost of decoding.
type flacFile struct {
	rate, depth int
	gains       [][2]float64 // of each channel
	frames      []flacFrame
	length      int
}

type flacFrame struct {
	data  []byte
	first int // the number of its first sample
}

// readFLAC reads a file that lies at an offset, after its ID3v2 tags.
func readFLAC(file []byte, offset int) (recording, error) {
	const streamInfo, comments, infoSize, lastBlock = 0, 4, 34, 0x80
	file = withoutTrailers(file)
	var info []byte
	var mask uint32
	rest := file[min(4, len(file)):]
	for last := false; !last; {
		if len(rest) < 4 {
			return nil, errCutShort
		}
		kind, size := rest[0]&^lastBlock, int(binary.BigEndian.Uint32(rest)&0xffffff)
		if size > len(rest)-4 {
			return nil, errCutShort
		}
		switch block := rest[4:][:size]; kind {
		case streamInfo:
			info = block
		case comments:
			mask = flacSpeakers(block)
		}
		last, rest = rest[0]&lastBlock != 0, rest[4+size:]
	}
	if len(info) < infoSize {
		return nil, errors.New("the sound is damaged: it does not say what its samples are; export it again")
	}
	format := binary.BigEndian.Uint64(info[10:]) // 20 bits of rate, 3 of channels, 5 of depth and 36 of length
	layout, err := wavLayout(int(format>>41&7)+1, mask)
	if err != nil {
		return nil, err
	}
	f := &flacFile{rate: int(format >> 44), depth: int(format>>36&31) + 1, gains: downmix(layout)}
	if err := f.listFrames(rest, offset+len(file)-len(rest), int64(format&(1<<36-1))); err != nil {
		return nil, err
	}
	return f.open, nil
}

// flacSpeakers returns the mask of speakers among a file's comments, or 0.
func flacSpeakers(comments []byte) uint32 {
	const key = "waveformatextensible_channel_mask=0x"
	lower := bytes.Clone(comments)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	at := bytes.Index(lower, []byte(key))
	if at < 4 {
		return 0
	}
	size := min(binary.LittleEndian.Uint32(comments[at-4:]), uint32(len(lower)-at))
	mask, _ := strconv.ParseUint(strings.TrimPrefix(string(lower[at:][:size]), key), 16, 32) // 0 after an error
	return uint32(mask)
}

// listFrames lists the frames of data, which lies at an offset of its file. stated is the length that the file claims, or 0.
func (f *flacFile) listFrames(data []byte, offset int, stated int64) error {
	for at := 0; at < len(data) && (stated == 0 || int64(f.length) < stated); {
		h, ok := f.header(data[at:])
		if !ok || f.length > math.MaxInt32-h.samples {
			return errDamagedAt(offset + at)
		}
		size := f.frameSize(data[at:])
		if size == 0 { // Only decoding can tell where a last frame ends that has something unknown after it.
			size = len(data) - at
			if int64(f.length+h.samples) != stated || f.decode(data[at:], new([][2]float64)) != nil {
				return f.explain(data[at:], offset+at)
			}
		}
		f.frames = append(f.frames, flacFrame{data[at:][:size], f.length})
		at, f.length = at+size, f.length+h.samples
	}
	if int64(f.length) < stated {
		return errCutShort
	}
	return nil
}

// frameSize returns the size of the frame that starts data, or 0. A frame does not state it, but ends with the checksum that brings
// the sum over the frame to zero, and has another frame or nothing after it.
func (f *flacFile) frameSize(data []byte) int {
	table, sum := crc16Table(), uint16(0)
	for i, b := range data {
		sum = sum<<8 ^ table[byte(sum>>8)^b]
		if sum != 0 {
			continue
		}
		if _, ok := f.header(data[i+1:]); ok || i+1 == len(data) {
			return i + 1
		}
	}
	return 0
}

// explain tells a frame that is damaged, and has others after it, from one in which the file was cut.
func (f *flacFile) explain(frame []byte, offset int) error {
	for at := 1; at < len(frame); at++ {
		if _, ok := f.header(frame[at:]); ok {
			return errDamagedAt(offset)
		}
	}
	return errCutShort
}

// flacHeader is what starts a frame.
type flacHeader struct {
	size, samples int
	channels      byte // one less than their number, or one of the pairs
}

// The ways to store two channels by their difference, the side.
const (
	leftSide = 8 + iota
	sideRight
	midSide
)

// header reads the header that starts data, if there is one and it fits the file.
func (f *flacFile) header(data []byte) (h flacHeader, ok bool) {
	if len(data) < 6 || data[0] != 0xff || data[1]&0xfe != 0xf8 {
		return h, false
	}
	block, rate, depth := int(data[2]>>4), data[2]&15, [...]int{f.depth, 8, 12, 0, 16, 20, 24, 32}[data[3]>>1&7]
	h.channels = data[3] >> 4
	afterNumber := 4 + max(bits.LeadingZeros8(^data[4]), 1) // The frame's number is coded as UTF-8 is.
	h.size = afterNumber + [16]int{6: 1, 7: 2}[block] + [16]int{12: 1, 13: 2, 14: 2}[rate] + 1
	channels := [16]int{1, 2, 3, 4, 5, 6, 7, 8, leftSide: 2, sideRight: 2, midSide: 2}[h.channels]
	if block == 0 || depth != f.depth || channels != len(f.gains) || h.size > len(data) || crc8(data[:h.size]) != 0 {
		return h, false
	}
	switch {
	case block == 1:
		h.samples = 192
	case block <= 5:
		h.samples = 144 << block
	case block == 6:
		h.samples = int(data[afterNumber]) + 1
	case block == 7:
		h.samples = int(binary.BigEndian.Uint16(data[afterNumber:])) + 1
	default:
		h.samples = 1 << block
	}
	return h, h.samples <= math.MaxUint16
}

func crc8(data []byte) (sum byte) {
	for _, b := range data {
		sum ^= b
		for range 8 {
			sum = sum<<1 ^ sum>>7*0x07
		}
	}
	return sum
}

func crc16(data []byte) (sum uint16) {
	table := crc16Table()
	for _, b := range data {
		sum = sum<<8 ^ table[byte(sum>>8)^b]
	}
	return sum
}

var crc16Table = sync.OnceValue(func() *[256]uint16 {
	var table [256]uint16
	for i := range table {
		sum := uint16(i) << 8
		for range 8 {
			sum = sum<<1 ^ sum>>15*0x8005
		}
		table[i] = sum
	}
	return &table
})

func (f *flacFile) open() (beep.StreamSeeker, beep.SampleRate, error) {
	return &flacStream{file: f}, beep.SampleRate(f.rate), nil
}
