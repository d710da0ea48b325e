package ui

import (
	"github.com/trellis/trellis/ect"
)

// focusMemory is where a window's focus was at the last update. It keeps the player's place when controls come and go: the
// focus stays on its control whatever is added, and if that one goes, it passes to what is nearest to it in the tree.
//
// It is state, written only by input and by the window's update, and never by a layout. A persistent window has one only
// while a gamepad steers its focus; otherwise the keys go back to the game when the focused control goes.
type focusMemory struct {
	Path      []focusStep // from the window down to the control; empty if nothing is remembered
	ByGamepad bool
}

// focusStep is an entity on the way to a control, with its place among its siblings.
type focusStep struct {
	Entity ect.Entity
	Index  int
}

// trackFocus brings the memory up to date, once in each tick.
func (s *WindowSystem) trackFocus() {
	memory := &s.lastFocus
	switch {
	case s.State == StateHidden, s.Layer == LayerPersistent && len(memory.Path) == 0:
		return
	case s.World().Online() && !s.Entity().Local(): // It takes no input.
		return
	}
	if c := s.lastControl(); c != nil {
		moved := s.remember(c)
		if moved && memory.ByGamepad {
			c.Reveal()
		}
	} else if len(memory.Path) > 0 && s.Layer == LayerPersistent || s.rememberedControl() != nil {
		// A list that is being built again has its new items running only when the pass ends.
		ect.AfterPass(s, s.replaceFocus)
	}
}

// replaceFocus remembers the control that stands in for one that has gone, or the first of a window that has just been shown.
func (s *WindowSystem) replaceFocus() {
	if s.State == StateHidden {
		return
	}
	c, hadOne := s.rememberedControl(), len(s.lastFocus.Path) > 0
	switch {
	case c == nil && s.Layer == LayerPersistent:
		s.lastFocus = focusMemory{}
	case c != nil && (hadOne || s.Layer != LayerPersistent):
		s.remember(c)
		if hadOne {
			c.Reveal()
		}
	}
}

// remember notes the way to a control, and reports whether that has changed.
func (s *WindowSystem) remember(c control) (changed bool) {
	old := s.lastFocus.Path
	if !s.counts(c.Entity()) || windowOf(c.Entity()) != s {
		s.lastFocus.Path = nil
		return false
	}
	depth := 1
	for e := c.Entity(); e != s.Entity(); e = e.Parent() {
		depth++
	}
	if depth != len(old) {
		s.lastFocus.Path, changed = make([]focusStep, depth), true
	}
	for e, i := c.Entity(), depth-1; i >= 0; e, i = e.Parent(), i-1 {
		step := focusStep{Entity: e}
		if i > 0 {
			step.Index = s.indexOf(e)
		}
		changed = changed || step != s.lastFocus.Path[i]
		s.lastFocus.Path[i] = step
	}
	return changed
}

// counts reports whether the memory may depend on an entity. A shared window's state must not depend on local ones.
func (s *WindowSystem) counts(e ect.Entity) bool { return e.Local() == s.Entity().Local() }

func (s *WindowSystem) indexOf(e ect.Entity) (index int) {
	if s.Entity().Local() {
		return e.Index()
	}
	for sibling := range e.Parent().Children() {
		if sibling == e {
			break
		}
		if s.counts(sibling) {
			index++
		}
	}
	return index
}

// lastControl returns the remembered control if it can still take the focus, or nil.
func (s *WindowSystem) lastControl() control {
	path := s.lastFocus.Path
	if len(path) == 0 || windowOf(path[len(path)-1].Entity) != s {
		return nil
	}
	return focusableOn(path[len(path)-1].Entity)
}

// rememberedControl returns the remembered control, or else the nearest to its place, or nil. It searches the entities above
// that place from the innermost outwards, so the focus stays in a list for as long as the list has an item.
func (s *WindowSystem) rememberedControl() control {
	if c := s.lastControl(); c != nil {
		return c
	}
	path := s.lastFocus.Path
	for i := len(path) - 2; i > 0; i-- {
		if windowOf(path[i].Entity) != s {
			continue
		}
		if c := s.nearestUnder(path[i].Entity, path[i+1:]); c != nil {
			return c
		}
	}
	return s.nearestUnder(s.Entity(), path[min(1, len(path)):])
}

// nearestUnder returns the control on or below e that is nearest to a path, or nil. At each level it takes the child at the
// path's index, else the last before it, else the first after it. With no path, it returns the first control.
func (s *WindowSystem) nearestUnder(e ect.Entity, path []focusStep) control {
	nearest, wanted := focusableOn(e), 0
	if len(path) > 0 {
		wanted, path = path[0].Index, path[1:]
	} else if nearest != nil {
		return nearest
	}
	index, found := 0, false
	for child := range e.Children() {
		if found && index > wanted {
			break
		}
		if _, nested := ect.Lookup[*WindowSystem](child); child.Active() && !nested {
			if c := s.nearestUnder(child, path); c != nil {
				nearest, found = c, true
			}
		}
		if s.counts(child) {
			index++
		}
	}
	return nearest
}

// focusableOn returns an entity's control if that can take the focus, or nil.
func focusableOn(e ect.Entity) control {
	for system := range e.Systems() {
		if c, ok := system.(control); ok && ect.IsRunning(c) {
			if isFocusable(c) && !e.Paused() {
				return c
			}
			break
		}
	}
	return nil
}
