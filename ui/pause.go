package ui

import (
	"errors"
	"fmt"
	"slices"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

var errPausesItself = errors.New("the window is in it, and could never be closed; move the window to another layer")

// pausable returns the layer with a name, or else the entity at that path from the root or from the window.
func (s *WindowSystem) pausable(name string) (ect.Entity, error) {
	e, ok := layerNamed(s.World(), name)
	if !ok {
		e, ok = s.World().Find(name)
	}
	if !ok {
		e, ok = s.Entity().Find(name)
	}
	if !ok {
		return e, fmt.Errorf("pauses: there is no layer %q; give a layer's name or an entity's path", name)
	}
	for above := s.Entity(); above.Alive(); above = above.Parent() {
		if above == e {
			return e, fmt.Errorf("pauses: cannot pause %q: %w", name, errPausesItself)
		}
	}
	return e, nil
}

func layerNamed(world *ect.World, name string) (ect.Entity, bool) {
	for stack := range ect.All[*builtin.LayerStackSystem](world) {
		for child := range stack.Entity().Children() {
			if child.Name() == name {
				return child, true
			}
		}
	}
	return ect.Entity{}, false
}

func (s *WindowSystem) pause() {
	for _, name := range s.Pauses {
		e, err := s.pausable(name)
		if err != nil {
			s.World().Logf("%s: Window.%v", s.Entity(), err)
			continue
		}
		s.paused = append(s.paused, e)
		s.hold(e, true)
	}
}

func (s *WindowSystem) resume() {
	paused := s.paused
	s.paused = nil
	for _, e := range paused {
		s.hold(e, false)
	}
}

// hold pauses e on the window's behalf, or lets it go on unless something else keeps it paused.
func (s *WindowSystem) hold(e ect.Entity, on bool) {
	if layer, ok := ect.Lookup[*builtin.LayerSystem](e); ok {
		layer.Hold(s.Entity(), on)
		return
	}
	for other := range ect.All[*WindowSystem](s.World()) {
		on = on || slices.Contains(other.paused, e)
	}
	e.SetPaused(on)
}
