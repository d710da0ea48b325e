package main

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Charm makes the hero better each time that the Upgrade beside it is taken.
type Charm struct {
	Bonus Bonus   `help:"what it adds to hers"`
	Heal  float64 `min:"0" help:"life that it gives back"`
}

// Bonus is how much better the hero is than at dusk. 0.1 is a tenth more.
type Bonus struct {
	Speed float64 `help:"of her walk"`
	Might float64 `help:"her weapons' damage"`
	Haste float64 `help:"how often they fire"`
	Pull  float64 `help:"her magnet's radius"`
	Armor float64 `help:"how many bites she can take"`
}

// Add puts one bonus on top of another.
func (b *Bonus) Add(more Bonus) {
	*b = Bonus{b.Speed + more.Speed, b.Might + more.Might, b.Haste + more.Haste, b.Pull + more.Pull, b.Armor + more.Armor}
}

func (Charm) System() CharmSystem { return CharmSystem{} }

type CharmSystem struct {
	ect.System[Charm]
	Upgrade validation.Sibling[*UpgradeSystem]
	Hero    validation.Ancestor[*HeroSystem]
	Health  validation.Ancestor[*HealthSystem]
}

func (s *CharmSystem) OnStart() { s.Upgrade.Get().Taken.Subscribe(s, s.give) }

func (s *CharmSystem) give(struct{}) {
	s.Hero.Get().Bonus.Add(s.Component().Bonus)
	s.Health.Get().Heal(s.Component().Heal)
}
