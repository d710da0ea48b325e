package main

import (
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
	Night      validation.Ancestor[*NightSystem]
	Space      validation.Service[*builtin.Space]
}

func (s *MagnetSystem) OnUpdate(float64) {
	if hero := s.Hero.Get(); !hero.Down {
		s.pull(s.Component().Radius*(1+hero.Bonus.Pull), pickups)
	}
}

func (s *MagnetSystem) pull(radius float64, what builtin.Filter) {
	for e := range s.Space.Get().Circle(s.Transform.Get().Position, radius, what) {
		if pickup, ok := ect.Lookup[*PickupSystem](e); ok && (!pickup.Flying || !ect.IsRunning(pickup)) { // or its hero has left
			pickup.Flying = true
			pickup.Hero.Set(s.Entity())
		}
	}
}

// Collect takes what a pickup holds.
func (s *MagnetSystem) Collect(pickup *PickupSystem) {
	if pickup.Points > 0 {
		s.Experience.Get().Points += pickup.Points
		s.Night.Get().GotGem.Execute(s.Transform.Get().Position)
		return
	}
	s.Health.Get().Heal(pickup.Component().Heal)
	s.pull(pickup.Component().Pull, gems)
	s.Night.Get().GotGift.Execute(s.Transform.Get().Position)
}
