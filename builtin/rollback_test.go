package builtin_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/testkit/scenetest"
	"github.com/trellis/trellis/internal/testkit/wavtest"
	"github.com/trellis/trellis/validation"
)

// Tracer notes where each frame draws it.
type Tracer struct{}

func (Tracer) System() TracerSystem { return TracerSystem{} }

type TracerSystem struct {
	ect.System[Tracer]
	Body   validation.Sibling[*builtin.TransformSystem]
	motion builtin.Motion `ect:"-"`
	drawn  []float64      `ect:"local"`
}

func (s *TracerSystem) OnDraw(c *render.Canvas) {
	s.drawn = append(s.drawn, math.Round(s.motion.Matrix(c, s.Body.Get())[4]))
}

// guessing is a game with a history, whose ticks a test gives their course.
type guessing struct {
	*apptest.Game
	*engine.History
}

func guess(tb testing.TB, scene string) guessing {
	files := scenetest.Files("main.toml", scene, "hum.wav", string(wavtest.Mono(44100, slices.Repeat([]float64{0.25}, 44100)...)))
	config := app.Config{Files: files, Scene: "main.toml", Size: pixel.V(8, 8), Components: []ect.Definition{ect.Define(Tracer{})}}
	config.Network.Predict = true
	g := apptest.Start(tb, config)
	g.Step(1)
	g.Picture()
	return guessing{g, (*engine.World)(g.World()).Remember(true)}
}

func (g guessing) tick(passes ...func()) { (*engine.World)(g.World()).Step(passes...) }

// redo runs the one unconfirmed tick again.
func (g guessing) redo(passes ...func()) {
	g.Back(g.Confirmed())
	g.tick(passes...)
	g.CatchUp()
}

func TestACorrectionIsSmoothedInDrawingAlone(t *testing.T) {
	g := guess(t, `entity = [{ path = "It", Transform = {}, Tracer = {} }]`)
	it := apptest.System[*TracerSystem](g.Game, "It")
	g.tick()
	g.Picture()
	g.redo(func() { it.Body.Get().Position.X = 100 })
	for range 40 {
		g.tick()
		g.Picture()
	}
	steps := it.drawn[1:]
	if !slices.IsSorted(steps) || steps[1] < 10 || steps[1] > 50 || steps[len(steps)-1] != 100 || it.Body.Get().Position.X != 100 {
		t.Errorf("it is at %v, and was drawn at %v", it.Body.Get().Position.X, steps)
	}
}

func TestASoundIsHeardOnceAndAWrongStartOrStopIsTakenBack(t *testing.T) {
	for _, loop := range []bool{false, true} {
		g := guess(t, fmt.Sprintf(`entity = [{ path = "It", Sound = { clip = "hum.wav", loop = %v, linger = false } }]`, loop))
		sound := apptest.System[*builtin.SoundSystem](g.Game, "It")
		mixer, _ := ect.Service[*audio.Mixer](g.World())
		want := func(voices float64, when string) {
			t.Helper()
			out := make([][2]float64, 1024)
			mixer.Mix(out)
			if got := math.Round(out[len(out)-1][0] / 0.25); got != voices {
				t.Errorf("loop %v: %s, %v voices sound", loop, when, got)
			}
		}
		g.tick(sound.Play)
		want(1, "at first")
		g.redo(sound.Play)
		g.redo(sound.Play)
		want(1, "after its tick has run again")
		g.redo()
		want(0, "after a correction without it")
		g.redo(sound.Play)
		want(1, "after a correction with it")
		g.Confirm(g.World().Tick())
		g.tick(sound.Stop)
		want(0, "after a Stop")
		g.redo()
		want(1, "after a correction without the Stop")
		g.redo(sound.Stop)
		g.redo(sound.Entity().Destroy)
		want(0, "after a correction in which something else stops it")
	}
}

// BenchmarkSavingATick holds what a history adds to each tick against a plain copy of as many bytes.
func BenchmarkSavingATick(b *testing.B) {
	var scene strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&scene, "[[entity]]\npath = 'B%d'\nTransform.position = [%d, %d]\nCollider.radius = 6\nBody = { mass = 1, velocity = [%d, %d] }\n",
			i, i%32*20, i/32*20, i*7%41-20, i*11%37-18)
	}
	g := guess(b, scene.String())
	const ring = 9
	var saves, copies []time.Duration
	var from []byte
	var to [ring][]byte
	for i := 0; b.Loop(); i++ {
		var ended time.Time
		g.tick(func() { (*engine.World)(g.World()).AtTickEnd(func() { ended = time.Now() }) })
		saves = append(saves, time.Since(ended))
		g.Confirm(max(g.World().Tick(), ring) - ring + 1)
		from = slices.Grow(from[:0], g.FrameSize())[:g.FrameSize()]
		clear(from)
		began := time.Now()
		to[i%ring] = append(to[i%ring][:0], from...)
		copies = append(copies, time.Since(began))
	}
	slices.Sort(saves)
	slices.Sort(copies)
	b.ReportMetric(float64(saves[len(saves)/2].Microseconds()), "µs/save")
	b.ReportMetric(float64(len(from))/1000, "kB/save")
	b.ReportMetric(saves[len(saves)/2].Seconds()/copies[len(copies)/2].Seconds(), "save/copy")
}
