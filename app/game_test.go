package app_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/wavtest"
	"github.com/trellis/trellis/validation"
)

func TestMain(m *testing.M) {
	c := config()
	switch proctest.Role() {
	case "":
		os.Exit(m.Run())
	case "fit":
		c.FitWindow = true
	case "display":
		c = displayConfig(os.Getenv(optionsVariable))
	case "sound":
		c.Files = fstest.MapFS{
			"beep.wav": {Data: wavtest.Mono(8000, make([]float64, 800)...)},
			"main.toml": {Data: []byte(`entity = [{path = "Witness", Witness = {}},
				{path = "A", Sound = {clip = "beep.wav", autoplay = true}}, {path = "B", Sound = {clip = "beep.wav", autoplay = true}}]`)},
		}
	}
	app.Main(c)
}

func config() app.Config {
	return app.Config{
		Title: "Witness", Files: os.DirFS("testdata"), Scene: "main.toml", Size: pixel.V(320, 240),
		Components: []ect.Definition{ect.Define(Witness{}), ect.Define(Trace{})},
	}
}

// Trace logs the end of its life.
type Trace struct{}

func (Trace) System() TraceSystem { return TraceSystem{} }

type TraceSystem struct{ ect.System[Trace] }

func (s *TraceSystem) OnStop()    { s.World().Logf("stop %s", s.Entity()) }
func (s *TraceSystem) OnDispose() { s.World().Logf("dispose %s", s.Entity()) }

// Witness logs its first tick and what the player does. Q quits, P panics and H hangs.
type Witness struct{}

func (Witness) System() WitnessSystem { return WitnessSystem{} }

type WitnessSystem struct {
	ect.System[Witness]
	Loop validation.Service[*loop.Control]
	Roll int
}

func (s *WitnessSystem) OnInit() { s.Roll = s.Rand().IntN(1 << 30) }

func (s *WitnessSystem) OnUpdate(float64) {
	if s.World().Tick() == 1 {
		s.World().Logf("ready")
	}
}

func (s *WitnessSystem) OnEvent(e *input.Event) {
	switch {
	case e.Shortcut(input.KeyZ):
		s.World().Logf("undo with %s", e.Key)
	case e.Shortcut(input.KeyY):
		s.World().Logf("redo with %s", e.Key)
	case e.Pressed(input.KeyQ):
		s.Loop.Get().Quit()
	case e.Pressed(input.KeyP):
		panic("boom")
	case e.Pressed(input.KeyH):
		s.World().Logf("hanging")
		select {}
	case e.Kind == input.Press && e.Key.IsMouse():
		s.World().Logf("press %s at %.0f,%.0f", e.Key, e.Position.X, e.Position.Y)
	case e.Kind == input.Press || e.Kind == input.Release:
		s.World().Logf("%s %s", e.Kind, e.Key)
	case e.Kind == input.Resize:
		s.World().Logf("resize %vx%v", e.Size.X, e.Size.Y)
	}
}

// wantOrderlyEnd checks that every system was stopped and disposed, once.
func wantOrderlyEnd(t *testing.T, p *proctest.Process) {
	t.Helper()
	if status := p.Wait(); status != 0 {
		t.Errorf("status %d:\n%s", status, p.Output())
	}
	for line, want := range map[string]int{"stop /Witness/Child": 1, "dispose /Witness/Child": 1, "stop /Asleep": 0, "dispose /Asleep": 1} {
		if got := strings.Count(p.Output(), line+"\n"); got != want {
			t.Errorf("%q was logged %d times, want %d:\n%s", line, got, want, p.Output())
		}
	}
}

// tapping writes scripted input that taps a key, and returns its path.
func tapping(t *testing.T, tick int, key string) string {
	t.Helper()
	path := t.TempDir() + "/input.toml"
	if err := os.WriteFile(path, fmt.Appendf(nil, "[[event]]\ntick = %d\ntap = %q\n", tick, key), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
