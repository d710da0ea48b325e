package audio_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/internal/testkit/wavtest"
)

func decode(t *testing.T, file []byte) *audio.Clip {
	t.Helper()
	clip, err := audio.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return clip
}

func clipOf(t *testing.T, samples ...float64) *audio.Clip {
	return decode(t, wavtest.Mono(audio.SampleRate, samples...))
}

func testdata(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func mix(m *audio.Mixer, n int) (left, right []float64) {
	out := make([][2]float64, n)
	m.Mix(out)
	for _, s := range out {
		left, right = append(left, s[0]), append(right, s[1])
	}
	return left, right
}

func wantMix(t *testing.T, m *audio.Mixer, want ...float64) {
	t.Helper()
	if left, right := mix(m, len(want)); !slices.Equal(left, want) || !slices.Equal(right, want) {
		t.Errorf("mixed %v and %v, want %v", left, right, want)
	}
}

func TestVoicesAddUpLoopAndEnd(t *testing.T) {
	m := audio.NewMixer(nil)
	m.Play(clipOf(t, 0.5, -0.5, 0.25), audio.Playback{Volume: 0.5})
	m.Play(clipOf(t, 0.125, 0), audio.Playback{Volume: 1, Loop: true})
	wantMix(t, m, 0.375, -0.25)
	wantMix(t, m, 0.25, 0, 0.125, 0, 0.125)
}

func TestVolumesMultiplyAndTheSumStaysInRange(t *testing.T) {
	m := audio.NewMixer(nil)
	m.SetVolume(0.5)
	m.SetBusVolume("music", 0.25)
	m.Play(clipOf(t, 0.5), audio.Playback{Volume: 1, Bus: "music"})
	m.Play(clipOf(t, 0, 0.5), audio.Playback{Volume: 1})
	wantMix(t, m, 0.0625, 0.25)
	m.Play(clipOf(t, 0.5, -0.5), audio.Playback{Volume: 8})
	wantMix(t, m, 1, -1, 0)
	m.Play(clipOf(t, 0.5, -0.5), audio.Playback{Volume: 8, Loop: true})
	wantMix(t, m, 1, -1)
	if m.Volume() != 0.5 || m.BusVolume("music") != 0.25 || m.BusVolume("other") != 1 {
		t.Errorf("volumes %v, %v, %v", m.Volume(), m.BusVolume("music"), m.BusVolume("other"))
	}
}

func TestStopFadesWithoutAClick(t *testing.T) {
	m := audio.NewMixer(nil)
	v := m.Play(clipOf(t, 0.5), audio.Playback{Volume: 1, Loop: true})
	wantMix(t, m, 0.5)
	v.Stop()
	left, _ := mix(m, audio.SampleRate/200+2)
	last := 0.5
	for i, s := range left {
		if s > last || last-s > 0.01 {
			t.Fatalf("sample %d jumps from %v to %v", i, last, s)
		}
		last = s
	}
	wantMix(t, m, 0, 0)
}

func TestACrowdOfEffectsLeavesTheMusicPlaying(t *testing.T) {
	wakes := 0
	m := audio.NewMixer(func() { wakes++ })
	m.Play(clipOf(t, 0.25), audio.Playback{Volume: 1, Loop: true})
	effect := clipOf(t, 1.0/1024)
	for range 1000 {
		m.Play(effect, audio.Playback{Volume: 1})
	}
	wantMix(t, m, 0.25+63.0/1024, 0.25)
	if wakes != 1 {
		t.Errorf("woke the device %d times", wakes)
	}
}

// wantSine compares with a sine wave of amplitude 0.5, within what Vorbis and resampling lose.
func wantSine(t *testing.T, samples []float64, hertz, from float64) {
	t.Helper()
	var sum float64
	for i, s := range samples {
		d := s - 0.5*math.Sin(2*math.Pi*hertz*(from+float64(i)/audio.SampleRate))
		sum += d * d
	}
	if rms := math.Sqrt(sum / float64(len(samples))); rms > 0.04 {
		t.Errorf("differs from %v Hz by %.3f", hertz, rms)
	}
}

func TestOggIsResampledAndPitched(t *testing.T) {
	clip := decode(t, testdata(t, "short.ogg"))
	if clip.Seconds() != 0.5 {
		t.Errorf("lasts %v s", clip.Seconds())
	}
	for _, pitch := range []float64{1, 1.5} {
		m := audio.NewMixer(nil)
		m.Play(clip, audio.Playback{Volume: 1, Pitch: pitch})
		left, right := mix(m, int(audio.SampleRate/2/pitch))
		wantSine(t, left, 440*pitch, 0)
		wantSine(t, right, 880*pitch, 0)
		mix(m, 10)
		wantMix(t, m, 0, 0)
	}
}

func TestALongClipStartsInItsMiddleAndLoops(t *testing.T) {
	m := audio.NewMixer(nil)
	m.Play(decode(t, testdata(t, "long.ogg")), audio.Playback{Volume: 1, Loop: true, From: 10.501})
	left, _ := mix(m, audio.SampleRate)
	wantSine(t, left, 200, 10.501)
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	wav := wavtest.Mono(8000, 0, 0, 0, 0)
	float := slices.Clone(wav)
	float[20] = 3
	for want, file := range map[string][]byte{
		"the file is not a WAV, Ogg Vorbis, MP3 or FLAC sound; convert it to one of those": []byte("ID3\x03"),
		"the sound is cut short; export it again":                                          wav[:len(wav)-1],
		"the sound is empty or cut short; export it again":                                 wavtest.Mono(8000),
		"the sound has 0 samples a second; export it with 1000 to 384000":                  wavtest.Mono(0, 0),
		"; export it as a WAV of 16-bit PCM":                                               float,
	} {
		if _, err := audio.Decode(file); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestDamageAnywhereInALongOggIsFound(t *testing.T) {
	whole := testdata(t, "long.ogg")
	for at := 4; at < len(whole); at += 7 {
		if bytes.HasPrefix(whole[at:], []byte("OggS")) {
			continue
		}
		if _, err := audio.Decode(whole[:at]); err == nil || err.Error() != "the sound is cut short; export it again" {
			t.Fatalf("cut at byte %d: %v", at, err)
		}
		changed := slices.Clone(whole)
		changed[at] ^= 1
		if _, err := audio.Decode(changed); err == nil {
			t.Fatalf("a change to byte %d was not found", at)
		}
	}
	decode(t, append(whole, "TAG of a music player"...))
}

func TestEachKindOfWAV(t *testing.T) {
	le := binary.LittleEndian
	for name, c := range map[string]struct {
		encoding, channels, depth uint16
		data                      string // one frame
		want                      [2]float64
	}{
		"8 bits":       {1, 2, 8, "\xc0\x60", [2]float64{0.5, -0.25}},
		"16 bits":      {1, 2, 16, "\x00\x40\x00\xe0", [2]float64{0.5, -0.25}},
		"24 bits":      {1, 1, 24, "\x01\x00\xc0", [2]float64{-0.5 + 0x1p-23, -0.5 + 0x1p-23}},
		"32 bits":      {1, 2, 32, "\x00\x00\x00\x40\x00\x00\x00\xe0", [2]float64{0.5, -0.25}},
		"floats":       {3, 2, 32, "\x00\x00\x00\x3f\x00\x00\x80\xbe", [2]float64{0.5, -0.25}},
		"doubles":      {3, 1, 64, "\x00\x00\x00\x00\x00\x00\xe0\x3f", [2]float64{0.5, 0.5}},
		"not a number": {3, 1, 32, "\xff\xff\xff\xff", [2]float64{}},
		"A-law":        {6, 2, 8, "\xd5\x2a", [2]float64{8.0 / 32768, -32256.0 / 32768}},
		"µ-law":        {7, 2, 8, "\x80\x7e", [2]float64{32124.0 / 32768, -8.0 / 32768}},
	} {
		plain := le.AppendUint32(le.AppendUint16(le.AppendUint16(nil, c.encoding), c.channels), audio.SampleRate)
		plain = le.AppendUint16(append(plain, make([]byte, 6)...), c.depth)
		extensible := slices.Concat([]byte{0xfe, 0xff}, plain[2:], make([]byte, 8), plain[:2], make([]byte, 14))
		for _, format := range [][]byte{plain, extensible} {
			for _, size := range []uint32{uint32(len(c.data)), math.MaxUint32} {
				file := le.AppendUint32([]byte("RIFF????WAVEJUNK\x01\x00\x00\x00x\x00fmt "), uint32(len(format)))
				file = append(le.AppendUint32(append(append(file, format...), "data"...), size), c.data...)
				m, got := audio.NewMixer(nil), make([][2]float64, 2)
				m.Play(decode(t, file), audio.Playback{Volume: 1})
				m.Mix(got)
				if got[0] != c.want || got[1] != [2]float64{} {
					t.Errorf("%s: mixed %v, want %v and silence", name, got, c.want)
				}
			}
		}
	}
}

func TestALongWAVStartsInItsMiddleAndLoops(t *testing.T) {
	samples := make([]float64, 11*audio.SampleRate)
	samples[0], samples[len(samples)-1] = 0.25, 0.5
	m := audio.NewMixer(nil)
	m.Play(clipOf(t, samples...), audio.Playback{Volume: 1, Loop: true, From: 11 - 2.0/audio.SampleRate})
	wantMix(t, m, 0, 0.5, 0.25, 0)
}

func FuzzDecode(f *testing.F) {
	f.Add(wavtest.Mono(8000, 0, 0.5, -0.5))
	for _, name := range []string{"short.ogg", "stereo.mp3", "low.mp3", "8.flac", "32.flac"} {
		f.Add(testdata(f, name))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		clip, err := audio.Decode(file)
		if err != nil {
			return
		}
		m := audio.NewMixer(nil)
		m.Play(clip, audio.Playback{Volume: 1, Loop: true})
		left, _ := mix(m, 2000)
		if slices.ContainsFunc(left, func(s float64) bool { return !(math.Abs(s) <= 1) }) {
			t.Error("a sample is out of range")
		}
	})
}
