package ui

import (
	"slices"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// scope returns the window that the focus stays within. It is nil for the persistent windows and the widgets outside
// any, which share one scope. Each scope remembers its focus, which is how that returns to a popup's opener.
func (n *node) scope() *WindowSystem {
	if n.window == nil || n.window.Layer == LayerPersistent {
		return nil
	}
	return n.window
}

func (n *node) takesFocus(scope *WindowSystem) bool {
	return n.scope() == scope && isFocusable(n.control) && !n.paused
}

func isFocusable(c control) bool {
	_, pointerOnly := c.(*DragAreaSystem)
	return c.isUsable() && !pointerOnly
}

// focusCause is what moves the focus.
type focusCause uint8

const (
	byKeyboard focusCause = iota // or by a call of Focus
	byClick
	byGamepad
)

func causeOf(e *input.Event) focusCause {
	if e.Key.IsGamepad() {
		return byGamepad
	}
	return byKeyboard
}

// focused returns the control that has the keyboard, or nil.
func (s *surface) focused() *node {
	if s.cache.keyboardOwner() != s {
		return nil
	}
	return s.focusTarget()
}

// focusTarget returns the control that has the keyboard whenever the surface has, or nil. That is the one that was last given
// the focus, else the one at the place that its window remembers, and else a modal window's first.
func (s *surface) focusTarget() *node {
	window, blocked := s.modal()
	if blocked && window == nil {
		return nil
	}
	for _, n := range s.controls {
		if n.control.state().Focused && n.takesFocus(window) {
			return n
		}
	}
	for _, w := range s.windows {
		if w != window && (window != nil || w.Layer != LayerPersistent) || len(w.lastFocus.Path) == 0 {
			continue
		}
		if c := w.rememberedControl(); c != nil {
			if i := slices.IndexFunc(s.controls, func(n *node) bool { return n.control == c }); i >= 0 {
				return s.controls[i]
			}
		}
	}
	if window == nil {
		return nil
	}
	return s.nextInOrder(window, nil, false)
}

// moveFocus gives a scope's focus to a control, or to none. It may run the game's handlers.
func (s *surface) moveFocus(scope *WindowSystem, to *node, cause focusCause) {
	quiet := cause == byClick
	var from control
	owner := s.cache.keyboardOwner()
	for _, other := range s.cache.surfaces {
		if other != s && (other != owner || !s.mayTakeFrom(owner, scope)) {
			continue
		}
		if n := other.focusTarget(); n != nil && n != to && (other != s || n.scope() == scope) {
			from = n.control
		}
		for _, n := range other.controls {
			if state := n.control.state(); n.scope() == scope || other != s && n.scope() == nil {
				state.Focused, state.Quiet = n == to, n == to && quiet
			}
		}
		for _, w := range other.windows {
			if w == scope || w.Layer == LayerPersistent && (scope == nil || other != s) {
				w.lastFocus = focusMemory{}
			}
		}
	}
	if to != nil && to.window != nil && (scope != nil || cause == byGamepad) {
		to.window.lastFocus.ByGamepad = cause == byGamepad
		to.window.remember(to.control)
	}
	var entered control
	if to != nil {
		to.control.state().Since = s.cache.world.Tick()
	}
	if to != nil && !quiet {
		to.reveal()
		entered = to.control
	}
	s.cache.invalidate()
	if entered != nil {
		send(entered, input.Event{Kind: input.Focus}, IntentNone)
	}
	if from != nil && ect.IsRunning(from) {
		send(from, input.Event{Kind: input.Blur}, IntentNone)
	}
}

// keepFocusOn stops the focus from going back to a control that lost it by being locked or paused. The player has begun to
// use n, which stood in for that one.
func (s *surface) keepFocusOn(n *node) {
	for _, other := range s.controls {
		if other != n && other.scope() == n.scope() {
			other.control.state().Focused = false
		}
	}
}

// nextInOrder returns the control after or before n in tree order, going round. From nil it is the first or the last.
func (s *surface) nextInOrder(scope *WindowSystem, n *node, backward bool) *node {
	count, step := len(s.controls), 1
	at := slices.Index(s.controls, n)
	if backward {
		at, step = max(at, 0), count-1
	}
	for range count {
		at = (at + step) % count
		if s.controls[at].takesFocus(scope) {
			return s.controls[at]
		}
	}
	return nil
}
