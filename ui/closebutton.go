package ui

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// CloseButton has the [Button] beside it close the window that it is in. A view in a prefab of its own needs no connection
// for that, and so can serve any window.
type CloseButton struct{}

// System returns the state in which a CloseButton starts.
func (CloseButton) System() CloseButtonSystem { return CloseButtonSystem{} }

// CloseButtonSystem runs a [CloseButton].
type CloseButtonSystem struct {
	ect.System[CloseButton]

	button validation.Sibling[*ButtonSystem]
	window validation.Ancestor[*WindowSystem]
}

// OnStart listens to the button.
func (s *CloseButtonSystem) OnStart() {
	s.button.Get().Clicked.Subscribe(s, func(struct{}) { s.window.Get().Close() })
}
