package ui

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// route gives an event to the surface. A release or a repeat is taken if its press was, and only then.
func (s *surface) route(e *input.Event) {
	lc, taken := s.cache, s.takenKeys()
	was := slices.Contains(*taken, e.Key)
	if e.Kind == input.Press || e.Kind == input.Release {
		*taken = slices.DeleteFunc(*taken, func(k input.Key) bool { return k == e.Key })
	}
	if e.Kind == input.Move || e.Key.IsMouse() {
		lc.pointer, lc.hasPointer, lc.keysLast = e.Position, true, false
		s.movePointerOver(e.Position)
	} else if e.Kind == input.Press {
		lc.keysLast = true
	}
	if e.Kind == input.Move || e.Kind == input.Press || e.Kind == input.Repeat {
		lc.attentionMoved = lc.world.Tick()
	}
	switch e.Kind {
	case input.Move:
		if !s.handleDrag(e) {
			return
		}
	case input.Press:
		e.Handled = s.bindsKey(e.Key) || s.routePress(e)
		if e.Handled {
			*taken = append(*taken, e.Key)
		}
	case input.Release:
		e.Handled = e.Key == input.MouseButtonLeft && s.handleDrag(e) || was
	case input.Repeat:
		e.Handled = was
		if was {
			s.handleKey(e)
		}
	case input.Text, input.Paste, input.Copy, input.Cut:
		e.Handled = s.handleKey(e)
	case input.Axis:
		window, _ := s.modal()
		e.Handled = window != nil && e.Value != 0 && intentOf(e.Key) != IntentNone && s.focused() != nil
	case input.Scroll:
		e.Handled = s.handleWheel(e)
	default:
	}
	if e.Handled || e.Kind == input.Move {
		lc.invalidate()
	}
}

// routePress handles the press of a key or a button, and reports whether the UI took it. A modal window passes a press that
// it took on to its own Inputs, for PressedKey, unless that closed it or is a click on a control.
func (s *surface) routePress(e *input.Event) (taken bool) {
	window, _ := s.modal()
	onControl := false
	if e.Key.IsMouse() {
		found, _ := s.hitTest(e.Position)
		onControl = e.Key == input.MouseButtonLeft && found.nearestControl() != nil && isFocusable(found.nearestControl().control)
		taken = s.handlePress(e)
	} else {
		taken = s.handleKey(e)
	}
	if !taken || onControl || window == nil || !window.IsShown() {
		return taken
	}
	for in := range ect.Under[*builtin.InputSystem](window.Entity()) {
		if windowOf(in.Entity()) == window && !in.Entity().Paused() {
			handled := *e
			handled.Handled = true
			ect.Call(in, func() { in.OnEvent(&handled) })
		}
	}
	return true
}

// takenKeys returns the keys that are down and whose press the surface took.
func (s *surface) takenKeys() *[]input.Key {
	if len(s.stacks) > 0 {
		return &s.stacks[0].taken
	}
	if s.cache.taken[s.id] == nil {
		s.cache.taken[s.id] = new([]input.Key)
	}
	return s.cache.taken[s.id]
}

// modal reports whether a window keeps input from the persistent windows and the widgets outside any. It returns the
// window that has the input instead, which is nil while the top one is on its way out.
func (s *surface) modal() (window *WindowSystem, blocked bool) {
	for _, w := range slices.Backward(s.windows) {
		if w.State == StateHidden || w.Layer == LayerPersistent {
			continue
		}
		blocked = true
		if !w.isClosing() {
			if w.isCovered() {
				break
			}
			return w, true
		}
	}
	return nil, blocked
}

// hitTest returns the node that the pointer would work at a point, and whether the UI takes the pointer there.
func (s *surface) hitTest(p pixel.Vec) (n *node, taken bool) {
	return s.hitTestAmong(p, func(n *node) bool { return n.solid })
}

