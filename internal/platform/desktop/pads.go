//go:build cgo && !nowindow

package desktop

import (
	"github.com/faiface/pixel"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform/gamepad"
)

// pads turns the gamepads' states into events. Only the main thread touches it.
type pads struct {
	set      gamepad.Set
	readings [glfw.JoystickLast + 1]gamepad.Reading
	models   [glfw.JoystickLast + 1]string // kept, since asking allocates
}

func (p *pads) watch() {
	glfw.SetJoystickCallback(func(j glfw.Joystick, _ glfw.PeripheralEvent) { p.models[j] = "" })
}

// poll appends what has changed. Gamepads are at rest while another window has the keyboard.
func (p *pads) poll(events []input.Event, focused bool) []input.Event {
	for i := range p.readings {
		p.readings[i] = p.read(glfw.Joystick(i), focused)
	}
	return p.set.Update(events, p.readings[:])
}

func (p *pads) read(j glfw.Joystick, focused bool) (r gamepad.Reading) {
	if !j.IsGamepad() {
		return r
	}
	if p.models[j] == "" {
		p.models[j] = j.GetGUID()
	}
	r.Present, r.Model = true, p.models[j]
	if state := j.GetGamepadState(); state != nil && focused {
		r.Live = true
		for i, action := range state.Buttons {
			r.Buttons[i] = action == glfw.Press
		}
		axis := func(a glfw.GamepadAxis) float64 { return float64(state.Axes[a]) }
		r.Sticks[0] = pixel.V(axis(glfw.AxisLeftX), -axis(glfw.AxisLeftY))
		r.Sticks[1] = pixel.V(axis(glfw.AxisRightX), -axis(glfw.AxisRightY))
		r.Triggers = [2]float64{axis(glfw.AxisLeftTrigger), axis(glfw.AxisRightTrigger)}
	}
	return r
}
