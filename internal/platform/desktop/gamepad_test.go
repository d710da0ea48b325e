package desktop

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faiface/pixel"
)

func TestGamepadReadingsBecomeEvents(t *testing.T) {
	stick := func(x, y float64) reading { return reading{present: true, sticks: [2]pixel.Vec{{X: x, Y: y}}} }
	start := reading{present: true, sticks: [2]pixel.Vec{1: {Y: 1}}, triggers: [2]float64{0.02, 1}}
	start.buttons[7] = true

	var pad gamepad
	for _, step := range []struct {
		name string
		in   reading
		want string
	}{
		{"absent", reading{}, ""},
		{"plugged in", stick(0, 0), "connect"},
		{"drift", stick(0.1, -0.15), ""},
		{"a little left", stick(-0.4, 0), "axis AxisLeftX- 0.25"},
		{"past half way", stick(-0.6, 0), "axis AxisLeftX- 0.5, press AxisLeftX-"},
		{"a tremble", stick(-0.55, 0), "axis AxisLeftX- 0.4375"},
		{"flicked right", stick(1, 0), "axis AxisLeftX-, release AxisLeftX-, axis AxisLeftX+ 1, press AxisLeftX+"},
		{"let go", stick(0, 0), "axis AxisLeftX+, release AxisLeftX+"},
		{"three at once", start, "press ButtonStart, axis AxisRightY+ 1, press AxisRightY+, axis AxisRightTrigger 1, press AxisRightTrigger"},
		{"unplugged", reading{}, "release ButtonStart, axis AxisRightY+, release AxisRightY+, axis AxisRightTrigger, release AxisRightTrigger, disconnect"},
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
