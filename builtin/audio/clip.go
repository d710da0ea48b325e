package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/vorbis"
	"github.com/gopxl/beep/v2/wav"
)

// A clip longer than this many seconds stays compressed, and is decoded as it plays.
const streamAbove = 10

// Clip is a recorded sound. It never changes, and any number of voices may play it at once.
type Clip struct {
	rate    beep.SampleRate
	frames  int
	samples [][2]float32 // of a short clip
	file    []byte       // of a long one
}

// Decode reads a WAV file (8, 16 or 24-bit PCM) or an Ogg Vorbis file, of any sample rate. The
// Clip may keep file, which must not change afterwards.
func Decode(file []byte) (clip *Clip, err error) {
	defer func() { // the decoders trust what they read
		if r := recover(); r != nil {
			clip, err = nil, fmt.Errorf("the sound is damaged (%v); export it again", r)
		}
	}()
	stream, format, err := decoder(file)
	if err != nil {
		return nil, err
	}
	if format.SampleRate < 1000 || format.SampleRate > 384000 {
		return nil, fmt.Errorf("the sound has %d samples a second; export it with 1000 to 384000", format.SampleRate)
	}
	clip = &Clip{rate: format.SampleRate, frames: stream.Len()}
	if clip.frames <= 0 {
		return nil, errors.New("the sound is empty or cut short; export it again")
	}
	if clip.Seconds() > streamAbove {
		clip.file = file
		return clip, nil
	}
	buffer := make([][2]float64, clip.frames)
	if n := fill(stream, buffer); n < clip.frames {
		return nil, fmt.Errorf("the sound is damaged: it ends after %d of %d samples; export it again", n, clip.frames)
	}
	clip.samples = make([][2]float32, clip.frames)
	for i, s := range buffer {
		clip.samples[i] = [2]float32{float32(s[0]), float32(s[1])}
	}
	return clip, nil
}

// LoadAsset reads a file as Decode does, which lets a component hold a prefab.Asset[Clip]. An error leaves c as it was.
func (c *Clip) LoadAsset(fsys fs.FS, name string) error {
	file, err := fs.ReadFile(fsys, name)
	if err != nil {
		return err
	}
	clip, err := Decode(file)
	if err == nil {
		*c = *clip
	}
	return err
}

// Seconds returns how long the clip lasts at its own pitch.
func (c *Clip) Seconds() float64 { return float64(c.frames) / float64(c.rate) }

func decoder(file []byte) (stream beep.StreamSeeker, format beep.Format, err error) {
	switch {
	case bytes.HasPrefix(file, []byte("RIFF")):
		if err := checkChunks(file); err != nil {
			return nil, format, err
		}
		if stream, format, err = wav.Decode(bytes.NewReader(file)); err != nil {
			err = fmt.Errorf("%w; export it as a WAV of 16-bit PCM", err)
		}
	case bytes.HasPrefix(file, []byte("OggS")):
		if stream, format, err = vorbis.Decode(seekCloser{bytes.NewReader(file)}); err != nil {
			err = fmt.Errorf("%w; export it as Ogg Vorbis", err)
		}
	default:
		err = errors.New("the file is not a WAV or Ogg Vorbis sound; convert it to one of those")
	}
	return stream, format, err
}

// checkChunks holds a WAV's chunks to the file's size. The decoder would allocate whatever they
// claim, and wait for ever for samples that were cut off.
func checkChunks(file []byte) error {
	for at := int64(12); at+8 <= int64(len(file)); {
		size := int64(binary.LittleEndian.Uint32(file[at+4:]))
		if at+8+size > int64(len(file)) {
			break
		}
		if string(file[at:at+4]) == "data" {
			return nil
		}
		at += 8 + size + size%2
	}
	return errors.New("the sound is cut short; export it again")
}

// seekCloser keeps the Seek that io.NopCloser would hide.
type seekCloser struct{ io.ReadSeeker }

func (seekCloser) Close() error { return nil }

// fill streams until buffer is full or nothing more comes.
func fill(s beep.Streamer, buffer [][2]float64) (filled int) {
	for filled < len(buffer) {
		n, _ := s.Stream(buffer[filled:])
		if n == 0 {
			break
		}
		filled += n
	}
	return filled
}

// reader streams a clip from a frame on, round and round if it loops.
type reader struct {
	clip    *Clip
	at      int
	loop    bool
	decoder beep.StreamSeeker // of a long clip
}

func (r *reader) Err() error { return nil }

func (r *reader) Stream(out [][2]float64) (filled int, ok bool) {
	for filled < len(out) {
		if r.at >= r.clip.frames {
			if !r.loop {
				break
			}
			r.at = 0
		}
		part := out[filled:min(len(out), filled+r.clip.frames-r.at)]
		n := r.read(part)
		filled, r.at = filled+n, r.at+n
		if n < len(part) { // damaged: end here
			r.at, r.loop = r.clip.frames, false
		}
	}
	return filled, filled > 0
}

func (r *reader) read(out [][2]float64) (n int) {
	if r.clip.file == nil {
		for i, s := range r.clip.samples[r.at:][:len(out)] {
			out[i] = [2]float64{float64(s[0]), float64(s[1])}
		}
		return len(out)
	}
	defer func() { _ = recover() }() // damage in the middle of a long clip must not end the game
	if r.decoder == nil || r.at == 0 {
		var err error
		if r.decoder, _, err = decoder(r.clip.file); err != nil || r.at > 0 && r.decoder.Seek(r.at) != nil {
			return 0
		}
	}
	return fill(r.decoder, out)
}
