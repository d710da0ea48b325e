package builtin_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
)

const touchScene = `
[[entity]]
path = "Hero"
Input.bindings = { left = ["AxisLeftX-"], right = ["AxisLeftX+"], jump = ["Space"], fire = ["MouseButtonLeft"] }
FingerLog = {}

[[entity]]
path = "Touch"
TouchStick = {}
TouchButton = { key = "Space", position = [-100, -100] }

[[entity]]
path = "UI"
WindowStack = {}

[[entity]]
path = "UI/Menu"
Window = { layer = "popup", transition = "0s" }
`

type FingerLog struct{}

func (FingerLog) System() FingerLogSystem { return FingerLogSystem{} }

type FingerLogSystem struct {
	ect.System[FingerLog]
	Heard []string
}

func (s *FingerLogSystem) OnEvent(e *input.Event) {
	s.Heard = append(s.Heard, fmt.Sprintf("%v %d%v %v,%v %v", e.Kind, e.Finger, e.Key, e.Position.X, e.Position.Y, e.Delta.X))
}

func touchGame(t *testing.T) (*apptest.Game, *builtin.InputSystem) {
	t.Helper()
	g := apptest.Start(t, app.Config{
		Files: fstest.MapFS{"main.toml": {Data: []byte(touchScene)}}, Scene: "main.toml", Components: []ect.Definition{ect.Define(FingerLog{})},
	})
	return g, apptest.System[*builtin.InputSystem](g, "/Hero")
}

var stickCentre, buttonCentre = pixel.V(160, 160), pixel.V(860, 440)

func TestTheFirstFingerIsAlsoThePointer(t *testing.T) {
	g, in := touchGame(t)
	g.Touch(1, pixel.V(500, 300))
	g.Touch(2, pixel.V(600, 300))
	g.Touch(1, pixel.V(510, 300))
	g.Lift(1)
	g.Touch(2, pixel.V(620, 300))
	g.Lift(3)
	g.Lift(2)
	g.Step(1)
	want := []string{
		"touch_start 1 500,300 0", "move 0 500,300 0", "press 0MouseButtonLeft 500,300 0", "touch_start 2 600,300 0",
		"touch_move 1 510,300 10", "move 0 510,300 10", "touch_end 1 510,300 0", "release 0MouseButtonLeft 510,300 0",
		"touch_move 2 620,300 20", "touch_end 2 620,300 0",
	}
	if got := apptest.System[*FingerLogSystem](g, "/Hero").Heard; !slices.Equal(got, want) || in.Mouse() != pixel.V(510, 300) {
		t.Errorf("the pointer is at %v, after\n%q, want\n%q", in.Mouse(), got, want)
	}
}

func TestFingersWorkTheControlsAndThePointerAtOnce(t *testing.T) {
	g, in := touchGame(t)
	want := func(when string, axis float64, jump, fire bool) {
		t.Helper()
		g.Step(1)
		if in.Axis("left", "right") != axis || in.Held("jump") != jump || in.Held("fire") != fire {
			t.Errorf("%s: the axis is %v, jump %v and fire %v", when, in.Axis("left", "right"), in.Held("jump"), in.Held("fire"))
		}
	}
	g.Touch(1, stickCentre.Add(pixel.V(5, 0)))
	want("in the dead zone", 0, false, false)
	g.Touch(1, stickCentre.Add(pixel.V(46, 0)))
	g.Touch(2, buttonCentre)
	want("half way", 0.5, true, false)
	g.Touch(1, stickCentre.Add(pixel.V(-400, 0)))
	g.Touch(3, pixel.V(500, 300))
	g.Touch(4, stickCentre)
	want("far out, with more fingers", -1, true, true)
	g.Lift(4)
	g.Lift(2)
	want("two lifted", -1, false, true)
	g.Send(input.Event{Kind: input.Blur})
	want("blurred", 0, false, false)

	g.Touch(1, buttonCentre)
	want("again", 0, true, false)
	g.Entity("/Touch").Destroy()
	g.Step(2)
	g.Lift(1)
	want("the button has gone", 0, false, false)
}

func TestControlsShowForFingersAndHideForKeysAndMenus(t *testing.T) {
	g, in := touchGame(t)
	want := func(when string, want bool) {
		t.Helper()
		g.Step(2)
		_, shown := apptest.System[*builtin.TouchButtonSystem](g, "/Touch").ClickPoint()
		g.ClickAt(buttonCentre)
		g.Step(1)
		if shown != want || in.Pressed("jump") != want || want && in.Pressed("fire") {
			t.Errorf("%s: shown is %v, and a click gave jump %v and fire %v", when, shown, in.Pressed("jump"), in.Pressed("fire"))
		}
	}
	want("at first", false)
	g.Send(input.Event{Kind: input.TouchScreen})
	want("on a phone", true)
	menu := apptest.System[*ui.WindowSystem](g, "/UI/Menu")
	menu.Show()
	want("under a menu", false)
	menu.Close()
	want("after the menu", true)
	g.Tap("W")
	want("after a key", false)
	apptest.System[*builtin.TouchButtonSystem](g, "/Touch").Always = true
	want("always", true)
}
