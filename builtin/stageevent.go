package builtin

import (
	"slices"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// Dispatch sends an event to the debug panels and then down the layers, and reports whether it was handled.
// It is for hosts, which call it in a tick, before the update. A Resize sets the logical size,
// and an event of no kind only says where the pointer is.
func (s *Stage) Dispatch(e input.Event) (handled bool) {
	if s.pointer = e.Position; e.Kind == 0 {
		return false
	}
	if e.Kind == input.Resize {
		s.size = e.Size
	}
	s.online = isOnline(s.world)
	broadcast := e.Kind == input.Resize || e.Kind == input.Focus || e.Kind == input.Blur
	s.event = e
	e.Handled = !broadcast && s.gui.handle(s, &s.event)
	heardBy, kept := s.keptPress(e)
	parts := s.handlers.collect(s.world)
	for i, part := range slices.Backward(parts) {
		if kept && !part.foreground && !slices.Contains(heardBy, part.entity()) {
			continue
		}
		for _, system := range slices.Backward(part.systems) {
			if !s.hears(system) || !broadcast && (e.Handled || system.Entity().Paused()) {
				continue
			}
			s.event = e // A copy, so that all a handler can pass on is Handled.
			ect.Call(system, func() { system.OnEvent(&s.event) })
			if e.Handled = s.event.Handled && !broadcast; e.Handled && e.Kind == input.Press && part.foreground {
				s.keepPress(e, parts[i+1:])
			}
		}
	}
	e.Handled = e.Handled || kept
	if s.dispatched.Execute(e); s.online {
		s.forward(e)
	}
	return e.Handled
}

// keepPress notes that a foreground has handled a press, which only the parts above it have heard.
func (s *Stage) keepPress(e input.Event, above []layerPart[EventHandler]) {
	var heardBy []ect.Entity
	for _, part := range above {
		if part.layer != nil {
			heardBy = append(heardBy, part.entity())
		}
	}
	s.kept[control{e.Key, e.Gamepad}] = heardBy
}

// keptPress reports whether e is a repeat or the release of a press that a foreground handled, and which layers heard that.
// The stage remembers this, because the press may have ended the system that handled it.
func (s *Stage) keptPress(e input.Event) (heardBy []ect.Entity, kept bool) {
	key := control{e.Key, e.Gamepad}
	if e.Kind == input.Repeat || e.Kind == input.Release {
		heardBy, kept = s.kept[key]
	}
	if e.Kind == input.Press || e.Kind == input.Release {
		delete(s.kept, key)
	}
	return heardBy, kept
}

func (s *Stage) hears(system ect.AnySystem) bool {
	return ect.IsRunning(system) && (!s.online || system.Entity().Local())
}
