package ui

import (
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// navigate moves the focus from n, which may be nil, or scrolls. It reports whether the scope has a use for such keys.
func (s *surface) navigate(scope *WindowSystem, n *node, intent Intent, e *input.Event) bool {
	if n != nil && n.stepsPastListEdge(intent, causeOf(e)) {
		return true
	}
	var to *node
	atEnd := true
	switch {
	case intent == IntentNext:
		to = s.nextInOrder(scope, n, e.Mods&input.Shift != 0)
	case n != nil && IntentLeft <= intent && intent <= IntentDown:
		to, atEnd = s.neighbor(scope, n, intent)
	}
	if atEnd && intent >= IntentUp && s.page(scope, n, intent) {
		return true
	}
	if to != nil {
		s.moveFocus(scope, to, causeOf(e))
	}
	return to != nil || n != nil
}

// page scrolls the view around n, or else another of the scope, and reports whether one moved. Up and down scroll another
// only if n is in none, and only one that the focus cannot enter.
func (s *surface) page(scope *WindowSystem, n *node, intent Intent) bool {
	var own *node
	if n != nil {
		own = n.scrollParent()
	}
	if own != nil && own.scrollFor(intent) {
		return true
	}
	for _, view := range s.scrolls {
		if view.scope() != scope {
			continue
		}
		enterable := slices.ContainsFunc(s.controls, func(n *node) bool { return n.takesFocus(scope) && n.parent.isIn(view) })
		if (own == nil && intent >= IntentPageUp || !enterable && (own == nil || intent >= IntentPageUp)) && view.scrollFor(intent) {
			return true
		}
	}
	return false
}

// scrollFor scrolls a view by a line or a page, and reports whether it moved.
func (n *node) scrollFor(intent Intent) bool {
	by := n.theme.ControlHeight
	if intent >= IntentPageUp {
		by = n.rect.H() * 0.9
	}
	if intent == IntentUp || intent == IntentPageUp {
		by = -by
	}
	return n.scrollBy(pixel.V(0, by)) != pixel.ZV
}

// handleFocusKey lets one of a window's FocusKeys do for the persistent windows and the widgets outside any what Tab does: give
// them the keys. If they have the keys already it gives them up and leaves the press to the layer below, whose turn is next.
func (s *surface) handleFocusKey(e *input.Event) bool {
	lists := func(w *WindowSystem) bool {
		return w.State != StateHidden && slices.Contains(w.Component().FocusKeys, e.Key)
	}
	if _, blocked := s.modal(); blocked || !e.Pressed(e.Key) || !slices.ContainsFunc(s.windows, lists) {
		return false
	}
	if n := s.focused(); n != nil && n.keepsKeys() {
		s.moveFocus(nil, nil, byGamepad)
		return false
	}
	first := s.nextInOrder(nil, nil, false)
	if first != nil {
		s.moveFocus(nil, first, byGamepad)
	}
	return first != nil
}
