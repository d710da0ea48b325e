package main

import (
	"math"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Jump lifts a Body, and forgives a press that comes a little early or a little late.
type Jump struct {
	Height float64 `min:"0" help:"pixels, with the key held to the top"`
	Cut    float64 `min:"0" max:"1" help:"share of the upward speed that is left when the key is let go"`
	Coyote float64 `min:"0" help:"seconds after leaving a ledge in which a press still jumps"`
	Buffer float64 `min:"0" help:"seconds before landing in which a press is remembered"`
}

func (Jump) System() JumpSystem { return JumpSystem{} }

type JumpSystem struct {
	ect.System[Jump]
	Body   validation.Sibling[*builtin.BodySystem]
	Jumped actions.Action[struct{}]

	Held bool

	coyote, buffer float64 // seconds left of each
	cuttable       bool    // letting go shortens this rise
}

// Press asks for a jump, now or on a landing that is about to come.
func (s *JumpSystem) Press() { s.buffer = s.Component().Buffer }

// Launch throws the body up by some pixels, wherever it is and whatever the key does.
func (s *JumpSystem) Launch(height float64) {
	body := s.Body.Get()
	body.Velocity.Y = math.Sqrt(2 * body.Gravity * height)
	s.coyote, s.buffer, s.cuttable = 0, 0, false
}

// Bounce is a jump off something other than the ground.
func (s *JumpSystem) Bounce() {
	height := s.Component().Height
	if !s.Held {
		height /= 2
	}
	s.Launch(height)
}

func (s *JumpSystem) OnUpdate(dt float64) {
	jump, body := s.Component(), s.Body.Get()
	standing := body.OnGround && body.Velocity.Y <= 0
	s.coyote -= dt
	if standing {
		s.coyote = jump.Coyote
	}
	if s.buffer > 0 && (standing || s.coyote > 0) {
		s.Launch(jump.Height)
		s.cuttable = true
		s.Jumped.Execute(struct{}{})
	}
	s.buffer -= dt
	if s.cuttable && !s.Held && body.Velocity.Y > 0 {
		body.Velocity.Y *= jump.Cut
		s.cuttable = false
	}
}
