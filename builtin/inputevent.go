package builtin

import (
	"slices"
	"sync"

	"github.com/trellis/trellis/builtin/input"
)

// OnStart finds the pointer, and listens for the releases that do not reach this layer.
func (s *InputSystem) OnStart() {
	if s.unbound == nil {
		s.unbound = &sync.Map{}
	}
	if !s.followPlayer() {
		s.pointer = s.stage.Get().events.pointer
		s.stage.Get().events.dispatched.Subscribe(s, s.afterDispatch)
	}
}

// OnStop lets go of everything, since a stopped system hears no release.
func (s *InputSystem) OnStop() {
	s.down, s.taken, s.sticks, s.latest, s.handledPress = nil, nil, nil, tickInput{}, tickKey{}
}

// OnEvent takes in an event that has reached this layer. A press that is Handled already counts for PressedKey alone: a
// window passes those that it takes on to the Inputs in it.
func (s *InputSystem) OnEvent(e *input.Event) {
	if !e.Handled {
		s.apply(*e, s.stage.Get().events.rebinding)
		return
	}
	if _, seen := s.PressedKey(); !seen && e.Kind == input.Press && s.follows(e.Gamepad) {
		s.handledPress = tickKey{s.World().Tick(), e.Key}
	}
}

// follows reports whether the events of a gamepad count. Those of other devices, whose number is 0, always do.
func (s *InputSystem) follows(gamepad int) bool {
	return gamepad == 0 || s.Gamepad == 0 || gamepad == s.Gamepad
}

// afterDispatch gets every event once it has been through the layers, and applies those that release a key or ease a stick.
func (s *InputSystem) afterDispatch(e input.Event) {
	switch c := keyOf(e); e.Kind {
	case input.Press:
		if e.Handled && !s.isDown(c) && !slices.Contains(s.taken, c) {
			s.taken = append(s.taken, c)
		}
	case input.Release:
		s.release(c)
	case input.Axis:
		if i := s.stickOf(c); i >= 0 && e.Value < s.sticks[i].Value {
			s.easeStick(c, e.Value)
		}
	}
}

// apply updates the state for an event that has reached this Input, whether through the layers or as a command.
func (s *InputSystem) apply(e input.Event, own rebinding) {
	if !s.follows(e.Gamepad) || e.Finger != 0 {
		return
	}
	s.pointer = e.Position
	switch c := keyOf(e); e.Kind {
	case input.Press:
		s.press(c, s.controlsOf(c, own))
	case input.Repeat:
		// The key went down before this system listened: a hero who respawns keeps walking.
		if !s.isDown(c) && !slices.Contains(s.taken, c) {
			s.down = append(s.down, s.controlsOf(c, own)...)
		}
	case input.Release:
		s.release(c)
	case input.Axis:
		s.setStick(c, s.controlsOf(c, own), e.Value)
	case input.Move:
		s.thisTick().Motion = s.tickSoFar().Motion.Add(e.Delta)
	case input.Scroll:
		s.thisTick().Wheel = s.tickSoFar().Wheel.Add(e.Delta)
	case input.Blur:
		s.sticks, s.taken = nil, nil
		for len(s.down) > 0 {
			s.release(s.down[0])
		}
	}
}

func (s *InputSystem) thisTick() *tickInput {
	s.latest = s.tickSoFar()
	s.latest.Tick = s.World().Tick()
	return &s.latest
}

func (s *InputSystem) press(c deviceKey, controls []deviceKey) {
	s.down = without(s.down, c) // it may be left over from a saved game
	names, now := s.unheldBindings(controls), s.thisTick()
	s.down = append(s.down, controls...)
	now.Pressed = append(now.Pressed, names...)
	if now.Key == 0 {
		now.Key = c.Key
	}
	for _, name := range names {
		s.BindingPressed.Execute(name)
	}
}

func (s *InputSystem) release(c deviceKey) {
	s.taken = without(s.taken, c)
	if !s.isDown(c) {
		return
	}
	controls := slices.DeleteFunc(slices.Clone(s.down), func(other deviceKey) bool { return !other.isOn(c) })
	s.down = without(s.down, c)
	names, now := s.unheldBindings(controls), s.thisTick()
	now.Released = append(now.Released, names...)
	for _, name := range names {
		s.BindingReleased.Execute(name)
	}
}

func (s *InputSystem) isDown(c deviceKey) bool { return slices.ContainsFunc(s.down, c.isOn) }

func (s *InputSystem) setStick(c deviceKey, controls []deviceKey, value float64) {
	s.easeStick(c, 0)
	for i := 0; value > 0 && i < len(controls); i++ {
		s.sticks = append(s.sticks, stick{controls[i], min(value, 1)})
	}
}

// easeStick moves a stick that is off centre back towards it.
func (s *InputSystem) easeStick(c deviceKey, value float64) {
	var buffer [4]deviceKey
	controls := buffer[:0]
	s.sticks = slices.DeleteFunc(s.sticks, func(st stick) bool {
		if st.Control.isOn(c) {
			controls = append(controls, st.Control)
		}
		return st.Control.isOn(c)
	})
	for i := 0; value > 0 && i < len(controls); i++ {
		s.sticks = append(s.sticks, stick{controls[i], value})
	}
}

// unheldBindings returns, sorted, the names that some controls count for and that no key holds.
func (s *InputSystem) unheldBindings(controls []deviceKey) (names []string) {
	for name, keys := range s.Bindings {
		if slices.ContainsFunc(controls, func(c deviceKey) bool { return c.holds(name, keys) }) && !s.anyDown(name, keys) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func without(controls []deviceKey, c deviceKey) []deviceKey {
	return slices.DeleteFunc(controls, c.isOn)
}
