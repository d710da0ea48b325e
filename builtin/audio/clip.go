package audio

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/assetfile"

	"github.com/gopxl/beep/v2"
)

var errCutShort = errors.New("the sound is cut short; export it again")

// A clip longer than this many seconds stays compressed, and is decoded as it plays.
const streamAbove = 10

// Clip is a recorded sound. It never changes, and any number of voices may play it at once.
type Clip struct {
	rate    beep.SampleRate
	frames  int
	samples [][2]float32 // of a short clip
	long    recording    // of a long one
}

// recording is a file that has been checked. Each call makes a decoder of its own, at the start.
type recording func() (beep.StreamSeeker, beep.SampleRate, error)

// Decode reads a WAV file (whole, floating-point, A-law or µ-law samples), or an Ogg Vorbis, MP3 or FLAC file. More than two
// channels are mixed down to stereo, and the silence that an MP3's encoder says it has added is left out. The Clip may keep file,
// which must not change afterwards.
func Decode(file []byte) (clip *Clip, err error) {
	defer func() { // the decoders trust what they read
		if r := recover(); r != nil {
			clip, err = nil, fmt.Errorf("the sound is damaged (%v); export it again", r)
		}
	}()
	open, err := read(file)
	if err != nil {
		return nil, err
	}
	stream, rate, err := open()
	if err != nil {
		return nil, err
	}
	if rate < 1000 || rate > 384000 {
		return nil, fmt.Errorf("the sound has %d samples a second; export it with 1000 to 384000", rate)
	}
	clip = &Clip{rate: rate, frames: stream.Len()}
	if clip.frames <= 0 {
		return nil, errors.New("the sound is empty or cut short; export it again")
	}
	if clip.Seconds() > streamAbove {
		clip.long = open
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
	file, err := assetfile.Read(fsys, name)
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

// unsupported lists the sounds that are refused by name.
var unsupported = []assetfile.Signature{
	{Magic: "\xff\xf1", Name: "AAC"}, {Magic: "\xff\xf9", Name: "AAC"}, {Magic: "????ftyp", Name: "M4A or MP4"},
	{Magic: "FORM????AIF", Name: "AIFF"}, {Magic: "caff", Name: "CAF"}, {Magic: ".snd", Name: "AU"},
	{Magic: "RIFX", Name: "a big-endian WAV"}, {Magic: "riff.\x91", Name: "Wave64"}, {Magic: "MThd", Name: "MIDI"},
	{Magic: "\x1a\x45\xdf\xa3", Name: "WebM or Matroska"}, {Magic: "\x30\x26\xb2\x75", Name: "WMA"},
}

// read tells a file's format by its content.
func read(file []byte) (recording, error) {
	tags, file := cutID3(file)
	switch format, refused := assetfile.Identify(file, unsupported); {
	case isWAV(file):
		return func() (beep.StreamSeeker, beep.SampleRate, error) { return decodeWAV(file) }, nil
	case isOgg(file):
		pages, err := vorbisPages(file)
		if err != nil {
			return nil, err
		}
		startAtZero(pages)
		return func() (beep.StreamSeeker, beep.SampleRate, error) { return decodeVorbis(pages) }, nil
	case isFLAC(file):
		return readFLAC(file, len(tags))
	case refused:
		return nil, errFormat(format)
	case startsAsMP3(file) || holdsMP3(file):
		return readMP3(tags, file)
	case len(tags) > 0 && len(file) == 0:
		return nil, errCutShort
	}
	return nil, errors.New("the file is not a WAV, Ogg Vorbis, MP3 or FLAC sound; convert it to one of those")
}

func errFormat(format string) error {
	return fmt.Errorf("the sound is %s, which cannot be played; convert it to Ogg Vorbis or to a WAV of 16-bit PCM", format)
}
