package ui

import (
	"errors"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// WhileFocused lets the system that embeds it, on a window's entity or in its view, run only while the window is
// [StateFocused]. It stops as soon as the window is blurred or begins to hide, and hears the window's hooks all the same.
// A system with a Validate of its own must call this one from it.
type WhileFocused struct {
	ownWindow   validation.Optional[*WindowSystem]
	outerWindow validation.OptionalAncestor[*WindowSystem]
}

var (
	errNoWindow = errors.New("it needs a Window on its entity or above")
	errNoFocus  = errors.New("its window does not have focus")
)

// Validate objects unless the window has focus.
func (f *WhileFocused) Validate() error {
	w, ok := f.ownWindow.Get()
	if !ok {
		w, ok = f.outerWindow.Get()
	}
	switch {
	case !ok:
		return errNoWindow
	case w.State != StateFocused:
		return errNoFocus
	}
	return nil
}

func (*WhileFocused) needsFocus() {}

// revalidate restarts the systems that need focus, so that their Validate is asked now and not in the next tick.
func (s *WindowSystem) revalidate() {
	for _, system := range hookSystems[interface{ needsFocus() }](nil, s.Entity()) {
		if ect.IsEnabled(system) {
			system.SetEnabled(false)
			system.SetEnabled(true)
		}
	}
}
