// Probe is a game that logs all that it hears, for the tests of the browser.
package main

import (
	"cmp"
	"embed"
	"os"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

//go:embed *.toml *.glsl hum.wav dot.png
var files embed.FS

func main() {
	app.Main(app.Config{
		Title: "Probe <1>", Files: files, Scene: cmp.Or(os.Getenv("PROBE_SCENE"), "main.toml"), Size: pixel.V(640, 360),
		Components: []ect.Definition{ect.Define(Probe{}), ect.Define(Hero{})},
		Network:    netplay.Options{Limits: netplay.Limits{Silence: 5 * time.Second}},
		Display:    display.Options{FullscreenKeys: true, Icon: "dot.png"},
	})
}

// Hero logs what a player's Input tells it.
type Hero struct{}

func (Hero) System() HeroSystem { return HeroSystem{} }

type HeroSystem struct {
	ect.System[Hero]
	Jumps int
	Right float64
	Keys  validation.Sibling[*builtin.InputSystem]
}

func (s *HeroSystem) OnUpdate(float64) {
	keys := s.Keys.Get()
	if keys.Pressed("jump") {
		s.Jumps++
		s.World().Logf("jump %d", s.Jumps)
	}
	if right := keys.Strength("right"); right != s.Right {
		s.Right = right
		s.World().Logf("right %v.", right)
	}
}

// Probe logs events, the window's status and the time. The keys F1 to F9 give it orders.
type Probe struct{}

func (Probe) System() ProbeSystem { return ProbeSystem{} }

type ProbeSystem struct {
	ect.System[Probe]
	Display validation.Service[display.Control]
	status  display.Status `ect:"-"`
}

func (s *ProbeSystem) Typed(text string) { s.World().Logf("typed %q", text) }

func (s *ProbeSystem) OnUpdate(float64) {
	w := s.World()
	if w.Tick()%10 == 0 {
		w.Logf("tick %d", w.Tick())
	}
	if status := s.Display.Get().Status(); status != s.status {
		s.status = status
		w.Logf("status %vx%v*%v fullscreen=%v captured=%v", status.Size.X, status.Size.Y, status.PixelRatio, status.Fullscreen, status.Captured)
	}
}

func (s *ProbeSystem) OnEvent(e *input.Event) {
	w, window := s.World(), s.Display.Get()
	switch e.Kind {
	case input.Press, input.Release, input.Repeat:
		w.Logf("%v %v.", e.Kind, e.Key)
	case input.Scroll:
		w.Logf("scroll %v", e.Delta.Y)
	default:
		w.Logf("%v %d%s at %.0f,%.0f by %.0f", e.Kind, e.Finger+e.Gamepad, e.Text, e.Position.X, e.Position.Y, e.Delta.X)
	}
	options := window.Options()
	switch {
	case e.Pressed(input.KeyF1):
		prefab.SaveGame(w, "quick", func(err error) { w.Logf("saved: %v", err) })
	case e.Pressed(input.KeyF2):
		w.Logf("loaded: %v", prefab.LoadGame(w, "quick"))
	case e.Pressed(input.KeyF3):
		games, err := prefab.SavedGames(w)
		w.Logf("%d games: %v", len(games), err)
	case e.Pressed(input.KeyF4):
		w.Logf("deleted: %v", prefab.DeleteGame(w, "quick"))
	case e.Pressed(input.KeyF6):
		options.Title, options.CursorImage, options.AskBeforeClosing, options.MaxFPS = "Changed", "dot.png", true, 10
		w.Logf("changed: %v", window.SetOptions(options))
	case e.Pressed(input.KeyF7):
		window.SetCursor((options.Cursor + 1) % 3)
	case e.Pressed(input.KeyF8):
		window.Copy("copied ü")
	case e.Pressed(input.KeyF9):
		dot, _ := s.Entity().Find("/Game/World/Dot")
		dot.SetEnabled(!dot.Enabled())
	}
}
