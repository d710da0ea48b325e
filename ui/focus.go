package ui

import (
	"math"
	"slices"

	"github.com/faiface/pixel"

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
	_, pointerOnly := n.control.(*DragAreaSystem)
	return n.scope() == scope && n.control.isUsable() && !pointerOnly && !n.paused
}

// focused returns the control that has the keyboard, or nil.
func (s *surface) focused() *node {
	if s.cache.keyboardOwner() != s {
		return nil
	}
	return s.focusTarget()
}

// focusTarget returns the control that has the keyboard whenever the surface has, or nil. In a window that has named none, it
// is the first.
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
	if window == nil {
		return nil
	}
	return s.nextInOrder(window, nil, false)
}

// moveFocus gives a scope's focus to a control, or to none. It may run the game's handlers.
func (s *surface) moveFocus(scope *WindowSystem, to *node, quiet bool) {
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
		send(entered, input.Event{Kind: input.Focus}, CommandNone)
	}
	if from != nil && ect.IsRunning(from) {
		send(from, input.Event{Kind: input.Blur}, CommandNone)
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

// nearestToward returns the control nearest to n in a direction, or nil. It stays in n's ScrollView while it can.
func (s *surface) nearestToward(scope *WindowSystem, n *node, c Command) *node {
	if n == nil {
		return nil
	}
	var best *node
	least, view := math.Inf(1), n.scrollParent()
	for _, other := range s.controls {
		if other == n || !other.takesFocus(scope) {
			continue
		}
		from, to, cost := n.rect, other.rect, 0.0
		if other.scrollParent() != view {
			const leaving = 1e9
			to, cost = other.visible(), leaving
			if to.Area() == 0 {
				continue
			}
		}
		cost += distance(facingRight(from, c), facingRight(to, c))
		if cost < least {
			best, least = other, cost
		}
	}
	return best
}

// facingRight turns r so that the direction c points right.
func facingRight(r pixel.Rect, c Command) pixel.Rect {
	if c == CommandUp || c == CommandDown {
		r = pixel.R(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
	}
	if c == CommandLeft || c == CommandDown {
		r.Min.X, r.Max.X = -r.Max.X, -r.Min.X
	}
	return r
}

// distance is infinite unless to lies right of from, and counts a step aside for more than one ahead.
func distance(from, to pixel.Rect) float64 {
	if to.Min.X < from.Center().X || to.Center().X < from.Max.X {
		return math.Inf(1)
	}
	aside := max(to.Min.Y-from.Max.Y, from.Min.Y-to.Max.Y, 0)
	return max(to.Min.X-from.Max.X, 0) + 2*aside + math.Abs(to.Center().Y-from.Center().Y)/1000
}
