//go:build !trellis_nomp3

package audio

import "encoding/binary"

// mp3Header is the four bytes that start a frame of MPEG audio.
type mp3Header uint32

// The values of a header's version.
const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

// mp3HeaderOf reads the header that starts data, if there is one.
func mp3HeaderOf(data []byte) (mp3Header, bool) {
	if len(data) < 4 {
		return 0, false
	}
	h := mp3Header(binary.BigEndian.Uint32(data))
	return h, h>>21 == 0x7ff && h.version() != 1 && h.layer() != 4 && h>>12&15 != 15 && h>>10&3 != 3
}

func (h mp3Header) version() int       { return int(h >> 19 & 3) }
func (h mp3Header) layer() int         { return 4 - int(h>>17&3) }
func (h mp3Header) isFreeFormat() bool { return h>>12&15 == 0 }
func (h mp3Header) hasMidSide() bool   { return h>>6&3 == 1 && h>>5&1 != 0 }
func (h mp3Header) hasIntensity() bool { return h>>6&3 == 1 && h>>4&1 != 0 }

func (h mp3Header) rate() int {
	return [...]int{44100, 48000, 32000}[h>>10&3] / [...]int{mpeg25: 4, mpeg2: 2, mpeg1: 1}[h.version()]
}

func (h mp3Header) channels() int {
	if h>>6&3 == 3 {
		return 1
	}
	return 2
}

// pick returns the first number for MPEG-1, and the second for the lower rates of MPEG-2 and 2.5.
func (h mp3Header) pick(high, low int) int {
	if h.version() == mpeg1 {
		return high
	}
	return low
}

func (h mp3Header) samples() int { return h.pick(1152, 576) }

// size returns the bytes of a whole frame of layer III.
func (h mp3Header) size() int {
	kilobits := h.pick(
		[...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[h>>12&15],
		[...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[h>>12&15])
	return h.samples()*125*kilobits/h.rate() + int(h>>9&1)
}

// sideStart and sideSize place a frame's side information, which follows the header and any checksum.
func (h mp3Header) sideStart() int { return 6 - 2*int(h>>16&1) }

func (h mp3Header) sideSize() int {
	if h.channels() == 1 {
		return h.pick(17, 9)
	}
	return h.pick(32, 17)
}

// reachBits is the width of the side information's first field: how many bytes before its own a frame's coded sound starts.
func (h mp3Header) reachBits() int { return h.pick(9, 8) }

// granules returns the bit of the side information at which the fields of each granule of each channel start.
func (h mp3Header) granules() []int {
	size, count := h.pick(59, 63), h.pick(2, 1)*h.channels()
	starts := make([]int, count)
	for i := range starts {
		starts[i] = 8*h.sideSize() - (count-i)*size
	}
	return starts
}

// switchBit is the place, among a granule's fields, of the flag that says that the kind of its blocks follows.
func (h mp3Header) switchBit() int { return h.pick(33, 38) }

// getBits and putBits read and write a field of n bits, the highest first.
func getBits(data []byte, at, n int) (value int) {
	for i := at; i < at+n; i++ {
		value = value<<1 | int(data[i/8]>>(7-i%8)&1)
	}
	return value
}

func putBits(data []byte, at, n, value int) {
	for i := at + n - 1; i >= at; i, value = i-1, value>>1 {
		data[i/8] = data[i/8]&^(0x80>>(i%8)) | byte(value&1)<<(7-i%8)
	}
}
