package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Loot drops what the monsters below it leave: a gem for each, and a gift now and then.
type Loot struct {
	Gem   Placed   `help:"the Pickup that holds experience"`
	Merge float64  `min:"0" help:"a gem that lies within so many pixels grows, in place of a new one"`
	Gifts []Placed `help:"dropped in turn"`
	Every float64  `min:"0" help:"the least seconds between two gifts"`
}

func (Loot) System() LootSystem { return LootSystem{} }

type LootSystem struct {
	ect.System[Loot]
	Night validation.Ancestor[*NightSystem]
	Space validation.Service[*builtin.Space]

	gifts int // dropped so far
}

// Drop leaves points of experience at a place.
func (s *LootSystem) Drop(at pixel.Vec, points int) {
	loot, night := s.Component(), s.Night.Get()
	if gem, ok := ect.Lookup[*PickupSystem](s.gemAt(at)); ok {
		gem.Add(points)
	}
	if len(loot.Gifts) > 0 && night.Seconds > float64(s.gifts+1)*loot.Every {
		spawn(s, loot.Gifts[s.gifts%len(loot.Gifts)], night.Pickups.Get(), at)
		s.gifts++
	}
}

// gemAt returns a gem that lies near a place, or else a new one.
func (s *LootSystem) gemAt(at pixel.Vec) ect.Entity {
	if near, ok := s.Space.Get().Nearest(at, s.Component().Merge, gems); ok {
		return near.Entity
	}
	if gem, ok := spawn(s, s.Component().Gem, s.Night.Get().Pickups.Get(), at); ok {
		return gem.Entity()
	}
	return ect.Entity{}
}
