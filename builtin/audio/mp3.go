//go:build !trellis_nomp3

package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gopxl/beep/v2"
)

const (
	// decoderDelay is the samples by which every decoder of layer III lags. Encoders state their own delay without it.
	decoderDelay = 529
	// mp3Search is the bytes at a file's start in which its first frame is looked for.
	mp3Search = 4096
)

// mp3File is an MP3 taken apart into frames. Its length is counted from their headers, with no decoding.
type mp3File struct {
	frames       []mp3Frame
	sides, coded []byte // the side information and the coded sound of every frame, end to end
	skip, length int    // the samples that come before the sound, and those of the sound
}

// mp3Frame places a frame in its mp3File. Its coded sound may have started in the frames before it.
type mp3Frame struct {
	header      mp3Header
	side, coded int
	size        int16 // of the coded sound
	reach       int16 // the bytes of it that the file has in the frames before
	early       int16 // the bytes of it that mp3Feed puts in the frame before
	extended    bool  // mp3Feed adds zeros to its short blocks
	lost        bool  // the file was cut from a longer one, within this frame's coded sound
}

// holdsMP3 reports whether frames of MPEG audio start near the start of a file, as in one that was cut from a longer one.
func holdsMP3(file []byte) bool {
	h, ok := mp3HeaderOf(file)
	return ok && h.layer() == 2 || findMP3(file, mp3Search) >= 0
}

// findMP3 returns the first offset below a limit at which three frames follow each other, or -1.
func findMP3(data []byte, limit int) int {
	for start := range min(len(data), limit) {
		run := 0
		for at := start; run < 3 && at < len(data); run++ {
			h, ok := mp3HeaderOf(data[at:])
			if !ok || h.layer() != 3 || h.isFreeFormat() {
				break
			}
			at += h.size()
		}
		if run == 3 {
			return start
		}
	}
	return -1
}

// readMP3 reads what follows a file's ID3v2 tags.
func readMP3(tags, file []byte) (recording, error) {
	file = withoutTrailers(file)
	start := len(file) - len(bytes.TrimLeft(file, "\x00"))
	if !startsAsMP3(file) {
		start = max(findMP3(file, mp3Search), 0)
	}
	first, ok := mp3HeaderOf(file[start:])
	if !ok {
		return nil, errDamagedAt(len(tags) + start)
	}
	if err := checkMP3(first); err != nil {
		return nil, err
	}
	if start+first.size() > len(file) {
		return nil, errCutShort
	}
	info, isInfo := readMP3Info(first, file[start:][:first.size()])
	if isInfo {
		start += first.size()
	}
	m := &mp3File{coded: make([]byte, 0, len(file))}
	rest, err := m.addFrames(file[start:], len(tags)+start)
	if err != nil {
		return nil, err
	}
	// Some encoders other than LAME count the frame that holds the count. With no count, a part of a frame at the end is common, and is left out.
	if _, partial := mp3HeaderOf(rest); len(m.frames) == 0 || len(m.frames) < info.frames-1 || len(m.frames) < info.frames && (partial || info.byLAME) {
		return nil, errCutShort
	}
	m.trim(info, tags)
	m.planFeed()
	return m.open, nil
}

// checkMP3 refuses the frames that the decoder would fail on, or turn into noise.
func checkMP3(h mp3Header) error {
	switch {
	case h.layer() != 3:
		return errFormat(fmt.Sprintf("MP%d", h.layer()))
	case h.isFreeFormat():
		return errors.New("the sound is an MP3 in free format, which cannot be played; export it at a standard bit rate, such as 192 kbit/s")
	case h.rate() == 8000:
		return errors.New("the sound is an MP3 of 8000 samples a second, which cannot be played; export it with 11025 or more, or as Ogg Vorbis")
	case h.version() == mpeg25 && h.size() > h.forDecoder().size():
		return errors.New("the sound is an MP3 with too high a bit rate for its sample rate; export it at 64 kbit/s, or with 16000 samples a second or more")
	case h.version() != mpeg1 && h.hasIntensity():
		return errors.New("the sound is an MP3 in intensity stereo at a low sample rate, which cannot be played; export it again with LAME, or as Ogg Vorbis")
	}
	return nil
}

// addFrames adds the frames of data, which lies at an offset of its file, and returns what follows the last.
func (m *mp3File) addFrames(data []byte, offset int) (rest []byte, err error) {
	for rest = data; ; {
		_, rest = cutID3(rest) // Files that were joined end to end have tags between them.
		if len(rest) >= id3v1Size && bytes.HasPrefix(rest, []byte("TAG")) {
			rest = rest[id3v1Size:]
			continue
		}
		at := offset + len(data) - len(rest)
		h, ok := mp3HeaderOf(rest)
		if !ok || h.layer() != 3 || h.isFreeFormat() {
			if findMP3(rest, len(rest)) >= 0 {
				return nil, errDamagedAt(at)
			}
			return rest, nil
		}
		if h.size() > len(rest) {
			return rest, nil
		}
		if len(m.frames) > 0 && h.rate() != m.frames[0].header.rate() {
			return nil, fmt.Errorf("the sound changes its sample rate at byte %d; export it again", at)
		}
		if err := checkMP3(h); err != nil {
			return nil, err
		}
		if !m.addFrame(h, rest[:h.size()]) {
			return nil, errDamagedAt(at)
		}
		rest = rest[h.size():]
	}
}

