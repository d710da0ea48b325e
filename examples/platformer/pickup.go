package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Pickup gives the fox something when it is touched, and vanishes.
type Pickup struct {
	Coins  int `min:"0" help:"added to the score"`
	Hearts int `min:"0" help:"given back to the fox"`
}

func (Pickup) System() PickupSystem { return PickupSystem{} }

type PickupSystem struct {
	ect.System[Pickup]
	Collider validation.Sibling[*builtin.ColliderSystem]
	Game     validation.Ancestor[*GameSystem]
	Taken    actions.Action[struct{}]
}

func (s *PickupSystem) OnStart() { s.Collider.Get().Entered.Subscribe(s, s.give) }

func (s *PickupSystem) give(to ect.Entity) {
	health, ok := ect.Lookup[*HealthSystem](to)
	if !ok || health.Dead() {
		return
	}
	health.Heal(s.Component().Hearts)
	coins := &s.Game.Get().Coins
	coins.Set(coins.Get() + s.Component().Coins)
	s.Taken.Execute(struct{}{})
	s.Entity().Destroy()
}
