package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// Surround has a Weapon set its shots in a ring round the hero. They are its children, so they go with her, and turn if it does.
type Surround struct {
	Radius float64 `min:"0" help:"of the ring, in pixels"`
}

func (Surround) System() SurroundSystem { return SurroundSystem{} }

type SurroundSystem struct {
	ect.System[Surround]
}

func (s *SurroundSystem) Fire(weapon *WeaponSystem, count int) bool {
	for i := range count {
		degrees := 360 * float64(i) / float64(count)
		if shot, ok := weapon.Launch(s.Entity(), pixel.Unit(degrees*math.Pi/180).Scaled(s.Component().Radius)); ok {
			shot.Rotation = degrees
		}
	}
	return true
}
