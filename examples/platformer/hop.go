package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Hop is a step: one leap, each time the other way, which is done on landing.
type Hop struct {
	Velocity pixel.Vec `help:"at take-off, for a leap to the right"`
}

func (Hop) System() HopSystem { return HopSystem{Heading: 1} }

type HopSystem struct {
	ect.System[Hop]
	Body   validation.Sibling[*builtin.BodySystem]
	Sprite validation.Sibling[*builtin.SpriteSystem]

	Heading float64 // -1 or 1
}

func (s *HopSystem) OnEnter() {
	s.Heading = -s.Heading
	s.Body.Get().Velocity = s.Component().Velocity.ScaledXY(pixel.V(s.Heading, 1))
	s.Sprite.Get().Frame, s.Sprite.Get().FlipX = 1, s.Heading < 0
}

func (s *HopSystem) OnStep(float64) bool {
	body := s.Body.Get()
	return body.OnGround && body.Velocity.Y <= 0
}

// OnExit sits down, facing the way of the next leap.
func (s *HopSystem) OnExit() {
	s.Body.Get().Velocity.X = 0
	s.Sprite.Get().Frame, s.Sprite.Get().FlipX = 0, s.Heading > 0
}
