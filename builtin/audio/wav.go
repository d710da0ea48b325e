package audio

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/gopxl/beep/v2"
)

// The encodings of a WAV file.
const (
	wavWhole      = 1
	wavFloat      = 3
	wavExtensible = 0xfffe // the real one follows
)

// wavStream reads samples from the file's own bytes. Beep's decoder lacks 32-bit and floating-point samples, which
// audio editors commonly export, and trusts the sizes that a file claims.
type wavStream struct {
	data            []byte
	rate            beep.SampleRate
	float           bool
	width, channels int // width is the bytes of one channel's sample
	at              int
}

func decodeWAV(file []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	var w wavStream
	for rest := file[12:]; len(rest) >= 8; {
		name, size, body := string(rest[:4]), uint64(binary.LittleEndian.Uint32(rest[4:])), rest[8:]
		if name == "data" && size == math.MaxUint32 { // A program that writes to a pipe cannot go back for the size.
			size = uint64(len(body))
		}
		if size > uint64(len(body)) {
			break
		}
		switch name {
		case "fmt ":
			if err := w.readFormat(body[:size]); err != nil {
				return nil, 0, err
			}
		case "data":
			if w.data = body[:size]; w.channels == 0 {
				return nil, 0, errors.New("the sound is damaged: it does not say what its samples are; export it again")
			}
			return &w, w.rate, nil
		}
		rest = body[min(size+size%2, uint64(len(body))):]
	}
	return nil, 0, errCutShort
}

func (w *wavStream) readFormat(chunk []byte) error {
	if len(chunk) < 16 {
		return errCutShort
	}
	le := binary.LittleEndian
	encoding, depth := le.Uint16(chunk), int(le.Uint16(chunk[14:]))
	if encoding == wavExtensible && len(chunk) >= 26 {
		encoding = le.Uint16(chunk[24:])
	}
	w.channels, w.rate = int(le.Uint16(chunk[2:])), beep.SampleRate(le.Uint32(chunk[4:]))
	w.float, w.width = encoding == wavFloat, (depth+7)/8
	if encoding == wavWhole && w.width >= 1 && w.width <= 4 || w.float && (depth == 32 || depth == 64) {
		return nil
	}
	return fmt.Errorf("the sound has %d-bit samples in WAV encoding %d, which cannot be played; export it as a WAV of 16-bit PCM", depth, encoding)
}

func (w *wavStream) Err() error    { return nil }
func (w *wavStream) Len() int      { return len(w.data) / (w.width * w.channels) }
func (w *wavStream) Position() int { return w.at }

func (w *wavStream) Seek(frame int) error {
	w.at = min(frame, w.Len())
	return nil
}

// Stream gives one channel to both ears, and of several the first two.
func (w *wavStream) Stream(out [][2]float64) (int, bool) {
	n := min(len(out), w.Len()-w.at)
	for i := range n {
		frame := w.data[(w.at+i)*w.width*w.channels:]
		out[i] = [2]float64{w.sample(frame), w.sample(frame[min(1, w.channels-1)*w.width:])}
	}
	w.at += n
	return n, n > 0
}

func (w *wavStream) sample(b []byte) (value float64) {
	switch {
	case w.float && w.width == 4:
		value = float64(math.Float32frombits(binary.LittleEndian.Uint32(b)))
	case w.float:
		value = math.Float64frombits(binary.LittleEndian.Uint64(b))
	case w.width == 1: // Only these have no sign.
		value = float64(b[0])/128 - 1
	default:
		var whole int32
		for i, part := range b[:w.width] {
			whole |= int32(part) << (8 * (4 - w.width + i))
		}
		value = float64(whole) / (1 << 31)
	}
	if !(math.Abs(value) <= math.MaxFloat32) { // It would spoil every sound that it is mixed with.
		return 0
	}
	return value
}
