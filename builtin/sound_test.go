package builtin_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/wavtest"
)

const soundTick = audio.SampleRate / 60 // samples

type soundGame struct {
	*apptest.Game
	t     *testing.T
	sound *builtin.SoundSystem
	mixer *audio.Mixer
}

// soundConfig has a clip of four ticks, which are at 0.1, 0.2, 0.3 and 0.4. P plays the sound, and S stops it.
func soundConfig(t *testing.T, keys string) app.Config {
	var steps []float64
	for _, level := range []float64{0.1, 0.2, 0.3, 0.4} {
		steps = append(steps, slices.Repeat([]float64{level}, soundTick)...)
	}
	ogg, err := os.ReadFile("audio/testdata/short.ogg")
	if err != nil {
		t.Fatal(err)
	}
	return app.Config{Scene: "main.toml", Files: fstest.MapFS{
		"steps.wav": {Data: wavtest.Mono(audio.SampleRate, steps...)}, "short.ogg": {Data: ogg}, "text.wav": {Data: []byte("hello")},
		"main.toml": {Data: []byte(`[[entity]]
path = "S"
Sound = {` + keys + `}
Input.bindings = { play = ["P"], stop = ["S"] }
"InputAction#play".binding = "play"
"InputAction#stop".binding = "stop"
[[connect]]
from = "S:InputAction#play.Pressed"
to = "S:Sound.Play"
[[connect]]
from = "S:InputAction#stop.Pressed"
to = "S:Sound.Stop"`)},
	}}
}

func soundStart(t *testing.T, keys string, args ...string) soundGame {
	g := apptest.Start(t, soundConfig(t, keys), args...)
	mixer, _ := ect.Service[*audio.Mixer](g.World())
	return soundGame{g, t, apptest.System[*builtin.SoundSystem](g, "S"), mixer}
}

// wantLevels runs a tick for each level, and listens to the middle of it.
func (g soundGame) wantLevels(want ...float64) {
	g.t.Helper()
	got, samples := make([]float64, len(want)), make([][2]float64, soundTick)
	for i := range want {
		g.Step(1)
		g.mixer.Mix(samples)
		got[i] = math.Round(samples[soundTick*3/4][1]*100) / 100
	}
	if !slices.Equal(got, want) {
		g.t.Errorf("up to tick %d, heard %v, want %v", g.World().Tick(), got, want)
	}
}

func TestSoundPlaysOverlapsStopsAndFinishes(t *testing.T) {
	g := soundStart(t, `clip = "steps.wav"`)
	var finished []uint64
	g.sound.Finished.Subscribe(nil, func(struct{}) { finished = append(finished, g.World().Tick()) })
	g.wantLevels(0)
	g.Tap("P")
	g.wantLevels(0.1, 0.2, 0.3, 0.4, 0)
	g.Tap("P")
	g.wantLevels(0.1)
	g.Tap("P")
	g.wantLevels(0.3, 0.5)
	g.Tap("S")
	g.wantLevels(0, 0, 0)
	if !slices.Equal(finished, []uint64{5}) || g.sound.Playing() {
		t.Errorf("finished at %v, and playing is %v", finished, g.sound.Playing())
	}
}

func TestSoundLoopsAtItsVolumes(t *testing.T) {
	g := soundStart(t, `clip = "steps.wav", autoplay = true, loop = true, volume = 2, bus = "music"`)
	g.wantLevels(0.2, 0.4)
	g.Tap("P")
	g.wantLevels(0.6, 0.8, 0.2)
	g.sound.Volume = 1
	g.wantLevels(0.2)
	g.mixer.SetVolume(0.5)
	g.wantLevels(0.15)
	g.mixer.SetBusVolume("music", 0.5)
	g.wantLevels(0.1)
}

func TestSoundWhenItsEntityStops(t *testing.T) {
	for keys, want := range map[string][]float64{"": {0.2, 0.3, 0.4, 0}, ", linger = false": {0, 0}, ", loop = true": {0, 0}} {
		g := soundStart(t, `clip = "steps.wav", autoplay = true`+keys)
		g.wantLevels(0.1)
		g.Entity("S").Destroy()
		g.wantLevels(want...)
	}
	g := soundStart(t, `clip = "steps.wav", autoplay = true, loop = true`)
	g.wantLevels(0.1)
	g.sound.SetEnabled(false)
	g.wantLevels(0)
	g.sound.SetEnabled(true)
	g.wantLevels(0.2)
}

func TestSoundResumesAfterARestore(t *testing.T) {
	file := filepath.Join(t.TempDir(), "save")
	g := soundStart(t, `clip = "steps.wav"`, "--snapshot", file)
	g.Tap("P")
	g.wantLevels(0.1, 0.2)
	g.Close()
	soundStart(t, `clip = "steps.wav"`, "--restore", file).wantLevels(0.3, 0.4, 0)
}

func TestSoundIsNotDoubledByLoadingAGame(t *testing.T) {
	for _, keys := range []string{"", ", loop = true"} {
		g := soundStart(t, `clip = "steps.wav", autoplay = true`+keys)
		g.wantLevels(0.1)
		prefab.SaveGame(g.World(), "slot", nil)
		g.wantLevels(0.2)
		if err := prefab.LoadGame(g.World(), "slot"); err != nil {
			t.Fatal(err)
		}
		g.wantLevels(0.2, 0.3)
	}
}

func TestSoundPlaysOgg(t *testing.T) {
	g := soundStart(t, `clip = "short.ogg", autoplay = true`)
	samples := make([][2]float64, audio.SampleRate/10)
	g.mixer.Mix(samples)
	if !slices.ContainsFunc(samples, func(s [2]float64) bool { return s[0] > 0.05 }) {
		t.Error("nothing was heard")
	}
}

func TestSoundFaults(t *testing.T) {
	for keys, want := range map[string]string{`clip = "gone.wav"`: "gone.wav", `clip = "text.wav"`: "WAV", `autoplay = true`: "nothing to play"} {
		if _, err := apptest.TryStart(t, soundConfig(t, keys)); err == nil || !strings.HasPrefix(err.Error(), "main.toml:3:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a fault on line 3 with %q", keys, err, want)
		}
	}
}
