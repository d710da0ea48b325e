package audio_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/internal/wavtest"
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

func TestVolumesMultiplyAndTheSumIsClipped(t *testing.T) {
	m := audio.NewMixer(nil)
	m.SetVolume(0.5)
	m.SetBusVolume("music", 0.25)
	m.Play(clipOf(t, 0.5), audio.Playback{Volume: 1, Bus: "music"})
	m.Play(clipOf(t, 0, 0.5), audio.Playback{Volume: 1})
	m.Play(clipOf(t, 0, 0, 0.5, -0.5), audio.Playback{Volume: 9})
	wantMix(t, m, 0.0625, 0.25, 1, -1, 0)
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
		"the file is not a WAV or Ogg Vorbis sound; convert it to one of those": []byte("ID3\x03"),
		"the sound is cut short; export it again":                               wav[:len(wav)-1],
		"the sound is empty or cut short; export it again":                      wavtest.Mono(8000),
		"the sound has 0 samples a second; export it with 1000 to 384000":       wavtest.Mono(0, 0),
		"; export it as a WAV of 16-bit PCM":                                    float,
		"; export it as Ogg Vorbis":                                             testdata(t, "short.ogg")[:200],
	} {
		if _, err := audio.Decode(file); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(wavtest.Mono(8000, 0, 0.5, -0.5))
	f.Add(testdata(f, "short.ogg"))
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