// addFrame reports whether the frame's side information is possible.
func (m *mp3File) addFrame(h mp3Header, frame []byte) bool {
	const maxPairs, bands = 288, 20
	f := mp3Frame{header: h, side: len(m.sides)}
	m.sides = append(m.sides, frame[h.sideStart():][:h.sideSize()]...)
	side, bits := m.sides[f.side:], 0
	for _, at := range h.granules() {
		bits += getBits(side, at, 12)
		if getBits(side, at+12, 9) > maxPairs {
			return false
		}
		// Regions may reach past the last band, where they end. The decoder fails on that.
		if switched := at + h.switchBit(); getBits(side, switched, 1) == 0 {
			first, second := switched+16, switched+20
			putBits(side, second, 3, min(getBits(side, second, 3), bands-getBits(side, first, 4)))
		}
	}
	f.reach, f.size = int16(getBits(side, 0, h.reachBits())), int16((bits+7)/8)
	f.coded = len(m.coded) - int(f.reach)
	m.coded = append(m.coded, frame[h.sideStart()+h.sideSize():]...)
	if f.coded < 0 {
		f.coded, f.size, f.lost = 0, 0, true
	}
	m.frames = append(m.frames, f)
	return f.coded+int(f.size) <= len(m.coded)
}

// mp3Info is what an encoder has written in a first frame that holds no sound.
type mp3Info struct {
	frames          int // 0 if it does not say
	delay, padding  int // the samples that it has added before and after the sound
	gapless, byLAME bool
}

// readMP3Info reads a Xing, Info or VBRI header, and LAME's addition to the first two.
func readMP3Info(h mp3Header, frame []byte) (info mp3Info, ok bool) {
	const vbriStart, vbriFrames, lameDelay = 36, 14, 21
	be := binary.BigEndian
	if len(frame) >= vbriStart+vbriFrames+4 && string(frame[vbriStart:][:4]) == "VBRI" {
		return mp3Info{frames: int(be.Uint32(frame[vbriStart+vbriFrames:]) & 0x7fffffff)}, true
	}
	rest := frame[4+h.sideSize():] // Encoders leave no room for a checksum here.
	if len(rest) < 12 || string(rest[:4]) != "Xing" && string(rest[:4]) != "Info" {
		return info, false
	}
	present, rest := rest[7], rest[8:]
	if present&1 != 0 {
		info.frames = int(be.Uint32(rest) & 0x7fffffff)
	}
	for bit, size := range [...]int{4, 4, 100, 4} { // the frames, the bytes, a table for seeking, and the quality
		rest = rest[min(size*int(present>>bit&1), len(rest)):]
	}
	if len(rest) >= lameDelay+3 && slices.Contains([]string{"LAME", "L3.9", "Lavf", "Lavc", "GOGO"}, string(rest[:4])) {
		info.delay, info.padding, info.gapless = getBits(rest, 8*lameDelay, 12), getBits(rest, 8*lameDelay+12, 12), true
		info.byLAME = string(rest[:4]) == "LAME"
	}
	return info, true
}

// trim leaves out the samples that the encoder has added, if the file says how many they are.
func (m *mp3File) trim(info mp3Info, tags []byte) {
	m.length = len(m.frames) * m.frames[0].header.samples()
	if info.gapless {
		if info.frames > 0 && len(m.frames) > info.frames { // The padding is that of the first of several files.
			info.padding = 0
		}
		m.skip, m.length = info.delay+decoderDelay, m.length-info.delay-info.padding
	} else if delay, length, ok := readITunSMPB(tags); ok && length > 0 && int64(delay)+int64(length) <= int64(m.length) {
		m.skip, m.length = int(delay)+decoderDelay, int(length)
	}
}

// readITunSMPB finds iTunes's comment, in any encoding of any version of ID3v2. Its hexadecimal numbers are zero, the delay, the
// padding and the length.
func readITunSMPB(tags []byte) (delay, length uint32, ok bool) {
	ascii := slices.DeleteFunc(slices.Clone(tags), func(b byte) bool { return b == 0 || b >= 0x80 })
	_, comment, _ := bytes.Cut(ascii, []byte("iTunSMPB"))
	var unused uint32
	_, err := fmt.Fscanf(strings.NewReader(string(comment[:min(len(comment), 64)])), "%8x %8x %8x %16x", &unused, &delay, &unused, &length)
	return delay, length, err == nil
}

func (m *mp3File) open() (beep.StreamSeeker, beep.SampleRate, error) {
	return &mp3Stream{file: m}, beep.SampleRate(m.frames[0].header.rate()), nil
}
