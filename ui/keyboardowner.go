package ui

import "slices"

// keyboardOwner returns the one surface that gets keys, or nil if any may. That is the highest with a window over its
// persistent ones, unless a control in a surface above that has been given the keyboard since the window was shown.
func (lc *layoutCache) keyboardOwner() *surface {
	var holder *surface
	var held *node
	for _, s := range slices.Backward(lc.surfaces) {
		if s.leaderPaused || lc.world.Online() && !s.id.local {
			continue
		}
		if _, blocked := s.modal(); blocked {
			if held != nil && held.keepsKeys() && held.control.state().Since > s.latestShowTick() {
				return holder
			}
			return s
		}
		if held == nil {
			held = s.focusTarget()
			if held != nil {
				holder = s
			}
		}
	}
	return holder
}

// latestShowTick returns the latest tick in which a window that is up, and not persistent, was shown.
func (s *surface) latestShowTick() (tick uint64) {
	for _, w := range s.windows {
		if w.Layer != LayerPersistent {
			tick = max(tick, w.showing.Since)
		}
	}
	return tick
}

// othersHaveKeyboard reports whether another surface owns the keyboard, and whether a window of that one covers this one.
func (s *surface) othersHaveKeyboard() (taken, covered bool) {
	owner := s.cache.keyboardOwner()
	if owner == nil || owner == s {
		return false, false
	}
	_, blocked := owner.modal()
	return true, blocked && slices.Index(s.cache.surfaces, owner) > slices.Index(s.cache.surfaces, s)
}

// keepsKeys reports whether a focused control that shares the keyboard with the game gets all the keys that it can use.
// After a click on a button of the HUD, Space must still jump and the arrows walk.
func (n *node) keepsKeys() bool {
	dropdown, ok := n.control.(*DropdownSystem)
	return n.control.takesText() || !n.control.state().Quiet || ok && dropdown.open
}

// mayTakeFrom reports whether moving the focus in a scope of s clears it in the surface that owns the keyboard. It never
// does if that has a modal window, which must get its focus back later.
func (s *surface) mayTakeFrom(owner *surface, scope *WindowSystem) bool {
	_, blocked := owner.modal()
	return !blocked && s.hasInput(scope)
}
