package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Hero walks where the player steers, and holds what her charms have given her.
type Hero struct {
	Speed float64 `min:"0" help:"pixels a second"`
}

func (Hero) System() HeroSystem { return HeroSystem{} }

type HeroSystem struct {
	ect.System[Hero]
	Game      validation.Ancestor[*GameSystem]
	Input     validation.Ancestor[*builtin.InputSystem]
	Transform validation.Sibling[*builtin.TransformSystem]
	Body      validation.Sibling[*builtin.BodySystem]
	Animator  validation.Sibling[*builtin.AnimatorSystem]

	Bonus Bonus
	Down  bool // her life is gone, and the others fight on
}

func (s *HeroSystem) OnInit() { s.Bonus = s.Game.Get().Relics }

func (s *HeroSystem) OnUpdate(float64) {
	way := s.Input.Get().Vector("left", "right", "down", "up")
	if s.Down {
		way = pixel.ZV
	}
	s.Body.Get().Steer(way.Scaled(s.Component().Speed * (1 + s.Bonus.Speed)))
	if way == pixel.ZV {
		s.Animator.Get().Play("stand")
	} else {
		s.Animator.Get().Play("walk")
	}
}
