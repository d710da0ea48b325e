package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Checkpoint becomes the home of a fox that passes it.
type Checkpoint struct{}

func (Checkpoint) System() CheckpointSystem { return CheckpointSystem{} }

type CheckpointSystem struct {
	ect.System[Checkpoint]
	Transform validation.Sibling[*builtin.TransformSystem]
	Collider  validation.Sibling[*builtin.ColliderSystem]
	Reached   actions.Action[struct{}]
}

func (s *CheckpointSystem) OnStart() { s.Collider.Get().Entered.Subscribe(s, s.welcome) }

func (s *CheckpointSystem) welcome(visitor ect.Entity) {
	if respawn, ok := ect.Lookup[*RespawnSystem](visitor); ok {
		respawn.Home = s.Transform.Get().WorldPosition()
		s.Reached.Execute(struct{}{})
	}
}
