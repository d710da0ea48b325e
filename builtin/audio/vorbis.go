//go:build !trellis_novorbis

package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gopxl/beep/v2"
	"github.com/jfreymuth/oggvorbis"
)

// vorbisStream reads what [vorbisPages] gave.
type vorbisStream struct {
	reader  *oggvorbis.Reader
	frames  int
	gains   [][2]float64
	samples []float32
}

func decodeVorbis(file []byte) (beep.StreamSeeker, beep.SampleRate, error) {
	reader, err := oggvorbis.NewReader(bytes.NewReader(file))
	switch channels := vorbisChannels(file); {
	case channels > len(vorbisLayouts):
		return nil, 0, errChannels(channels)
	case err != nil && channels == 6: // The decoder fails on libvorbis's 5.1, although it reads 5.0 and 7.1.
		return nil, 0, errors.New("the sound is Ogg Vorbis with 5.1 channels, which cannot be played; export it as stereo, or as a WAV")
	case err != nil:
		return nil, 0, fmt.Errorf("the sound is damaged (%w); export it again", err)
	}
	return &vorbisStream{
		reader: reader, frames: int(reader.Length()),
		gains: downmix(vorbisLayouts[reader.Channels()-1]), samples: make([]float32, 512*reader.Channels()),
	}, beep.SampleRate(reader.SampleRate()), nil
}

func vorbisChannels(file []byte) int {
	format, _ := oggvorbis.GetFormat(bytes.NewReader(file)) // NewReader gives the same error.
	if format == nil {
		return 0
	}
	return format.Channels
}

// startAtZero renumbers the samples of a piece that was cut from a longer stream, and would seem to be as long as that. Each page
// has the number of its last sample, so the first one's number follows from how many the first page of sound holds.
func startAtZero(pages []byte) {
	var start int64
	for at := 0; at < len(pages); {
		page, _, _ := nextPage(pages[at:], at) // It has been checked.
		at += len(page)
		last := int64(binary.LittleEndian.Uint64(page[pageGranule:]))
		if last <= 0 { // a header, or a page on which no packet ends
			continue
		}
		if start == 0 {
			start = last - countSamples(pages[:at])
		}
		if start <= 0 {
			return
		}
		binary.LittleEndian.PutUint64(page[pageGranule:], uint64(last-start))
		binary.LittleEndian.PutUint32(page[pageChecksum:], checksum(page))
	}
}

// countSamples decodes the start of a stream. It gives more than any page has if that fails.
func countSamples(pages []byte) (count int64) {
	reader, err := oggvorbis.NewReader(bytes.NewBuffer(pages))
	if err != nil {
		return math.MaxInt64
	}
	buffer := make([]float32, 512*reader.Channels())
	for err == nil {
		var n int
		n, err = reader.Read(buffer)
		count += int64(n / reader.Channels())
	}
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return math.MaxInt64
	}
	return count
}

func (v *vorbisStream) Err() error           { return nil }
func (v *vorbisStream) Len() int             { return v.frames }
func (v *vorbisStream) Position() int        { return int(v.reader.Position()) }
func (v *vorbisStream) Seek(frame int) error { return v.reader.SetPosition(int64(frame)) }

func (v *vorbisStream) Stream(out [][2]float64) (int, bool) {
	channels := len(v.gains)
	n, _ := v.reader.Read(v.samples[:min(len(out)*channels, len(v.samples))]) // After an error it gives no more.
	n /= channels
	clear(out[:n])
	for i := range n {
		for c, gain := range v.gains {
			sample := float64(v.samples[i*channels+c])
			out[i][0] += sample * gain[0]
			out[i][1] += sample * gain[1]
		}
	}
	return n, n > 0
}
