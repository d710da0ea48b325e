package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Magnet draws the pickups near the hero to her, and gives her what they hold.
type Magnet struct {
	Radius float64 `min:"0" help:"pixels"`
}

func (Magnet) System() MagnetSystem { return MagnetSystem{} }

type MagnetSystem struct {
	ect.System[Magnet]
	Transform  validation.Sibling[*builtin.TransformSystem]
	Hero       validation.Sibling[*HeroSystem]
	Health     validation.Sibling[*HealthSystem]
	Experience validation.Sibling[*ExperienceSystem]
	Space      validation.Service[*builtin.Space]

	GotGem, GotGift actions.Action[pixel.Vec] // with where she is
}

func (s *MagnetSystem) OnUpdate(float64) {
	s.pull(s.Component().Radius*(1+s.Hero.Get().Bonus.Pull), pickups)
}

func (s *MagnetSystem) pull(radius float64, what builtin.Filter) {
	for e := range s.Space.Get().Circle(s.Transform.Get().Position, radius, what) {
		if pickup, ok := ect.Lookup[*PickupSystem](e); ok {
			pickup.Flying = true
		}
	}
}

// Collect takes what a pickup holds.
func (s *MagnetSystem) Collect(pickup *PickupSystem) {
	if pickup.Points > 0 {
		s.Experience.Get().Points += pickup.Points
		s.GotGem.Execute(s.Transform.Get().Position)
		return
	}
	s.Health.Get().Heal(pickup.Component().Heal)
	s.pull(pickup.Component().Pull, gems)
	s.GotGift.Execute(s.Transform.Get().Position)
}
