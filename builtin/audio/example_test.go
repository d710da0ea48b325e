package audio_test

import (
	"fmt"

	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/internal/testkit/wavtest"
)

// An options menu turns the music down by its bus, and leaves the other sounds alone. A game gets its mixer as the service
// validation.Service[*audio.Mixer], and the host calls Mix.
func ExampleMixer_SetBusVolume() {
	hum, err := audio.Decode(wavtest.Mono(audio.SampleRate, 0.5, 0.5, 0.5, 0.5))
	if err != nil {
		panic(err)
	}
	mixer := audio.NewMixer(nil)
	mixer.Play(hum, audio.Playback{Volume: 1, Loop: true, Bus: "music"})

	samples := make([][2]float64, audio.SampleRate/10)
	for _, volume := range []float64{1, 0.2} {
		mixer.SetBusVolume("music", volume)
		mixer.Mix(samples)
		fmt.Printf("%.2f\n", samples[len(samples)-1])
	}
	// Output:
	// [0.50 0.50]
	// [0.10 0.10]
}
