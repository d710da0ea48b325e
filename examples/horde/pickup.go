package main

import (
	"slices"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Pickup lies on the ground until the hero's Magnet finds it. Then it flies to her, and gives her what it holds.
type Pickup struct {
	Heal  float64 `min:"0" help:"life that it gives back"`
	Pull  float64 `min:"0" help:"it fetches the gems within so many pixels"`
	Tiers []int   `help:"the points at which its Sprite goes on by a frame"`
}

func (Pickup) System() PickupSystem { return PickupSystem{} }

type PickupSystem struct {
	ect.System[Pickup]
	Transform validation.Sibling[*builtin.TransformSystem]
	Hero      scenerefs.Ref[*MagnetSystem]

	Points int // of experience
	Flying bool
	speed  float64
}

func (s *PickupSystem) OnUpdate(dt float64) {
	const acceleration, near = 700, 6
	if !s.Flying {
		return
	}
	s.speed += acceleration * dt
	transform, hero := s.Transform.Get(), s.Hero.Get()
	way := transform.Position.To(hero.Transform.Get().Position)
	if way.Len() > near+s.speed*dt {
		transform.Position = transform.Position.Add(way.Unit().Scaled(s.speed * dt))
		return
	}
	hero.Collect(s)
	s.Entity().Destroy()
}

// Add puts more experience in it.
func (s *PickupSystem) Add(points int) {
	s.Points += points
	sprite, ok := ect.Lookup[*builtin.SpriteSystem](s.Entity()) // A new pickup is not bound yet.
	if ok {
		sprite.Frame, _ = slices.BinarySearch(s.Component().Tiers, s.Points+1)
	}
}
