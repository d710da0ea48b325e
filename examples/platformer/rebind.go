package main

import (
	"slices"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Rebind makes the Button beside it show a binding's first key, and take a new one when it is clicked.
type Rebind struct {
	Binding string `help:"one of the Input's bindings"`
}

func (Rebind) System() RebindSystem { return RebindSystem{} }

type RebindSystem struct {
	ect.System[Rebind]
	Button validation.Sibling[*ui.ButtonSystem]
	Input  scenerefs.Ref[*builtin.InputSystem]

	listening bool
}

func (s *RebindSystem) OnStart() {
	s.Button.Get().Clicked.Subscribe(s, func(struct{}) { s.listening = true })
}

func (s *RebindSystem) OnUpdate(float64) {
	button := s.Button.Get()
	button.Selected, button.Text = s.listening, "Press a key"
	if !s.listening {
		button.Text = s.Input.Get().Bindings[s.Component().Binding][0].String()
	}
}

// InForeground gets OnEvent called before the menus take the arrows and Escape for themselves.
func (*RebindSystem) InForeground() {}

func (s *RebindSystem) OnEvent(e *input.Event) {
	if !s.listening || e.Kind != input.Press {
		return
	}
	s.listening, e.Handled = false, true
	if e.Key != input.KeyEscape && e.Key != input.ButtonStart && !e.Key.IsMouse() {
		s.bind(e.Key)
	}
}

// bind puts key first. If some binding had it, the old first key takes its place there, so no binding is ever left empty.
func (s *RebindSystem) bind(key input.Key) {
	bindings := s.Input.Get().Bindings
	own := bindings[s.Component().Binding]
	for _, keys := range bindings {
		if i := slices.Index(keys, key); i >= 0 {
			keys[i] = own[0]
		}
	}
	own[0] = key
}
