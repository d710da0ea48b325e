package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Bullet flies straight on until it hits a Mortal or a Ledge.
type Bullet struct {
	Speed  float64    `min:"0" help:"pixels per second"`
	Range  float64    `min:"0" help:"pixels until it fades"`
	Sparks prefab.Ref `help:"what is left where it ends"`
}

func (Bullet) System() BulletSystem { return BulletSystem{} }

type BulletSystem struct {
	ect.System[Bullet]
	Body validation.Sibling[*builtin.TransformSystem]

	flown float64
}

func (s *BulletSystem) OnUpdate(dt float64) {
	data, body := s.Component(), s.Body.Get()
	body.Position = body.Position.Add(body.Forward().Scaled(data.Speed * dt))
	s.flown += data.Speed * dt

	spent := s.flown > data.Range
	for ledge := range ect.All[*LedgeSystem](s.World()) {
		spent = spent || ledge.Box().Contains(body.Position)
	}
	for victim := range ect.All[*MortalSystem](s.World()) {
		if !spent && body.Position.To(victim.Centre()).Len() < victim.Component().Radius {
			victim.Die()
			spent = true
		}
	}
	if spent {
		spawn(s, data.Sparks, builtin.At(body.Position))
		s.Entity().Destroy()
	}
}
