package builtin

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// dispatcher is the part of a [Stage] that sends input events to the systems, top layer first.
type dispatcher struct {
	world   *ect.World
	pointer pixel.Vec // as of the latest event
	// online keeps events from the systems that all machines share, which get their input as commands from the forwarder.
	online    bool
	forwarder inputForwarder
	// dispatched is executed after each event, handled or not.
	dispatched actions.Action[input.Event]

	rebinding   rebinding // for the event that is being dispatched
	usesGamepad bool      // as of the latest press

	handlers layered[EventHandler]
	event    input.Event // what a handler is given; a field, so that passing its address does not allocate
	// captured holds the keys whose press a [Foreground] handled, each with the layers above that one, which saw the press.
	// It is kept here because the press may end the system that handled it.
	captured map[deviceKey][]ect.Entity
}

func newDispatcher(world *ect.World) dispatcher {
	return dispatcher{
		world:     world,
		forwarder: inputForwarder{world: world, sticks: map[deviceKey]float64{}},
		captured:  map[deviceKey][]ect.Entity{},
	}
}

// isBroadcast reports whether events of a kind reach every running system, whatever is handled or paused.
func isBroadcast(kind input.Kind) bool {
	return kind == input.Resize || kind == input.Focus || kind == input.Blur || kind == input.Close
}

// receivesEvents reports whether a system gets raw input.
func receivesEvents(system ect.AnySystem, online bool) bool {
	return ect.IsRunning(system) && (!online || system.Entity().Local())
}

// dispatch sends e down the layers until it is handled, and reports whether it was.
func (d *dispatcher) dispatch(e input.Event) (handled bool) {
	broadcast := isBroadcast(e.Kind)
	d.rebinding = rebindingOf(d.world, e.Key)
	if e.Kind == input.Press {
		d.usesGamepad = e.Key.IsGamepad()
	}
	sawPress, captured := d.followCapture(e)
	parts := d.handlers.collect(d.world)
	for i, part := range slices.Backward(parts) {
		if captured && !part.foreground && !slices.Contains(sawPress, part.entity()) {
			continue
		}
		for _, system := range slices.Backward(part.systems) {
			if !receivesEvents(system, d.online) || !broadcast && (e.Handled || system.Entity().Paused()) {
				continue
			}
			d.event = e // A copy, so that all a handler can pass on is Handled.
			ect.Call(system, func() { system.OnEvent(&d.event) })
			e.Handled = d.event.Handled && !broadcast
			if e.Handled && e.Kind == input.Press && part.foreground {
				d.capture(e, parts[i+1:])
			}
		}
	}
	e.Handled = e.Handled || captured
	d.dispatched.Execute(e)
	if d.online {
		d.forwarder.forward(e, d.rebinding)
	}
	return e.Handled
}

// capture notes that a foreground has handled a press, which only the parts above it have seen.
func (d *dispatcher) capture(e input.Event, above []layerPart[EventHandler]) {
	var sawPress []ect.Entity
	for _, part := range above {
		if part.layer != nil {
			sawPress = append(sawPress, part.entity())
		}
	}
	d.captured[keyOf(e)] = sawPress
}

// followCapture reports whether e is a repeat or the release of a captured press, and which layers saw that press.
// A release, or a new press, ends the capture.
func (d *dispatcher) followCapture(e input.Event) (sawPress []ect.Entity, captured bool) {
	key := keyOf(e)
	if e.Kind == input.Repeat || e.Kind == input.Release {
		sawPress, captured = d.captured[key]
	}
	if e.Kind == input.Press || e.Kind == input.Release {
		delete(d.captured, key)
	}
	return sawPress, captured
}
