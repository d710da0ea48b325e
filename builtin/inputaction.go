package builtin

import (
	"errors"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// InputAction turns one binding of the entity's [Input] into actions that a file can connect.
// For several, give each a label: "InputAction#pause".
type InputAction struct {
	Binding string `help:"the name of a binding of this entity's Input"`
}

// Validate refuses an InputAction with no binding.
func (c InputAction) Validate() error {
	if c.Binding == "" {
		return errors.New(`it has no binding; name one of the Input's, as in binding = "jump"`)
	}
	return nil
}

// System returns the state in which an InputAction starts.
func (c InputAction) System() InputActionSystem { return InputActionSystem{Binding: c.Binding} }

// InputActionSystem runs an [InputAction].
type InputActionSystem struct {
	ect.System[InputAction]
	Binding string
	// Pressed and Released are executed once for each change, before the tick's updates.
	Pressed, Released actions.Action[struct{}]

	input validation.Sibling[*InputSystem]
}

// OnCheck refuses a name that the Input does not bind.
func (s *InputActionSystem) OnCheck() error { return s.input.Get().checkBinding(s.Binding) }

// OnStart follows the Input.
func (s *InputActionSystem) OnStart() {
	relay := func(to *actions.Action[struct{}]) func(string) {
		return func(name string) {
			if name == s.Binding {
				to.Execute(struct{}{})
			}
		}
	}
	in := s.input.Get()
	in.keys(s.Binding) // logs a name that is not bound
	in.BindingPressed.Subscribe(s, relay(&s.Pressed))
	in.BindingReleased.Subscribe(s, relay(&s.Released))
}
