package gamepad

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

func TestGamepadReadingsBecomeEvents(t *testing.T) {
	stick := func(x, y float64) Reading {
		return Reading{Present: true, Live: true, Sticks: [2]pixel.Vec{{X: x, Y: y}}}
	}
	start := Reading{Present: true, Live: true, Sticks: [2]pixel.Vec{1: {Y: 1}}, Triggers: [2]float64{-0.96, 1}}
	start.Buttons[7] = true

	var pad gamepad
	for _, step := range []struct {
		name string
		in   Reading
		want string
	}{
		{"absent", Reading{}, ""},
		{"plugged in", stick(0, 0), "connect"},
		{"drift", stick(0.1, -0.15), ""},
		{"a little left", stick(-0.4, 0), "axis AxisLeftX- 0.25"},
		{"past half way", stick(-0.6, 0), "axis AxisLeftX- 0.5, press AxisLeftX-"},
		{"a tremble", stick(-0.55, 0), "axis AxisLeftX- 0.4375"},
		{"flicked right", stick(1, 0), "axis AxisLeftX-, release AxisLeftX-, axis AxisLeftX+ 1, press AxisLeftX+"},
		{"let go", stick(0, 0), "axis AxisLeftX+, release AxisLeftX+"},
		{"three at once", start, "press ButtonStart, axis AxisRightY+ 1, press AxisRightY+, axis AxisRightTrigger 1, press AxisRightTrigger"},
		{"unplugged", Reading{}, "release ButtonStart, axis AxisRightY+, release AxisRightY+, axis AxisRightTrigger, release AxisRightTrigger, disconnect"},
	} {
		var got []string
		for _, e := range pad.update(nil, 1, step.in) {
			got = append(got, strings.TrimSpace(strings.TrimSuffix(fmt.Sprint(e.Kind, e.Key, e.Value), " 0")))
		}
		if got := strings.Join(got, ", "); got != step.want {
			t.Errorf("%s:\n got %s\nwant %s", step.name, got, step.want)
		}
	}
}

func TestATriggerThatHasNeverReportedIsAtRest(t *testing.T) {
	var pad gamepad
	for _, step := range []struct {
		live           bool
		position, want float64
	}{{true, 0, 0}, {false, 0, 0}, {true, 0, 0}, {true, 1, 1}, {true, 0, 0.4765625}, {false, 0, 0}, {true, -1, 0}} {
		pad.update(nil, 1, Reading{Present: true, Live: step.live, Triggers: [2]float64{step.position}})
		if got := pad.value[input.AxisLeftTrigger]; got != step.want {
			t.Errorf("%+v: it is pushed by %v", step, got)
		}
	}
}

func TestGamepadsKeepTheirNumbers(t *testing.T) {
	var pads Set
	for _, step := range []struct{ slots, want string }{ // A letter is a model, and a dot is a slot with no gamepad.
		{"..a.", "connect 1"},
		{"b.a.", "connect 2"},
		{"b...", "disconnect 1"},
		{"....", "disconnect 2"},
		{".b..", "connect 2"},
		{"ab..", "connect 1"},
		{"cb..", "disconnect 1, connect 1"},
		{"cbb.", "connect 3"},
		{"c...", "disconnect 2, disconnect 3"},
		{"c.b.", "connect 3"},
	} {
		slots := make([]Reading, len(step.slots))
		for i, model := range step.slots {
			if model != '.' {
				slots[i] = Reading{Present: true, Model: string(model)}
			}
		}
		var got []string
		for _, e := range pads.Update(nil, slots) {
			got = append(got, fmt.Sprint(e.Kind, " ", e.Gamepad))
		}
		if got := strings.Join(got, ", "); got != step.want {
			t.Errorf("%s: got %s, want %s", step.slots, got, step.want)
		}
	}
}
