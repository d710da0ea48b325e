package main

import (
	"math"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Aim has a Weapon fire a fan of shots at the nearest monster. The shots need a Body.
type Aim struct {
	Range  float64 `min:"0" help:"pixels within which it looks for a monster"`
	Speed  float64 `min:"0" help:"of the shots, in pixels a second"`
	Spread float64 `min:"0" help:"degrees between two shots"`
}

func (Aim) System() AimSystem { return AimSystem{} }

type AimSystem struct {
	ect.System[Aim]
	Night validation.Ancestor[*NightSystem]
	Space validation.Service[*builtin.Space]
}

func (s *AimSystem) Fire(weapon *WeaponSystem, count int) bool {
	aim, from := s.Component(), weapon.Origin()
	nearest, found := s.Space.Get().Nearest(from, aim.Range, monsters)
	if !found {
		return false
	}
	for i := range count {
		shot, ok := weapon.Launch(s.Night.Get().Shots.Get(), from)
		if !ok {
			break
		}
		aside := (i + 1) / 2 * (1 - i%2*2) // 0, -1, 1, -2, 2: the first goes straight
		shot.Rotation = from.To(nearest.Point).Angle()*180/math.Pi + float64(aside)*aim.Spread
		if body, ok := ect.Lookup[*builtin.BodySystem](shot.Entity()); ok {
			body.Velocity = shot.Forward().Unit().Scaled(aim.Speed)
		}
	}
	return true
}
