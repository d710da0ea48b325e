package main

import (
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Weapon fires by itself, once the Upgrade beside it has a rank. An Aimer beside it says where its shots go.
type Weapon struct {
	Shot  Placed `help:"what it fires"`
	Ranks []Rank `help:"one for each of its Upgrade's notes"`
}

// Rank is how strong a weapon is.
type Rank struct {
	Every  float64 `min:"0.05" help:"seconds between two volleys"`
	Count  int     `min:"1" help:"shots in a volley"`
	Damage float64 `min:"0" help:"of each hit"`
	Size   float64 `min:"0" help:"the scale of a shot"`
	Pierce int     `min:"0" help:"a shot ends after so many hits; 0 is no limit"`
}

// Aimer is the part of a weapon that places its shots.
type Aimer interface {
	ect.AnySystem
	// Fire launches a volley, or returns false if there is nothing to fire at.
	Fire(weapon *WeaponSystem, count int) bool
}

func (Weapon) System() WeaponSystem { return WeaponSystem{} }

type WeaponSystem struct {
	ect.System[Weapon]
	Upgrade validation.Sibling[*UpgradeSystem]
	Aimer   validation.Sibling[Aimer]
	Hero    validation.Ancestor[*HeroSystem]
	Sound   validation.Sibling[*builtin.SoundSystem]

	wait float64
}

func (s *WeaponSystem) Validate() error {
	if ranks, notes := len(s.Component().Ranks), len(s.Upgrade.Get().Component().Notes); ranks != notes {
		return fmt.Errorf("it has %d ranks, and its Upgrade has %d notes", ranks, notes)
	}
	return nil
}

func (s *WeaponSystem) OnUpdate(dt float64) {
	s.wait = max(0, s.wait-dt*(1+s.Hero.Get().Bonus.Haste))
	if s.wait > 0 || s.Upgrade.Get().Rank == 0 || s.Hero.Get().Down {
		return
	}
	if s.Aimer.Get().Fire(s, s.rank().Count) {
		s.wait = s.rank().Every
		s.Sound.Get().Play()
	}
}

func (s *WeaponSystem) rank() Rank { return s.Component().Ranks[s.Upgrade.Get().Rank-1] }

// Origin returns where the hero is.
func (s *WeaponSystem) Origin() pixel.Vec { return s.Hero.Get().Transform.Get().Position }

// Launch spawns one shot, as strong as the weapon is now.
func (s *WeaponSystem) Launch(parent ect.Entity, at pixel.Vec) (*builtin.TransformSystem, bool) {
	transform, ok := spawn(s, s.Component().Shot, parent, at)
	if !ok {
		return nil, false
	}
	rank := s.rank()
	transform.Scale = pixel.V(rank.Size, rank.Size)
	if shot, ok := ect.Lookup[*ShotSystem](transform.Entity()); ok {
		shot.Damage, shot.Pierce = rank.Damage*(1+s.Hero.Get().Bonus.Might), rank.Pierce
		shot.Hero.Set(s.Hero.Get().Entity())
	}
	return transform, true
}
