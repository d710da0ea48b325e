//go:build !trellis_nomp3

package audio

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// The decoder never sees the file. It lacks MPEG-2.5, is a byte off in the size of some padded frames of MPEG-2, and cannot seek
// to a frame whose coded sound starts in earlier ones. So an mp3Feed gives it the same coded sound in new frames that it does read:
// all of the largest size, and each with no more of its sound in the frame before than it has no room for.

// warmUp is the frames that are decoded before the one that a seek goes to. The first may be lost, and the filters remember two more.
const warmUp = 3

// forDecoder returns a header with the highest bit rate and no checksum or emphasis. The rates of MPEG-2.5, but for 8000, have
// the same bands as MPEG-2's 16000, and decoding depends on the rate through nothing else.
func (h mp3Header) forDecoder() mp3Header {
	const version, noChecksum, bitRate, rate, padded, emphasis = 19, 1 << 16, 12, 10, 1 << 9, 3
	if h.version() == mpeg25 {
		h = h&^(3<<rate) | mpeg2<<version | 2<<rate
	}
	h = h&^(15<<bitRate|padded|emphasis) | 14<<bitRate | noChecksum
	if h.version() == mpeg1 {
		h |= padded
	}
	return h
}

// planFeed works out, from the last frame back, how much of each frame's coded sound goes in the one before.
func (m *mp3File) planFeed() {
	next := 0
	for i := len(m.frames) - 1; i >= 0; i-- {
		f := &m.frames[i]
		h := f.header.forDecoder()
		room := h.size() - h.sideStart() - h.sideSize()
		// With no more in the frame before than the file has there, the frames before are sure to have room.
		extra := 0
		for _, at := range f.header.granules() {
			extra += m.zeroBits(f, at)
		}
		size := int(f.size) + (extra+7)/8
		f.extended = extra > 0 && size+next-room <= int(f.reach)
		if !f.extended {
			size = int(f.size)
		}
		next = min(max(size+next-room, 0), 1<<h.reachBits()-1, size)
		f.early = int16(next)
	}
}

// zeroBits returns how many bits to add to the granule at a bit of a frame's side information. Of short blocks in mid/side stereo,
// the decoder turns into left and right only as many lines as were coded, although it has by then spread them over their whole
// band. Zeros to the end of the band mend that. Four zeros are coded as a single 1 in one table, and as four in the other.
func (m *mp3File) zeroBits(f *mp3Frame, at int) int {
	const shortBlocks, widestBand, maxBits = 0b110, 200, 1<<12 - 1
	h, side := f.header, m.sides[f.side:]
	bits := getBits(side, at, 12)
	if !h.hasMidSide() || f.lost || bits == 0 || getBits(side, at+h.switchBit(), 3) != shortBlocks {
		return 0
	}
	table := getBits(side, at+h.pick(58, 62), 1)
	zeros := widestBand / 4 * (1 + 3*table)
	if bits+zeros > maxBits {
		return 0
	}
	return zeros
}

// content returns a frame's side information and coded sound as the decoder is to get them. Neither may be changed.
func (m *mp3File) content(f *mp3Frame) (side, coded []byte) {
	side, coded = m.sides[f.side:][:f.header.sideSize()], m.coded[f.coded:][:f.size]
	if !f.extended {
		return side, coded
	}
	side = bytes.Clone(side)
	var longer []byte
	from, to := 0, 0
	for _, at := range f.header.granules() {
		bits, zeros := getBits(side, at, 12), m.zeroBits(f, at)
		putBits(side, at, 12, bits+zeros)
		for 8*len(longer) < to+bits+zeros {
			longer = append(longer, 0xff)
		}
		for i := range bits {
			putBits(longer, to+i, 1, getBits(coded, from+i, 1))
		}
		from, to = from+bits, to+bits+zeros
	}
	return side, append(longer, 0) // planFeed may have rounded up by a byte more.
}

// mp3Feed gives frames from one on, and then silent ones for ever, which bring out what the decoder still holds.
type mp3Feed struct {
	file        *mp3File
	first, next int
	frame, rest []byte
}

func (f *mp3Feed) Read(out []byte) (int, error) {
	if len(f.rest) == 0 {
		f.makeFrame()
		f.rest, f.next = f.frame, f.next+1
	}
	n := copy(out, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}

func (f *mp3Feed) makeFrame() {
	m := f.file
	own := &m.frames[min(f.next, len(m.frames)-1)]
	h := own.header.forDecoder()
	f.frame = append(binary.BigEndian.AppendUint32(f.frame[:0], uint32(h)), make([]byte, h.size()-h.sideStart())...)
	if f.next < len(m.frames) && !own.lost && (f.next > f.first || own.early == 0) {
		side, coded := m.content(own)
		body := f.frame[h.sideStart():]
		copy(body, side)
		putBits(body, 0, h.reachBits(), int(own.early))
		copy(body[len(side):], coded[own.early:])
	}
	if f.next+1 < len(m.frames) {
		next := &m.frames[f.next+1]
		_, coded := m.content(next)
		copy(f.frame[len(f.frame)-int(next.early):], coded)
	}
}

// mp3Stream decodes an mp3File.
type mp3Stream struct {
	file    *mp3File
	decoder *mp3.Decoder // nil until the first samples are wanted
	at      int
	err     error
	pcm     [512 * pcmSize]byte
}

// pcmSize is the bytes of one of the decoder's samples, which are in stereo even for mono.
const pcmSize = 4

func (s *mp3Stream) Err() error    { return s.err }
func (s *mp3Stream) Len() int      { return s.file.length }
func (s *mp3Stream) Position() int { return s.at }

func (s *mp3Stream) Seek(frame int) error {
	wanted, each := frame+s.file.skip, s.file.frames[0].header.samples()
	first := max(wanted/each-warmUp, 0)
	s.at = frame
	s.decoder, s.err = mp3.NewDecoder(&mp3Feed{file: s.file, first: first, next: first})
	if s.err == nil {
		_, s.err = io.CopyN(io.Discard, s.decoder, int64(wanted-first*each)*pcmSize)
	}
	return s.err
}

func (s *mp3Stream) Stream(out [][2]float64) (int, bool) {
	if s.err != nil || s.decoder == nil && s.Seek(0) != nil {
		return 0, false
	}
	var n int
	n, s.err = io.ReadFull(s.decoder, s.pcm[:min(min(len(out), s.Len()-s.at)*pcmSize, len(s.pcm))])
	n /= pcmSize
	for i := range n {
		for side := range 2 {
			out[i][side] = float64(int16(binary.LittleEndian.Uint16(s.pcm[i*pcmSize+2*side:]))) / (1 << 15)
		}
	}
	s.at += n
	return n, n > 0
}
