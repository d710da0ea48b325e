package builtin_test

import (
	"fmt"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Knobs is a debug panel with one of each widget.
type Knobs struct{}

func (Knobs) System() KnobsSystem { return KnobsSystem{} }

type KnobsSystem struct {
	ect.System[Knobs]
	Clicks int
	On     bool
	Level  float64
}

func (s *KnobsSystem) OnGUI(g *builtin.GUI) {
	if g.Button("click") {
		s.Clicks++
	}
	g.Checkbox("on", &s.On)
	g.Slider("level", &s.Level, 0, 10)
	g.Text("%d clicks", s.Clicks)
}

func TestDebugPanelTakesItsClicks(t *testing.T) {
	g := startStage(t, pixel.V(300, 200), stageScene("Knobs: Knobs = {}", "S: LayerStack = {}",
		`S/top: Layer = {overlay = true, background = "red"}; Witness = {}`), ect.Define(Knobs{}))
	g.log.lines = nil
	knobs := onStage[*KnobsSystem](g, "Knobs")
	button, checkbox, slider, outside := pixel.V(108, 154), pixel.V(108, 130), pixel.V(108, 106), pixel.V(280, 20)
	drag := func(from, to pixel.Vec, want string) {
		t.Helper()
		g.stage.Dispatch(input.Event{Kind: input.Press, Key: input.MouseButtonLeft, Position: from})
		if from != to {
			g.stage.Dispatch(input.Event{Kind: input.Move, Position: to})
		}
		g.stage.Dispatch(input.Event{Kind: input.Release, Key: input.MouseButtonLeft, Position: to})
		if got := fmt.Sprint(knobs.Clicks, knobs.On, knobs.Level); got != want {
			t.Errorf("after a drag from %v to %v the values are %s, want %s", from, to, got, want)
		}
	}
	drag(button, button, "1 false 0")
	drag(button, outside, "1 false 0")
	drag(checkbox, checkbox, "1 true 0")
	drag(slider, slider, "1 true 5")
	drag(slider, outside, "1 true 10")
	drag(pixel.V(108, 180), pixel.V(108, 180), "1 true 10")
	g.wantTrace("")
	drag(outside, button, "1 true 10")
	g.wantTrace("top press, top move, top release")

	picture := g.draw()
	if on, off := picture.RGBAAt(30, 200-106), picture.RGBAAt(280, 180); on.B < 100 || render.ColorOf(off) != 0xff0000ff {
		t.Errorf("the slider is %v and the overlay %v; want the panel above the overlay", on, off)
	}
}

// Essay is a debug panel with more text than fits on a line.
type Essay struct{}

func (Essay) System() EssaySystem { return EssaySystem{} }

type EssaySystem struct {
	ect.System[Essay]
	Clicks int
}

func (s *EssaySystem) OnGUI(g *builtin.GUI) {
	g.Text("position %v, velocity %v\nstill", pixel.V(1234.5, 6789.5), pixel.V(-100, 200))
	if g.Button("below") {
		s.Clicks++
	}
}

func TestDebugTextWraps(t *testing.T) {
	g := startStage(t, pixel.V(300, 200), stageScene("Essay: Essay = {}"), ect.Define(Essay{}))
	panel := inked(g.draw())
	if rows := 3*24 + 8; panel.Dy() < rows+26 || panel.Dy() > rows+30 || panel.Dx() > 202 {
		t.Errorf("the panel fills %v; want three rows and two more lines of text", panel)
	}
	g.ClickAt(pixel.V(100, float64(panel.Min.Y+12)))
	g.Step(1)
	if onStage[*EssaySystem](g, "Essay").Clicks != 1 {
		t.Error("the button is not where it is drawn")
	}
}
