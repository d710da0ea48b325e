package host_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/testkit/wavtest"
	"github.com/trellis/trellis/internal/tools/attach"
)

func TestSoundsWaitForAPause(t *testing.T) {
	config := host.Config{Scene: "main.toml", Files: fstest.MapFS{"main.toml": {Data: []byte("# empty\n")}}}
	settings, opened := host.NewSettings(config), make(chan func([][2]float64), 1)
	settings.Tools = []host.Tool{attach.Inspector(true)}
	settings.Speaker = func(mix func([][2]float64)) (func(), error) {
		opened <- mix
		return func() {}, nil
	}
	s, err := host.Start(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Dispose()
	const unit = 1.0 / 8192
	ramp := make([]float64, 4000) // each sample tells its own place
	for i := range ramp {
		ramp[i] = float64(i+1) * unit
	}
	clip, err := audio.Decode(wavtest.Mono(audio.SampleRate, ramp...))
	if err != nil {
		t.Fatal(err)
	}
	s.Mixer.Play(clip, audio.Playback{Volume: 1})
	mix := <-opened
	const fadeSamples = audio.SampleRate / 200
	for i, c := range []struct {
		key  input.Key
		last int // of 500 samples
	}{
		{input.KeyA, 500}, {input.KeyF5, 0}, {input.KeyA, 0}, {input.KeyF7, 0},
		{input.KeyF5, 500 + fadeSamples + audio.SampleRate/60 + 500},
	} {
		s.Feed.Tap(c.key)
		s.Frame(1)
		out := make([][2]float64, 500)
		mix(out)
		if int(math.Round(out[499][0]/unit)) != c.last {
			t.Errorf("key %d, %v: the sound is at sample %v, want %d", i, c.key, out[499][0]/unit, c.last)
		}
	}
}
