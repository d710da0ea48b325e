package builtin_test

import (
	"fmt"
	"slices"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/internal/testkit/wavtest"
)

// Music with a fade crosses over to another clip.
func ExampleSound() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, app.Config{Scene: "main.toml", Files: fstest.MapFS{
		"calm.wav": {Data: wavtest.Mono(audio.SampleRate, slices.Repeat([]float64{0.2}, 1000)...)},
		"boss.wav": {Data: wavtest.Mono(audio.SampleRate, slices.Repeat([]float64{0.6}, 1000)...)},
		"main.toml": {Data: []byte(`
[[entity]]
path = "Music"
Sound = { clip = "calm.wav", loop = true, autoplay = true, fade = "1s" }
`)},
	}})
	mixer, _ := ect.Service[*audio.Mixer](g.World())
	listen := func(samples int) {
		heard := make([][2]float64, samples)
		mixer.Mix(heard)
		fmt.Printf("%.1f\n", heard[samples-1][0])
	}
	listen(audio.SampleRate)

	apptest.System[*builtin.SoundSystem](g, "Music").Clip, _ = prefab.LoadAsset[audio.Clip](g.World(), "boss.wav")
	g.Step(1)
	listen(audio.SampleRate / 2)
	listen(audio.SampleRate / 2)
	// Output:
	// 0.2
	// 0.4
	// 0.6
}
