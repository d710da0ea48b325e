package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Controls steers the fox with the player's keys. It is one state of the fox's StateMachine.
type Controls struct{}

func (Controls) System() ControlsSystem { return ControlsSystem{} }

type ControlsSystem struct {
	ect.System[Controls]
	Input  validation.Ancestor[*builtin.InputSystem]
	Body   validation.Sibling[*builtin.BodySystem]
	Runner validation.Sibling[*RunnerSystem]
	Jump   validation.Sibling[*JumpSystem]
}

func (s *ControlsSystem) OnUpdate(float64) {
	keys, jump := s.Input.Get(), s.Jump.Get()
	s.Runner.Get().Push, jump.Held = keys.Axis("left", "right"), keys.Held("jump")
	if keys.Pressed("jump") {
		jump.Press()
	}
	if keys.Pressed("drop") {
		s.Body.Get().DropThrough()
	}
}

func (s *ControlsSystem) OnExit() { s.Runner.Get().Push, s.Jump.Get().Held = 0, false }
