package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// Act is a step that switches an actor's StateMachine, as a cutscene does to take the fox from the player and give it back.
type Act struct {
	State string `help:"one of the actor's states"`
}

func (Act) System() ActSystem { return ActSystem{} }

type ActSystem struct {
	ect.System[Act]
	Actor scenerefs.Ref[*builtin.StateMachineSystem]
}

func (s *ActSystem) OnStep(float64) bool {
	s.Actor.Get().State = s.Component().State
	return true
}
