package builtin_test

import (
	"math"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// inputShield handles every event while it is up, and logs what it is told.
type inputShield struct{}

func (inputShield) System() inputShieldSystem { return inputShieldSystem{} }

type inputShieldSystem struct {
	ect.System[inputShield]
	Up bool
}

func (s *inputShieldSystem) OnEvent(e *input.Event) { e.Handled = s.Up }
func (s *inputShieldSystem) Say(text string)        { s.World().Logf("%s", text) }

const inputScene = `
[[entity]]
path = "L"
LayerStack = {}
[[entity]]
path = "L/Game"
Layer = {}
[[entity]]
path = "L/Game/Camera"
Transform.position = [1000, 0]
Camera.zoom = 2
[[entity]]
path = "L/Game/Hero"
Input.bindings = { jump = ["Space", "W"], left = ["A", "AxisLeftX-"], right = ["D", "AxisLeftX+"], up = ["Up"], down = [] }
InputAction.binding = "jump"
[[entity]]
path = "L/Game/Second"
Input = { gamepad = 2, bindings.jump = ["ButtonA"] }
[[entity]]
path = "L/Menu"
Layer = {}
Shield = {}
[[connect]]
from = "L/Game/Hero:InputAction.Pressed"
to = "L/Menu:Shield.Say"
arg = "down"
[[connect]]
from = "L/Game/Hero:InputAction.Released"
to = "L/Menu:Shield.Say"
arg = "up"
`

type inputGame struct {
	*apptest.Game
	t      *testing.T
	in     *builtin.InputSystem
	shield *inputShieldSystem
}

func inputStart(t *testing.T, args ...string) inputGame {
	g := apptest.Start(t, app.Config{
		Files: fstest.MapFS{"main.toml": {Data: []byte(inputScene)}}, Scene: "main.toml", Size: pixel.V(200, 100),
		Components: []ect.Definition{ect.Define(inputShield{}).Named("Shield")},
	}, args...)
	return inputGame{g, t, apptest.System[*builtin.InputSystem](g, "L/Game/Hero"), apptest.System[*inputShieldSystem](g, "L/Menu")}
}

// wantJump runs a tick, and compares what is then true of the binding.
func (g inputGame) wantJump(want string) {
	g.t.Helper()
	g.Step(1)
	var got []string
	for i, is := range []bool{g.in.Pressed("jump"), g.in.Held("jump"), g.in.Released("jump")} {
		if is {
			got = append(got, []string{"pressed", "held", "released"}[i])
		}
	}
	if strings.Join(got, " ") != want {
		g.t.Errorf("tick %d: jump is %q, want %q", g.World().Tick(), got, want)
	}
}

func TestInputEdgesLastOneTick(t *testing.T) {
	g := inputStart(t)
	g.wantJump("")
	g.Press("Space")
	g.wantJump("pressed held")
	g.Press("W", "Space")
	g.wantJump("held")
	g.Release("Space")
	g.wantJump("held")
	g.Release("W")
	g.wantJump("released")
	g.Tap("Space", "Space", "A")
	g.wantJump("pressed released")
	g.wantJump("")
	if want := strings.Repeat("down\nup\n", 3); g.Log() != want {
		t.Errorf("the connections logged %q, want %q", g.Log(), want)
	}
}

func TestInputSeesOnlyWhatReachesItsLayer(t *testing.T) {
	g := inputStart(t)
	g.shield.Up = true
	g.Press("Space")
	g.Scroll(1)
	g.wantJump("")
	if g.in.Wheel() != pixel.ZV {
		t.Error("the wheel got through")
	}
	g.shield.Up = false
	g.Send(input.Event{Kind: input.Repeat, Key: input.KeySpace})
	g.wantJump("")
	g.Release("Space")
	g.wantJump("")
}

func TestInputKeepsNoKeyStuck(t *testing.T) {
	letGo := func(g inputGame) {
		g.Release("Space")
		g.Send(input.Event{Kind: input.Axis, Key: input.AxisLeftXPlus})
	}
	for name, lose := range map[string]func(inputGame){
		"handled above": func(g inputGame) { g.shield.Up = true; letGo(g) },
		"paused":        func(g inputGame) { apptest.System[*builtin.LayerSystem](g.Game, "L/Game").SetPaused(true); letGo(g) },
		"disabled":      func(g inputGame) { g.in.SetEnabled(false); letGo(g); g.Step(1); g.in.SetEnabled(true) },
		"focus lost":    func(g inputGame) { g.shield.Up = true; g.Send(input.Event{Kind: input.Blur}) },
	} {
		t.Run(name, func(t *testing.T) {
			g := inputStart(t)
			g.Press("Space")
			g.Send(input.Event{Kind: input.Axis, Key: input.AxisLeftXPlus, Value: 0.3})
			g.wantJump("pressed held")
			lose(g)
			g.Step(1)
			g.wantJump("")
			if g.in.Strength("right") != 0 {
				t.Errorf("the stick stays at %v", g.in.Strength("right"))
			}
		})
	}
}

func TestInputTakesUpAKeyThatWasHeldBeforeItStarted(t *testing.T) {
	g := inputStart(t)
	g.in.SetEnabled(false)
	g.Press("Space")
	g.Step(1)
	g.in.SetEnabled(true)
	g.Send(input.Event{Kind: input.Repeat, Key: input.KeySpace})
	g.wantJump("held")
}

func TestInputAxesAndGamepads(t *testing.T) {
	g := inputStart(t)
	vector := func() pixel.Vec { g.Step(1); return g.in.Vector("left", "right", "down", "up") }
	g.Send(input.Event{Kind: input.Axis, Key: input.AxisLeftXMinus, Value: 0.75})
	g.Press("AxisLeftX-")
	if v := vector(); v != pixel.V(-0.75, 0) || !g.in.Held("left") {
		t.Errorf("a stick gives %v", v)
	}
	g.Press("A", "Up")
	if v := vector(); math.Abs(v.Len()-1) > 1e-12 || math.Abs(v.X+v.Y) > 1e-12 || v.Y < 0 {
		t.Errorf("a diagonal gives %v", v)
	}
	g.Press("D")
	if v := vector(); v != pixel.V(0, 1) {
		t.Errorf("opposite keys give %v", v)
	}
	second := apptest.System[*builtin.InputSystem](g.Game, "L/Game/Second")
	for pad := 1; pad <= 2; pad++ {
		g.Send(input.Event{Kind: input.Press, Key: input.ButtonA, Gamepad: pad})
		g.Step(1)
		if second.Held("jump") != (pad == 2) {
			t.Errorf("after gamepad %d, held is %v", pad, second.Held("jump"))
		}
	}
}

func TestInputMouse(t *testing.T) {
	g := inputStart(t)
	g.Move(pixel.V(100, 50))
	g.Step(1)
	g.Move(pixel.V(110, 60))
	g.Move(pixel.V(120, 50))
	g.Scroll(1)
	g.Scroll(2)
	mouse := func() [4]pixel.Vec {
		g.Step(1)
		return [4]pixel.Vec{g.in.Mouse(), g.in.WorldMouse(), g.in.MouseMotion(), g.in.Wheel()}
	}
	if got := mouse(); got != [4]pixel.Vec{{X: 120, Y: 50}, {X: 1010}, {X: 20}, {Y: 3}} {
		t.Errorf("got %v", got)
	}
	if got := mouse(); got != [4]pixel.Vec{{X: 120, Y: 50}, {X: 1010}} {
		t.Errorf("a tick later, got %v", got)
	}
}

func TestInputRebindsAndSurvivesASnapshot(t *testing.T) {
	file := filepath.Join(t.TempDir(), "save")
	g := inputStart(t, "--snapshot", file)
	g.Tap("J")
	g.Step(1)
	key, _ := g.in.PressedKey()
	g.in.Bind("jump", key)
	g.Tap("Space")
	g.wantJump("")
	g.Press("J")
	g.wantJump("pressed held")
	hash := g.Hash()
	g.Close()

	g = inputStart(t, "--restore", file)
	if g.Hash() != hash {
		t.Error("the restored game has another hash")
	}
	g.wantJump("held")
	g.Release("J")
	g.wantJump("released")
	if g.Log() != "up\n" {
		t.Errorf("the connections logged %q", g.Log())
	}
}

func TestInputLetsGoOfWhatOnlyASavedGameHolds(t *testing.T) {
	g := inputStart(t)
	g.Press("Space", "A")
	g.Step(1)
	prefab.SaveGame(g.World(), "slot", nil)
	g.Release("Space")
	g.Step(5)
	if err := prefab.LoadGame(g.World(), "slot"); err != nil {
		t.Fatal(err)
	}
	g.in = apptest.System[*builtin.InputSystem](g.Game, "L/Game/Hero")
	g.wantJump("released")
	if !g.in.Held("left") {
		t.Error("a key that the player still holds was released")
	}
}

func TestInputTellsOfANameWithNoBindingOnce(t *testing.T) {
	g := inputStart(t)
	want := `/L/Game/Hero: Input has no binding "jupm"; add it to the bindings, which are ["down" "jump" "left" "right" "up"]` + "\n"
	if g.in.Held("jupm") || g.in.Pressed("jupm") || g.in.Held("down") || g.Log() != want {
		t.Errorf("logged %q", g.Log())
	}
}

func TestANewInputKnowsWhereThePointerIs(t *testing.T) {
	g := inputStart(t)
	g.Move(pixel.V(30, 40))
	g.Step(1)
	late := g.Entity("L/Game").NewChild("Late")
	if err := ect.Add[builtin.Input](late, nil); err != nil {
		t.Fatal(err)
	}
	g.Step(1)
	wantPoint(t, "the pointer", apptest.System[*builtin.InputSystem](g.Game, "L/Game/Late").Mouse(), pixel.V(30, 40))
}
