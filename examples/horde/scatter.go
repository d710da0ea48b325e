package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Scatter has a Weapon drop each shot on a monster somewhere round the hero.
type Scatter struct {
	Range float64 `min:"0" help:"pixels from her at which it looks, and how far it looks from there"`
}

func (Scatter) System() ScatterSystem { return ScatterSystem{} }

type ScatterSystem struct {
	ect.System[Scatter]
	Night validation.Ancestor[*NightSystem]
	Space validation.Service[*builtin.Space]
}

func (s *ScatterSystem) Fire(weapon *WeaponSystem, count int) (fired bool) {
	reach := s.Component().Range
	for range count {
		spot := weapon.Origin().Add(anyDirection(s.Rand()).Scaled(reach))
		if nearest, ok := s.Space.Get().Nearest(spot, reach, monsters); ok {
			weapon.Launch(s.Night.Get().Shots.Get(), nearest.Point)
			fired = true
		}
	}
	return fired
}
