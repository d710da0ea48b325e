package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// Shot is what a Weapon fires. It hurts what it is told to hit, and knocks that away from the hero.
type Shot struct {
	Push float64 `min:"0" help:"the impulse of a hit"`
}

func (Shot) System() ShotSystem { return ShotSystem{} }

type ShotSystem struct {
	ect.System[Shot]
	Hero scenerefs.Ref[*builtin.TransformSystem]

	Damage float64
	Pierce int // hits that it has left; 0 is no limit
}

// Hit hurts an entity, if that is a monster.
func (s *ShotSystem) Hit(e ect.Entity) {
	monster, ok := ect.Lookup[*MonsterSystem](e)
	if !ok {
		return
	}
	away := s.Hero.Get().Position.To(monster.Transform.Get().Position).Unit()
	monster.Hurt(s.Damage, away.Scaled(s.Component().Push))
	switch {
	case s.Pierce == 1:
		s.Entity().Destroy()
	case s.Pierce > 1:
		s.Pierce--
	}
}
