package desktop

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

const (
	stickDeadZone   = 0.2
	triggerDeadZone = 0.05
	// An axis is pressed and released at different depths, so that a trembling thumb does not tap it.
	pressDepth, releaseDepth = 0.5, 0.4
	// Values are rounded to steps, so that noise makes no events.
	axisSteps = 128
)

// reading is a gamepad at one moment. The zero value is an absent one.
type reading struct {
	present  bool
	buttons  [input.ButtonDpadLeft - input.ButtonA + 1]bool
	sticks   [2]pixel.Vec // y up
	triggers [2]float64   // 0 to 1
}

// gamepad turns readings into events.
type gamepad struct {
	present bool
	down    [input.AxisRightTrigger + 1]bool
	value   [input.AxisRightTrigger + 1]float64
}

// update appends what changed since the last reading.
func (g *gamepad) update(events []input.Event, number int, r reading) []input.Event {
	emit := func(kind input.Kind, k input.Key, value float64) {
		events = append(events, input.Event{Kind: kind, Key: k, Value: value, Gamepad: number})
	}
	button := func(k input.Key, down bool) {
		if down && !g.down[k] {
			emit(input.Press, k, 0)
		} else if !down && g.down[k] {
			emit(input.Release, k, 0)
		}
		g.down[k] = down
	}
	axis := func(k input.Key, value float64) {
		value = math.Round(max(0, value)*axisSteps) / axisSteps
		if value != g.value[k] {
			g.value[k] = value
			emit(input.Axis, k, value)
		}
		button(k, value >= pressDepth || g.down[k] && value > releaseDepth)
	}

	if r.present && !g.present {
		emit(input.Connect, 0, 0)
	}
	for i, down := range r.buttons {
		button(input.ButtonA+input.Key(i), down)
	}
	for i, stick := range r.sticks {
		stick = stick.Unit().Scaled(beyond(stickDeadZone, stick.Len()))
		for j, value := range [...]float64{-stick.X, stick.X, -stick.Y, stick.Y} {
			axis(input.AxisLeftXMinus+input.Key(4*i+j), value)
		}
	}
	for i, depth := range r.triggers {
		axis(input.AxisLeftTrigger+input.Key(i), beyond(triggerDeadZone, depth))
	}
	if !r.present && g.present {
		emit(input.Disconnect, 0, 0)
	}
	g.present = r.present
	return events
}

// beyond stretches the travel outside a dead zone to run from 0 to 1.
func beyond(deadZone, depth float64) float64 {
	return pixel.Clamp((depth-deadZone)/(1-deadZone), 0, 1)
}
