package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Charge is a step in which a monster rushes in a straight line at where the nearest hero was.
type Charge struct {
	Speed    float64 `min:"0" help:"pixels a second"`
	Distance float64 `min:"0" help:"pixels"`
}

func (Charge) System() ChargeSystem { return ChargeSystem{} }

type ChargeSystem struct {
	ect.System[Charge]
	Transform validation.Sibling[*builtin.TransformSystem]
	Body      validation.Sibling[*builtin.BodySystem]
	Night     validation.Ancestor[*NightSystem]

	way  pixel.Vec
	left float64 // pixels
}

func (s *ChargeSystem) OnEnter() {
	at := s.Transform.Get().Position
	if hero := s.Night.Get().Nearest(at); hero != nil {
		s.way, s.left = at.To(hero.Position).Unit(), s.Component().Distance
	}
}

func (s *ChargeSystem) OnStep(dt float64) bool {
	speed := s.Component().Speed
	s.Body.Get().Steer(s.way.Scaled(speed))
	s.left -= speed * dt
	return s.left <= 0
}

func (s *ChargeSystem) OnExit() { s.Body.Get().Steer(pixel.ZV) }
