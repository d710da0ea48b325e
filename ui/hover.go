package ui

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
)

// Hover tells when the player's attention comes to its entity's box, and goes: when the pointer is over it, or the keys have put the
// focus in it. So a gamepad has it too.
type Hover struct{}

// System returns the state in which a Hover starts.
func (Hover) System() HoverSystem { return HoverSystem{} }

// HoverSystem runs a [Hover].
type HoverSystem struct {
	widget[Hover]
	// Entered and Exited take turns, in the update. Exited is also executed when the entity is hidden.
	Entered, Exited actions.Action[struct{}]

	pointed, over bool
}

// IsOver reports whether Entered is the latest to have been executed.
func (s *HoverSystem) IsOver() bool { return s.over }

func (s *HoverSystem) configure(n *node) { n.hover, n.surface.hovers = s, append(n.surface.hovers, n) }

// movePointerOver notes which of the surface's hovers the pointer is in.
func (s *surface) movePointerOver(p pixel.Vec) {
	if !hasExtras {
		return
	}
	if len(s.hovers) == 0 {
		return
	}
	innermost := s.pointedAt(p, func(n *node) bool { return n.hover != nil })
	for _, n := range s.hovers {
		n.hover.pointed = innermost.isIn(n)
	}
}

// OnUpdate executes the actions.
func (s *HoverSystem) OnUpdate(float64) {
	if s.World().Online() && !s.Entity().Local() { // It takes no input.
		return
	}
	n := s.box()
	if n == nil || !n.surface.takesInput(n) {
		s.pointed = false
		s.set(false)
		return
	}
	focused := n.surface.focused()
	s.set(s.pointed || focused.isIn(n) && !focused.control.state().Quiet)
}

func (s *HoverSystem) set(over bool) {
	if over == s.over {
		return
	}
	s.over = over
	if over {
		s.Entered.Execute(struct{}{})
	} else {
		s.Exited.Execute(struct{}{})
	}
}

// OnStop leaves the layout, and ends a hover.
func (s *HoverSystem) OnStop() {
	s.widget.OnStop()
	s.pointed = false
	s.set(false)
}
