package main

import (
	"math"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Jump is nested in a Movement, and updates right after it.
type Jump struct {
	Height   float64 `min:"0" help:"pixels, with the key held"`
	AirJumps int     `min:"0" help:"further jumps before landing"`
}

func (Jump) System() JumpSystem { return JumpSystem{} }

type JumpSystem struct {
	ect.System[Jump]
	Movement validation.Parent[*MovementSystem]
	Keys     validation.Sibling[*builtin.InputSystem]

	Jumped actions.Action[struct{}]
	Landed actions.Action[float64] // gives the speed of the fall

	fall     float64
	airJumps int
}

func (s *JumpSystem) OnUpdate(dt float64) {
	move, keys := s.Movement.Get(), s.Keys.Get()
	gravity := move.Component().Gravity
	if move.Grounded {
		s.airJumps = 0
		if s.fall > 0 {
			s.Landed.Execute(s.fall)
		}
	}
	switch {
	case keys.Pressed("jump") && (move.Grounded || s.airJumps < s.Component().AirJumps):
		if !move.Grounded {
			s.airJumps++
		}
		move.Velocity.Y = math.Sqrt(2 * gravity * s.Component().Height)
		s.Jumped.Execute(struct{}{})
	case move.Velocity.Y > 0 && !keys.Held("jump"):
		move.Velocity.Y -= gravity * dt // Letting go makes a lower jump.
	}
	s.fall = max(-move.Velocity.Y, 0)
}
