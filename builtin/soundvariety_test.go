package builtin_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/testkit/wavtest"
)

// startConcert has clips of a second: low.wav is always 0.25, high.wav 0.5, ramp.wav rises from 0 to 0.5, and hit.wav is a tone.
func startConcert(t *testing.T, next string, entities ...string) (g *stageGame, listen func(ticks int) [][2]float64) {
	t.Helper()
	files := fstest.MapFS{"next.toml": {Data: []byte(stageScene(next))}}
	for name, at := range map[string]func(x float64) float64{
		"low": func(float64) float64 { return 0.25 }, "high": func(float64) float64 { return 0.5 },
		"ramp": func(x float64) float64 { return x / 2 }, "hit": func(x float64) float64 { return 0.8 * math.Sin(2*math.Pi*441*x) },
	} {
		samples := make([]float64, audio.SampleRate)
		for i := range samples {
			samples[i] = at(float64(i) / audio.SampleRate)
		}
		files[name+".wav"] = &fstest.MapFile{Data: wavtest.Mono(audio.SampleRate, samples...)}
	}
	g = startLooks(t, pixel.V(100, 100), files, entities...)
	mixer, _ := ect.Service[*audio.Mixer](g.World())
	return g, func(ticks int) (heard [][2]float64) {
		for range ticks {
			g.Step(1)
			part := make([][2]float64, audio.SampleRate/60)
			mixer.Mix(part)
			heard = append(heard, part...)
		}
		return heard
	}
}

func wantHeard(t *testing.T, what string, heard [][2]float64, left, right float64) {
	t.Helper()
	if got := heard[len(heard)-1]; math.Abs(got[0]-left) > 0.005 || math.Abs(got[1]-right) > 0.005 {
		t.Errorf("%s: heard %.3f, want [%.3f %.3f]", what, got, left, right)
	}
}

func music(clip string) string {
	return `Sound = {clip = "` + clip + `.wav", loop = true, autoplay = true, fade = "200ms"}`
}

func TestMusicCrossFades(t *testing.T) {
	g, listen := startConcert(t, "Music:"+music("high"), "Level:", "Level/Music:"+music("low"))
	wantHeard(t, "half faded in", listen(6), 0.125, 0.125)
	wantHeard(t, "faded in", listen(12), 0.25, 0.25)
	g.must(prefab.NewRef("next.toml").Replace(g.Entity("Level")))
	wantHeard(t, "half way to the next level's", listen(6), 0.375, 0.375)
	wantHeard(t, "the next level's", listen(12), 0.5, 0.5)

	sound := onStage[*builtin.SoundSystem](g, "Level/Music")
	sound.Clip, _ = prefab.LoadAsset[audio.Clip](g.World(), "low.wav")
	wantHeard(t, "half way to another clip", listen(6), 0.375, 0.375)
	listen(12)
	sound.Stop()
	wantHeard(t, "half faded out", listen(6), 0.125, 0.125)
	wantHeard(t, "stopped", listen(7), 0, 0)
}

func TestMusicCarriesOnIntoTheNextLevel(t *testing.T) {
	g, listen := startConcert(t, "Other:"+music("ramp"), "Level:", "Level/Music:"+music("ramp"))
	_, undisturbed := startConcert(t, "Other:", "Music:"+music("ramp"))
	heard := listen(20)
	g.must(prefab.NewRef("next.toml").Replace(g.Entity("Level")))
	if !slices.Equal(append(heard, listen(20)...), undisturbed(40)) {
		t.Error("the change of level can be heard")
	}
}

func TestASoundInTheWorld(t *testing.T) {
	g, listen := startConcert(t, "Other:", "Cam: Transform.position = [1000, 0]; Camera.zoom = 3",
		`Brook: Transform = {}; Sound = {clip = "high.wav", loop = true, autoplay = true, range = 200}`)
	for at, want := range map[pixel.Vec][2]float64{
		pixel.V(1000, 0): {0.5, 0.5}, pixel.V(1000, 100): {0.25, 0.25}, pixel.V(1100, 0): {0.05, 0.25}, pixel.V(900, 0): {0.25, 0.05}, pixel.V(1200, 0): {},
	} {
		onStage[*builtin.TransformSystem](g, "Brook").Position = at
		wantHeard(t, fmt.Sprint("at ", at), listen(2), want[0], want[1])
	}
}

func TestASoundVariesAlikeOnEveryMachine(t *testing.T) {
	play := func() (clips []string, lengths []int) {
		g, _ := startConcert(t, "Other:", `It: Sound = {clips = ["low.wav", "high.wav", "ramp.wav"], pitch_variation = 0.2}`)
		sound := onStage[*builtin.SoundSystem](g, "It")
		for range 12 {
			sound.Play()
			start := g.World().Tick()
			g.StepUntil(100, func() bool { return !sound.Playing() })
			clips, lengths = append(clips, sound.Clip.String()), append(lengths, int(g.World().Tick()-start))
		}
		return clips, lengths
	}
	clips, lengths := play()
	if again, lengthsAgain := play(); !slices.Equal(clips, again) || !slices.Equal(lengths, lengthsAgain) {
		t.Errorf("%v %v, and then %v %v", clips, lengths, again, lengthsAgain)
	}
	if len(slices.Compact(slices.Clone(clips))) != 12 || len(slices.Compact(slices.Sorted(slices.Values(clips)))) != 3 {
		t.Errorf("it played %v", clips)
	}
	if least, most := slices.Min(lengths), slices.Max(lengths); least < 50 || most > 75 || most-least < 8 {
		t.Errorf("a clip of 60 ticks took %v", lengths)
	}
}

func TestTwoHundredHitsNeitherClipNorCutTheMusic(t *testing.T) {
	scene := []string{`Music: Sound = {clip = "low.wav", loop = true, autoplay = true}`}
	for i := range 200 {
		scene = append(scene, fmt.Sprintf(`%d: Sound.clip = "hit.wav"`, i))
	}
	g, listen := startConcert(t, "Other:", scene...)
	listen(1)
	for sound := range ect.All[*builtin.SoundSystem](g.World()) {
		sound.Play()
	}
	heard := listen(12)[4410:8820] // whole periods, once the burst is under way
	var mean, power, peak float64
	for _, s := range heard {
		mean, power, peak = mean+s[0]/4410, power+(s[0]-0.25)*(s[0]-0.25)/4410, max(peak, s[0]-0.25)
	}
	// The tone's mean is zero, which leaves the music. Its peak is √2 times its root mean square, and 1 times that if it is clipped.
	if crest := peak / math.Sqrt(power); math.Abs(mean-0.25) > 0.01 || math.Abs(crest-math.Sqrt2) > 0.03 || peak < 0.7 {
		t.Errorf("the music is at %.3f, and the hits have a peak of %.3f, which is %.3f times their mean", mean, peak, crest)
	}
}
