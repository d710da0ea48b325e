package js

import (
	"syscall/js"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform/gamepad"
)

// standardButtons holds the browser's index of each button from input.ButtonA on.
var standardButtons = [...]int{0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11, 12, 15, 13, 14}

const leftTrigger, rightTrigger = 6, 7

// pollGamepads appends what has changed. A browser tells of a gamepad only once one of its buttons has been pressed, and a
// page that frames the game may forbid them.
func (w *window) pollGamepads(events []input.Event) []input.Event {
	clear(w.readings)
	if pads := try(js.Global().Get("navigator"), "getGamepads"); pads.Truthy() {
		for i := range pads.Length() {
			if i == len(w.readings) {
				w.readings = append(w.readings, gamepad.Reading{})
			}
			w.readings[i] = read(pads.Index(i), !w.blurred)
		}
	}
	return w.gamepads.Update(events, w.readings)
}

// read leaves out a gamepad whose layout the browser does not know. One is at rest while the game lacks the keyboard.
func read(pad js.Value, focused bool) (r gamepad.Reading) {
	if !pad.Truthy() || !pad.Get("connected").Truthy() || pad.Get("mapping").String() != "standard" {
		return r
	}
	r.Present, r.Model, r.Live = true, pad.Get("id").String(), focused
	if !focused {
		return r
	}
	buttons, axes := pad.Get("buttons"), pad.Get("axes")
	for i, index := range standardButtons {
		button := buttons.Index(index)
		r.Buttons[i] = button.Truthy() && button.Get("pressed").Truthy()
	}
	for i, index := range [...]int{leftTrigger, rightTrigger} {
		if button := buttons.Index(index); button.Truthy() {
			r.Triggers[i] = 2*button.Get("value").Float() - 1
		}
	}
	for i := range min(len(r.Sticks), axes.Length()/2) {
		r.Sticks[i] = pixel.V(axes.Index(2*i).Float(), -axes.Index(2*i+1).Float())
	}
	return r
}
