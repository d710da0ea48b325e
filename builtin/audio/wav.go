package audio

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gopxl/beep/v2"
)

// The encodings of a WAV file.
const (
	wavWhole      = 1
	wavFloat      = 3
	wavALaw       = 6
	wavMuLaw      = 7
	wavExtensible = 0xfffe // the real one follows
)

// wavCodecs names the other encodings that programs commonly write.
var wavCodecs = map[uint16]string{2: "Microsoft ADPCM", 0x11: "IMA ADPCM", 0x31: "GSM", 0x50: "MP2", 0x55: "MP3"}

// wavStream reads samples from the file's own bytes. Beep's decoder lacks 32-bit and floating-point samples, which
// audio editors commonly export, and trusts the sizes that a file claims.
type wavStream struct {
	data            []byte
	rate            beep.SampleRate
	encoding        uint16
	width, channels int // width is the bytes of one channel's sample, with any padding
	padding         int // those of them that the sample does not need
	shift           int // the bits of padding that lie above the sample
	gains           [][2]float64
	at              int
}

func isWAV(file []byte) bool {
	return len(file) >= 12 && slices.Contains([]string{"RIFF", "RF64", "BW64"}, string(file[:4])) && string(file[8:12]) == "WAVE"
}

func decodeWAV(file []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	var w wavStream
	le, largeSize := binary.LittleEndian, uint64(0)
	for rest := file[12:]; len(rest) >= 8 && (w.data == nil || w.channels == 0); {
		name, size, body := string(rest[:4]), uint64(le.Uint32(rest[4:])), rest[8:]
		// A program that writes to a pipe, or is killed, cannot go back for the size. It leaves a huge one, or zero in the header too.
		unknown := size >= 0x7fff0000 && size > uint64(len(body)) || size == 0 && int64(le.Uint32(file[4:])) <= int64(len(file)-len(body))
		if name == "data" && unknown {
			size = cmp.Or(largeSize, uint64(len(body)))
		}
		if size > uint64(len(body)) {
			break
		}
		switch {
		case name == "fmt ":
			if err := w.readFormat(body[:size]); err != nil {
				return nil, 0, err
			}
		case name == "ds64" && size >= 16: // RF64 has the size of the data here.
			largeSize = le.Uint64(body[8:])
		case name == "data":
			w.data = body[:size]
		}
		rest = body[min(size+size%2, uint64(len(body))):]
	}
	switch {
	case w.data == nil:
		return nil, 0, errCutShort
	case w.channels == 0:
		return nil, 0, errors.New("the sound is damaged: it does not say what its samples are; export it again")
	case w.padding > 0 && w.isPaddedAbove():
		w.shift = 8 * w.padding
	}
	return &w, w.rate, nil
}

func (w *wavStream) readFormat(chunk []byte) error {
	if len(chunk) < 16 {
		return errCutShort
	}
	le := binary.LittleEndian
	w.encoding, w.channels, w.rate = le.Uint16(chunk), int(le.Uint16(chunk[2:])), beep.SampleRate(le.Uint32(chunk[4:]))
	block, depth, mask := int(le.Uint16(chunk[12:])), int(le.Uint16(chunk[14:])), uint32(0)
	if w.encoding == wavExtensible && len(chunk) >= 26 {
		mask, w.encoding = le.Uint32(chunk[20:]), le.Uint16(chunk[24:])
	}
	layout, err := wavLayout(w.channels, mask)
	if err != nil {
		return err
	}
	w.gains, w.width = downmix(layout), (depth+7)/8
	if padded := block / w.channels; w.encoding == wavWhole && w.width > 1 && padded > w.width && padded <= 4 {
		w.width, w.padding = padded, padded-w.width
	}
	switch {
	case w.encoding == wavWhole && w.width >= 1 && w.width <= 4, w.encoding == wavFloat && (depth == 32 || depth == 64):
	case (w.encoding == wavALaw || w.encoding == wavMuLaw) && depth == 8:
	case wavCodecs[w.encoding] != "":
		return errFormat("a WAV of " + wavCodecs[w.encoding])
	default:
		return fmt.Errorf("the sound has %d-bit samples in WAV encoding %d, which cannot be played; export it as a WAV of 16-bit PCM", depth, w.encoding)
	}
	return nil
}

// isPaddedAbove reports whether samples fill the low bytes of their places, as ALSA's recorder writes them. The format has them
// in the high bytes, and zeros below.
func (w *wavStream) isPaddedAbove() bool {
	lowIsUsed := false
	for rest := w.data; len(rest) >= w.width; rest = rest[w.width:] {
		if top := rest[w.width-1]; top != 0 && top != 0xff {
			return false
		}
		lowIsUsed = lowIsUsed || rest[0] != 0
	}
	return lowIsUsed
}

func (w *wavStream) Err() error    { return nil }
func (w *wavStream) Len() int      { return len(w.data) / (w.width * w.channels) }
func (w *wavStream) Position() int { return w.at }

func (w *wavStream) Seek(frame int) error {
	w.at = min(frame, w.Len())
	return nil
}

func (w *wavStream) Stream(out [][2]float64) (int, bool) {
	n := min(len(out), w.Len()-w.at)
	clear(out[:n])
	for i := range n {
		frame := w.data[(w.at+i)*w.width*w.channels:]
		for c, gain := range w.gains {
			sample := w.sample(frame[c*w.width:])
			out[i][0] += sample * gain[0]
			out[i][1] += sample * gain[1]
		}
	}
	w.at += n
	return n, n > 0
}

func (w *wavStream) sample(b []byte) (value float64) {
	switch {
	case w.encoding == wavALaw:
		return fromALaw(b[0])
	case w.encoding == wavMuLaw:
		return fromMuLaw(b[0])
	case w.encoding == wavFloat && w.width == 4:
		value = float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	case w.encoding == wavFloat:
		value = math.Float64frombits(binary.LittleEndian.Uint64(b))
	case w.width == 1: // Only these have no sign.
		value = float64(b[0])/128 - 1
	default:
		var whole int32
		for i, part := range b[:w.width] {
			whole |= int32(part) << (8 * (4 - w.width + i))
		}
		value = float64(whole<<w.shift) / (1 << 31)
	}
	if !(math.Abs(value) <= math.MaxFloat32) { // It would spoil every sound that it is mixed with.
		return 0
	}
	return value
}

// fromALaw and fromMuLaw expand the bytes of ITU-T G.711: a sign, three bits of exponent and four of mantissa.
func fromALaw(b byte) float64 {
	b ^= 0x55
	size, exponent := int(b&0xf)<<4+8, b>>4&7
	if exponent > 0 {
		size = (size + 0x100) << (exponent - 1)
	}
	return float64(size*(int(b>>7)*2-1)) / (1 << 15)
}

func fromMuLaw(b byte) float64 {
	const bias = 0x84
	b = ^b
	size := (int(b&0xf)<<3+bias)<<(b>>4&7) - bias
	return float64(size*(1-int(b>>7)*2)) / (1 << 15)
}
