package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/portable"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Squash animates a jumper: it stretches on the way up, flattens on landing, and leans into its run.
// Jump knows nothing of it.
type Squash struct {
	Recovery float64 `min:"0" help:"how quickly the shape returns, per second"`
}

func (Squash) System() SquashSystem { return SquashSystem{facing: 1} }

type SquashSystem struct {
	ect.System[Squash]
	Jump     validation.Sibling[*JumpSystem]
	Movement validation.Sibling[*MovementSystem]
	Look     scenerefs.Ref[*builtin.TransformSystem]

	flatness, facing float64
}

// OnStart subscribes. The subscriptions end by themselves when this system stops.
func (s *SquashSystem) OnStart() {
	s.Jump.Get().Landed.Subscribe(s, func(fall float64) { s.flatness = min(fall/1600, 0.5) })
	s.Jump.Get().Jumped.Subscribe(s, func(struct{}) { s.flatness = -0.35 })
}

func (s *SquashSystem) OnUpdate(dt float64) {
	look, run := s.Look.Get(), s.Movement.Get().Velocity.X
	if math.Abs(run) > 1 {
		s.facing = math.Copysign(1, run)
	}
	s.flatness *= portable.Exp(-s.Component().Recovery * dt)
	look.Scale = pixel.V(s.facing*(1+s.flatness), 1-s.flatness)
	look.Rotation = -run / 40
}
