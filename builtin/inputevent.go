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
		s.pointer = s.stage.Get().pointer
		s.stage.Get().dispatched.Subscribe(s, s.overhear)
	}
}

// OnStop lets go of everything, since a stopped system hears no release.
func (s *InputSystem) OnStop() { s.down, s.taken, s.sticks, s.latest = nil, nil, nil, tickInput{} }

// OnEvent takes in an event that has reached this layer.
func (s *InputSystem) OnEvent(e *input.Event) { s.apply(*e) }

// overhear gets every event once it has been through the layers, and takes in those that let something go.
func (s *InputSystem) overhear(e input.Event) {
	switch c := (control{e.Key, e.Gamepad}); e.Kind {
	case input.Press:
		if e.Handled && !slices.Contains(s.down, c) && !slices.Contains(s.taken, c) {
			s.taken = append(s.taken, c)
		}
	case input.Release:
		s.release(c)
	case input.Axis:
		if i := s.stickOf(c); i >= 0 && e.Value < s.sticks[i].Value {
			s.push(c, e.Value)
		}
	}
}

// apply is the one way in for an event that counts.
func (s *InputSystem) apply(e input.Event) {
	if e.Gamepad != 0 && s.Gamepad != 0 && e.Gamepad != s.Gamepad {
		return
	}
	s.pointer = e.Position
	switch c := (control{e.Key, e.Gamepad}); e.Kind {
	case input.Press:
		s.press(c)
	case input.Repeat:
		// The key went down before this system listened: a hero who respawns keeps walking.
		if !slices.Contains(s.down, c) && !slices.Contains(s.taken, c) {
			s.down = append(s.down, c)
		}
	case input.Release:
		s.release(c)
	case input.Axis:
		s.push(c, e.Value)
	case input.Move:
		s.thisTick().Motion = s.now().Motion.Add(e.Delta)
	case input.Scroll:
		s.thisTick().Wheel = s.now().Wheel.Add(e.Delta)
	case input.Blur:
		for s.sticks, s.taken = nil, nil; len(s.down) > 0; {
			s.release(s.down[0])
		}
	}
}

func (s *InputSystem) thisTick() *tickInput {
	s.latest = s.now()
	s.latest.Tick = s.World().Tick()
	return &s.latest
}

func (s *InputSystem) press(c control) {
	s.down = without(s.down, c) // it may be left over from a saved game
	names, now := s.idleBindings(c.Key), s.thisTick()
	s.down = append(s.down, c)
	if now.Pressed = append(now.Pressed, names...); now.Key == 0 {
		now.Key = c.Key
	}
	for _, name := range names {
		s.BindingPressed.Execute(name)
	}
}

func (s *InputSystem) release(c control) {
	if s.taken = without(s.taken, c); !slices.Contains(s.down, c) {
		return
	}
	s.down = without(s.down, c)
	names, now := s.idleBindings(c.Key), s.thisTick()
	now.Released = append(now.Released, names...)
	for _, name := range names {
		s.BindingReleased.Execute(name)
	}
}

func (s *InputSystem) push(c control, value float64) {
	s.sticks = slices.DeleteFunc(s.sticks, func(st stick) bool { return st.Control == c })
	if value > 0 {
		s.sticks = append(s.sticks, stick{c, min(value, 1)})
	}
}

// idleBindings returns, sorted, the names that key is bound to and that no key holds.
func (s *InputSystem) idleBindings(key input.Key) (names []string) {
	for name, keys := range s.Bindings {
		if slices.Contains(keys, key) && !s.anyDown(keys) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func without(controls []control, c control) []control {
	return slices.DeleteFunc(controls, func(other control) bool { return other == c })
}
