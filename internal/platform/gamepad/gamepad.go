// Package gamepad turns the readings that a platform takes of its gamepads into events, with the same dead zones and
// numbers on every platform.
package gamepad

import (
	"math"
	"slices"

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

// Reading is a gamepad at one moment. The zero value is an absent one.
type Reading struct {
	Present  bool
	Live     bool   // it has been read; otherwise it counts as at rest
	Model    string // the same for two gamepads of one kind
	Buttons  [input.ButtonDpadLeft - input.ButtonA + 1]bool
	Sticks   [2]pixel.Vec // y up
	Triggers [2]float64   // from -1 at rest to 1; exactly 0 if there is no such axis, or it has not reported yet
}

// Set gives each gamepad a number from 1, which it keeps while it is plugged in and gets back when it returns. The
// system's slots would not do: other devices take them too, and a gamepad that returns gets the first that is free.
type Set struct{ seats []seat }

// seat is one number, with the gamepad that has it or had it last.
type seat struct {
	gamepad
	slot  int
	model string
}

// Update appends what changed since the last readings, of which there is one for each of the system's slots.
func (g *Set) Update(events []input.Event, slots []Reading) []input.Event {
	for i := range g.seats {
		if s := &g.seats[i]; s.present {
			r := slots[s.slot]
			if r.Model != s.model { // Another has taken the slot between two readings.
				r = Reading{}
			}
			events = s.update(events, i+1, r)
		}
	}
	for slot, r := range slots {
		if r.Present && !slices.ContainsFunc(g.seats, func(s seat) bool { return s.present && s.slot == slot }) {
			i := g.seatFor(slot, r.Model)
			g.seats[i] = seat{slot: slot, model: r.Model}
			events = g.seats[i].update(events, i+1, r)
		}
	}
	return events
}

// seatFor returns the index of the free seat that such a gamepad had before, or else of the first free one.
func (g *Set) seatFor(slot int, model string) int {
	for _, fits := range []func(seat) bool{
		func(s seat) bool { return !s.present && s.model == model && s.slot == slot },
		func(s seat) bool { return !s.present && s.model == model },
		func(s seat) bool { return !s.present },
	} {
		if i := slices.IndexFunc(g.seats, fits); i >= 0 {
			return i
		}
	}
	g.seats = append(g.seats, seat{})
	return len(g.seats) - 1
}

// gamepad turns readings into events.
type gamepad struct {
	present  bool
	reported [2]bool // each trigger has had a reading other than 0
	down     [input.AxisRightTrigger + 1]bool
	value    [input.AxisRightTrigger + 1]float64
}

// update appends what changed since the last reading.
func (g *gamepad) update(events []input.Event, number int, r Reading) []input.Event {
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

	if r.Present && !g.present {
		emit(input.Connect, 0, 0)
	}
	for i, down := range r.Buttons {
		button(input.ButtonA+input.Key(i), down)
	}
	for i, stick := range r.Sticks {
		stick = stick.Unit().Scaled(beyond(stickDeadZone, stick.Len()))
		for j, value := range [...]float64{-stick.X, stick.X, -stick.Y, stick.Y} {
			axis(input.AxisLeftXMinus+input.Key(4*i+j), value)
		}
	}
	for i, position := range r.Triggers {
		g.reported[i] = r.Live && (g.reported[i] || position != 0)
		depth := 0.0
		if g.reported[i] {
			depth = (position + 1) / 2
		}
		axis(input.AxisLeftTrigger+input.Key(i), beyond(triggerDeadZone, depth))
	}
	if !r.Present && g.present {
		emit(input.Disconnect, 0, 0)
	}
	g.present = r.Present
	return events
}

// beyond stretches the travel outside a dead zone to run from 0 to 1.
func beyond(deadZone, depth float64) float64 {
	return pixel.Clamp((depth-deadZone)/(1-deadZone), 0, 1)
}
