package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ui"
)

// Knob traces the events of the control beside it. It uses some keys, and at one it destroys an entity without using it.
type Knob struct {
	Uses     []input.Key
	Wheel    bool
	Destroys string
}

func (Knob) System() KnobSystem { return KnobSystem{} }

type KnobSystem struct{ traced[Knob] }

func (s *KnobSystem) OnControlEvent(e *ui.ControlEvent) {
	s.note("%s", strings.TrimSpace(fmt.Sprintf("%v %v%s", e.Kind, e.Key, e.Text)))
	knob := s.Component()
	e.Handled = slices.Contains(knob.Uses, e.Key) || knob.Wheel && e.Kind == input.Scroll
	if victim, ok := s.World().Find(knob.Destroys); ok && knob.Destroys != "" && e.Key == input.KeyDown {
		victim.Destroy()
		e.Key = input.KeyUp // which must not reach the UI
	}
}

const knobPopup = `
	Game: Ear = {}
	UI: WindowStack = {}
	UI/P: Window = { layer = "popup", show_at_start = true }
	UI/P/First: Button = {}
	UI/P/K: CustomControl = {}; Size.height = 40; Knob = { uses = ["Right"] }
	UI/P/Last: Button = {}`

func TestACustomControlTakesTheFocusAndKeys(t *testing.T) {
	t.Parallel()
	g := start(t, knobPopup)
	g.tap("ButtonDpadDown")
	g.wantFocus("K")
	g.want("K focus")
	g.tap("Right", "J")
	g.want("K press Right, K press J, Game press J, Game release J")
	g.tap("Down")
	g.wantFocus("Last")
	g.want("K press Down, K blur")

	get[*ui.CustomControlSystem](g, "K").SetLocked(true)
	g.tap("Up")
	g.wantFocus("First")
	g.click("K")
	g.want("")
}

func TestACustomControlTakesThePointer(t *testing.T) {
	t.Parallel()
	g := start(t, knobPopup)
	g.drag(g.rect("K").Center(), pixel.V(1, 1))
	g.wantFocus("K")
	g.want("K press MouseButtonLeft, K move, K release MouseButtonLeft")
}

func TestTheWheelScrollsUnlessAHandlerUsesIt(t *testing.T) {
	t.Parallel()
	for _, uses := range []bool{false, true} {
		g := start(t, fmt.Sprintf("V: ScrollView = {}; Size.height = 100\nV/K: CustomControl = {}; Size = { width = 80, height = 400 }; Knob.wheel = %v", uses))
		g.Move(g.rect("V").Center())
		g.Scroll(-1)
		g.Step(1)
		g.want("K scroll")
		equal(t, "whether it scrolled", get[*ui.ScrollViewSystem](g, "V").Offset.Y > 0, !uses)
	}
}

func TestACustomControlThatTypesKeepsLettersFromTheGame(t *testing.T) {
	t.Parallel()
	g := start(t, "Game: Ear = {}\nK: CustomControl.typing = true; Size = { width = 80, height = 40 }; Knob = {}")
	g.click("K")
	g.forget()
	g.Tap("W")
	g.write("w")
	g.tap("F1")
	g.want("K press W, K text w, K press F1, Game press F1, Game release F1")
}

func TestAHandlerComesBeforeABuiltInControl(t *testing.T) {
	t.Parallel()
	g := start(t, `B: Button = {}; Spy = {}; Knob.uses = ["Space"]`)
	g.tap("Tab", "Space", "Enter")
	g.want("B focus, B press Space, B press Enter, B clicked")
}

func TestAHandlerMayChangeTheUI(t *testing.T) {
	t.Parallel()
	for victim, focus := range map[string]string{"UI/P/First": "Last", "UI/P/K": "Last", "UI/P": "", "UI": ""} {
		g := start(t, strings.Replace(knobPopup, `uses = ["Right"]`, fmt.Sprintf("destroys = %q", victim), 1))
		g.tap("Down", "Down")
		g.wantFocus(focus)
	}
}

func TestACustomControlIsDrawnWithTheRingAndDimmedWhenLocked(t *testing.T) {
	t.Parallel()
	g := start(t, `R: Rating.stars = 1; CustomControl = {}; Size = { width = 200, height = 40 }; Theme = { accent = "#ff0000", focus = "#00ff00" }`)
	box, control := g.rect("R"), get[*ui.CustomControlSystem](g, "R")
	firstStar, edge := box.Min.Add(pixel.V(20, 20)), pixel.V(box.Center().X, box.Min.Y+1)
	g.wantColor(firstStar, red)
	g.wantColor(edge, 0x000000ff)
	g.tap("Tab")
	g.wantColor(edge, green)
	g.Move(firstStar)
	g.Step(1)
	g.Picture()
	equal(t, "IsHovered()", control.IsHovered(), true)
	control.Locked = true
	g.wantColor(firstStar, 0x660000ff)
}