// pointedAt returns the nearest node that is wanted on or above the topmost one at a point, or nil. It need not be solid.
func (s *surface) pointedAt(p pixel.Vec, wanted func(*node) bool) *node {
	n, _ := s.hitTestAmong(p, func(n *node) bool { return n.solid || wanted(n) })
	for n != nil && !wanted(n) {
		n = n.parent
	}
	return n
}

func (s *surface) hitTestAmong(p pixel.Vec, counts func(*node) bool) (n *node, taken bool) {
	if dropdown := s.openDropdown(); hasExtras && dropdown != nil {
		return dropdown.place.node, true
	}
	window, blocked := s.modal()
	for _, top := range slices.Backward(s.screen.childNodes) {
		if blocked && (window == nil || top.window != window) || top.window != nil && top.window.isCovered() {
			continue
		}
		if found := top.hitAmong(p, counts); found != nil {
			return found, true
		}
	}
	return nil, blocked
}

func (s *surface) handlePress(e *input.Event) bool {
	found, taken := s.hitTest(e.Position)
	if e.Key != input.MouseButtonLeft {
		return taken
	}
	s.releasePointer()
	window, blocked := s.modal()
	n := found.nearestControl()
	switch {
	case found != nil && found.scroll != nil && found.grabBar(e.Position):
	case n != nil && n.control.isUsable():
		c := n.control
		c.state().Held = true
		s.moveFocus(n.scope(), n, byClick)
		if ect.IsRunning(c) {
			s.cache.refresh()
			send(c, *e, IntentNone)
		}
	case !blocked && (taken || s.focused() != nil):
		s.moveFocus(nil, nil, byClick)
	case found == nil && window != nil && window.Layer == LayerPopup && window.CloseOnBackdrop:
		window.Close()
	}
	return taken
}

// releasePointer forgets a press whose release never came, as when the layer was paused meanwhile.
func (s *surface) releasePointer() {
	for _, n := range s.controls {
		n.control.state().Held = false
	}
	for _, n := range s.scrolls {
		*n.bar = barDrag{}
	}
}

// handleDrag gives a move or release to what the left button went down on, and reports whether there is such a thing.
// A control whose window has lost the input meanwhile gets neither.
func (s *surface) handleDrag(e *input.Event) bool {
	for _, n := range s.scrolls {
		if n.bar.Held {
			n.dragBar(e.Position)
			n.bar.Held = e.Kind == input.Move
			return true
		}
	}
	for _, n := range s.controls {
		if state := n.control.state(); state.Held {
			live := s.takesInput(n) && n.control.isUsable()
			state.Held = live && e.Kind == input.Move
			if live {
				send(n.control, *e, IntentNone)
			}
			return true
		}
	}
	return false
}

func (s *surface) takesInput(n *node) bool { return !n.paused && s.hasInput(n.scope()) }

func (s *surface) hasInput(scope *WindowSystem) bool {
	window, blocked := s.modal()
	return scope == window && (window != nil || !blocked)
}

// handleWheel offers the wheel to the control under the pointer, and then scrolls the innermost ScrollView there that
// can go that way.
func (s *surface) handleWheel(e *input.Event) bool {
	const notch = 48
	n, taken := s.hitTest(e.Position)
	if over := n.nearestControl(); over != nil && over.control.isUsable() {
		if send(over.control, *e, IntentNone) {
			return true
		}
		s.cache.refresh()
		n, _ = s.hitTest(e.Position)
	}
	for ; n != nil; n = n.parent {
		if n.scroll == nil {
			continue
		}
		by := pixel.V(-e.Delta.X, -e.Delta.Y).Scaled(notch)
		if by.X == 0 && (e.Mods&input.Shift != 0 || n.scroll.Horizontal && !n.scroll.Vertical) {
			by = pixel.V(by.Y, 0)
		}
		if n.scrollBy(by) != pixel.ZV {
			break
		}
	}
	return taken
}
