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
	for _, part := range slices.Backward(s.handlers.collect(s.world)) {
		for _, system := range slices.Backward(part.systems) {
			if !s.hears(system) || !broadcast && (e.Handled || system.Entity().Paused()) {
				continue
			}
			s.event = e // A copy, so that all a handler can pass on is Handled.
			ect.Call(system, func() { system.OnEvent(&s.event) })
			e.Handled = s.event.Handled && !broadcast
		}
	}
	if s.dispatched.Execute(e); s.online {
		s.forward(e)
	}
	return e.Handled
}

func (s *Stage) hears(system ect.AnySystem) bool {
	return ect.IsRunning(system) && (!s.online || system.Entity().Local())
}
