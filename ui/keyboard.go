package ui

import (
	"slices"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
)

// handleKey routes a press, a repeat or typed text, and reports whether the UI took it. A key that works a button or shows a
// window does not go on to type into a field that it has opened.
func (s *surface) handleKey(e *input.Event) bool {
	lc, tick := s.cache, s.cache.world.Tick()
	muted := lc.skipTextTick == tick
	lc.skipTextTick = 0
	if muted && e.Kind == input.Text {
		return true
	}
	n := s.focused()
	typing := n != nil && n.control.takesText()
	taken := s.routeKey(e)
	if taken && !typing && isPrintable(e.Key) {
		lc.skipTextTick = tick
	}
	return taken
}

func (s *surface) routeKey(e *input.Event) bool {
	intent := intentOf(e.Key)
	if e.Mods&^input.Shift != 0 || e.Kind == input.Repeat && (intent == IntentActivate || intent == IntentCancel) {
		intent = IntentNone
	}
	if taken, covered := s.othersHaveKeyboard(); taken {
		return !covered && !s.cache.keyboardOwner().wantsKey(e, intent) && s.handleHotkey(e)
	}
	window, blocked := s.modal()
	n := s.focused()
	if n != nil && !blocked && !n.keepsKeys() && e.Key != input.KeyEnter && e.Key != input.KeyKPEnter {
		return intent == IntentNext && s.navigate(nil, n, intent, e) || s.handleHotkey(e) || s.handleFocusKey(e)
	}
	if carried := s.carried(); carried != nil && carried.handleKey(n, e, intent) {
		return true
	}
	if n != nil {
		if intent != IntentNone || e.Kind == input.Text || e.IsClipboard() {
			s.keepFocusOn(n)
		}
		to, key := n.control, s.id
		if send(to, *e, intent) {
			return true
		}
		// A handler that did not use the key may still have changed the UI.
		s.cache.refresh()
		n = s.focused()
		if s.id != key || n == nil || n.control != to {
			return true
		}
	}
	switch {
	case intent == IntentCancel && blocked:
		return s.handleEscape()
	case intent == IntentCancel && n != nil:
		s.moveFocus(nil, nil, causeOf(e))
		return true
	case intent == IntentNone || intent == IntentCancel || blocked && window == nil:
	case (blocked || n != nil || intent == IntentNext) && s.navigate(window, n, intent, e):
		return true
	}
	return s.handleHotkey(e) || s.handleFocusKey(e)
}

// wantsKey reports whether a key is for the surface that owns the keyboard, even if it is a hotkey in a higher layer.
func (s *surface) wantsKey(e *input.Event, intent Intent) bool {
	_, blocked := s.modal()
	n := s.focusTarget()
	if n == nil {
		return blocked && intent != IntentNone
	}
	return n.control.takesText() && isPrintable(e.Key) || intent != IntentNone && (blocked || n.keepsKeys())
}

// handleEscape closes the top window that is not on its way out, and reports whether there is one.
func (s *surface) handleEscape() bool {
	for _, w := range slices.Backward(s.windows) {
		if w.State == StateHidden || w.Layer == LayerPersistent || w.isClosing() {
			continue
		}
		if w.CloseOnEscape && w.Layer != LayerOverlay {
			w.Close()
		} else {
			w.Escaped.Execute(struct{}{})
		}
		return true
	}
	return false
}

// handleHotkey closes the top window by one of its keys, or with no such window shows the first that has the key.
func (s *surface) handleHotkey(e *input.Event) bool {
	if e.Kind != input.Press {
		return false
	}
	if top, _ := s.modal(); top != nil {
		return slices.Contains(top.Hotkeys, e.Key) && top.Close()
	}
	if slices.ContainsFunc(s.windows, func(w *WindowSystem) bool { return w.Layer != LayerPersistent && w.IsShown() }) {
		return false
	}
	for _, w := range s.windows {
		if slices.Contains(w.Hotkeys, e.Key) && ect.IsRunning(w) && w.Show() {
			return true
		}
	}
	return false
}
