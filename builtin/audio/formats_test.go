package audio_test

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/internal/testkit/wavtest"
)

// wavOf returns a PCM file at the mixer's rate. With a mask of speakers it is extensible.
func wavOf(channels, block, depth uint16, mask uint32, data string) []byte {
	le := binary.LittleEndian
	format, _ := binary.Append(nil, le, []uint16{1, channels, audio.SampleRate, 0, 0, 0, block, depth})
	if mask != 0 {
		format = slices.Concat([]byte{0xfe, 0xff}, format[2:], le.AppendUint32(make([]byte, 4), mask), []byte{1, 0}, make([]byte, 14))
	}
	file := append(le.AppendUint32([]byte("RIFF????WAVEfmt "), uint32(len(format))), format...)
	return append(le.AppendUint32(append(file, "data"...), uint32(len(data))), data...)
}

func TestWAVsAsProgramsWriteThem(t *testing.T) {
	const surround = 1 + math.Sqrt2 // the sum of one ear's gains in 5.1
	half := wavOf(1, 2, 16, 0, "\x00\x40")
	for name, c := range map[string]struct {
		file []byte
		want [2]float64
	}{
		"24 bits in the top of 32":    {wavOf(2, 8, 24, 0, "\x00\x00\x00\x40\x00\x00\x00\xe0"), [2]float64{0.5, -0.25}},
		"24 bits in the bottom of 32": {wavOf(2, 8, 24, 0, "\x01\x00\x40\x00\x00\x00\xe0\xff"), [2]float64{0.5, -0.25}},
		"5.1, centre":                 {wavOf(6, 6, 8, 0, "\x80\x80\xc0\x80\x80\x80"), [2]float64{0.5 / math.Sqrt2 / surround, 0.5 / math.Sqrt2 / surround}},
		"5.1, back right":             {wavOf(6, 6, 8, 0, "\x80\x80\x80\x80\x80\xc0"), [2]float64{0, 0.5 / math.Sqrt2 / surround}},
		"5.1, all":                    {wavOf(6, 6, 8, 0, "\xc0\xc0\xc0\xc0\xc0\xc0"), [2]float64{0.5, 0.5}},
		"2.1, by its mask":            {wavOf(3, 3, 8, 0b1011, "\xc0\x60\xff"), [2]float64{0.5, -0.25}},
		"from a pipe":                 {slices.Concat(half[:40], []byte("\x00\xf0\xff\x7f"), half[44:]), [2]float64{0.5, 0.5}},
		"never finished":              {slices.Concat(half[:4], make([]byte, 4), half[8:40], make([]byte, 4), half[44:]), [2]float64{0.5, 0.5}},
		"data first":                  {slices.Concat(half[:12], half[36:], half[12:36]), [2]float64{0.5, 0.5}},
		"tagged":                      {slices.Concat([]byte("ID3\x04\x00\x00\x00\x00\x00\x02??"), half), [2]float64{0.5, 0.5}},
		"RF64": {slices.Concat([]byte("RF64????WAVEds64\x10\x00\x00\x00????????\x02\x00\x00\x00\x00\x00\x00\x00"),
			half[12:40], []byte("\xff\xff\xff\xff\x00\x40LIST")), [2]float64{0.5, 0.5}},
	} {
		m, got := audio.NewMixer(nil), make([][2]float64, 2)
		m.Play(decode(t, c.file), audio.Playback{Volume: 1})
		m.Mix(got)
		if math.Hypot(got[0][0]-c.want[0], got[0][1]-c.want[1]) > 1e-6 || got[1] != [2]float64{} {
			t.Errorf("%s: mixed %v, want %v and silence", name, got, c.want)
		}
	}
}

// amplitude returns that of one tone within some of the mixer's samples.
func amplitude(samples []float64, hertz float64) float64 {
	var along, across float64
	for i, s := range samples {
		angle := 2 * math.Pi * hertz * float64(i) / audio.SampleRate
		along, across = along+s*math.Sin(angle), across+s*math.Cos(angle)
	}
	return math.Hypot(along, across) * 2 / float64(len(samples))
}

// Each file has half a second of a tone of 440 Hz at 0.5: the first in its centre channel alone, and the last from its fifth second on.
func TestOggsAsProgramsWriteThem(t *testing.T) {
	for name, want := range map[string]float64{"centre.ogg": 0.5 / (1 + math.Sqrt2), "cover.ogg": 0.5, "late.ogg": 0.5} {
		clip, m := decode(t, testdata(t, name)), audio.NewMixer(nil)
		m.Play(clip, audio.Playback{Volume: 1})
		left, right := mix(m, audio.SampleRate/4)
		if l, r := amplitude(left, 440), amplitude(right, 440); math.Abs(l-want) > 0.03 || math.Abs(r-want) > 0.03 || math.Abs(clip.Seconds()-0.5) > 0.05 {
			t.Errorf("%s lasts %v s, at %.3f and %.3f; want %.3f", name, clip.Seconds(), l, r, want)
		}
	}
}

func TestASoundIsRefusedWithItsTrueCause(t *testing.T) {
	adpcm := wavtest.Mono(8000, 0)
	adpcm[20] = 0x11
	for want, file := range map[string][]byte{
		"is Ogg Opus,":          testdata(t, "opus.ogg"),
		"is Ogg FLAC,":          testdata(t, "flac.ogg"),
		"joined end to end":     slices.Concat(testdata(t, "short.ogg"), testdata(t, "late.ogg")),
		"is AAC,":               []byte("ID3\x04\x00\x00\x00\x00\x00\x00\xff\xf1\x50"),
		"is a WAV of IMA ADPCM": adpcm,
		"has 9 channels":        wavOf(9, 9, 8, 0, "123456789"),
	} {
		if _, err := audio.Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestResamplingKeepsAToneAndAddsNoOther(t *testing.T) {
	for _, c := range []struct{ rate, hertz, pitch, listen, want float64 }{
		{48000, 15000, 1, 15000, 0.5}, {8000, 2000, 1, 2000, 0.5}, {96000, 500, 20, 10000, 0.5}, {44100, 8000, 0.05, 400, 0.5},
		{96000, 30000, 1, 14100, 0}, // too high for the mixer, and folded back
		{44100, 15000, 2, 14100, 0}, // likewise, by its pitch
		{8000, 3000, 1, 5000, 0},    // the mirror image of a slow file's tone
	} {
		samples := make([]float64, int(c.rate)/10)
		for i := range samples {
			samples[i] = 0.5 * math.Sin(2*math.Pi*c.hertz*float64(i)/c.rate)
		}
		m := audio.NewMixer(nil)
		m.Play(decode(t, wavtest.Mono(uint32(c.rate), samples...)), audio.Playback{Volume: 1, Pitch: c.pitch, Loop: true})
		mix(m, 1000)
		left, _ := mix(m, audio.SampleRate/10)
		if got := amplitude(left, c.listen); math.Abs(got-c.want) > 0.002 {
			t.Errorf("%+v: got %.4f", c, got)
		}
	}
}

func BenchmarkMixATick(b *testing.B) {
	for name, rate := range map[string]uint32{"as recorded": audio.SampleRate, "resampled": 48000} {
		b.Run(name, func(b *testing.B) {
			clip, _ := audio.Decode(wavtest.Mono(rate, make([]float64, rate)...))
			m, out := audio.NewMixer(nil), make([][2]float64, audio.SampleRate/60)
			for range 64 {
				m.Play(clip, audio.Playback{Volume: 1, Loop: true})
			}
			for b.Loop() {
				m.Mix(out)
			}
		})
	}
}
