package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Blast has the Shot beside it hit every monster in a circle: at once, and then again and again while it lasts.
type Blast struct {
	Radius float64 `min:"0" help:"pixels, at a scale of 1"`
	Every  float64 `min:"0" help:"seconds between two hits"`
}

func (Blast) System() BlastSystem { return BlastSystem{} }

type BlastSystem struct {
	ect.System[Blast]
	Transform validation.Sibling[*builtin.TransformSystem]
	Shot      validation.Sibling[*ShotSystem]
	Space     validation.Service[*builtin.Space]

	wait float64
}

func (s *BlastSystem) OnUpdate(dt float64) {
	s.wait -= dt
	if s.wait > 0 {
		return
	}
	s.wait = s.Component().Every
	transform, shot := s.Transform.Get(), s.Shot.Get()
	for e := range s.Space.Get().Circle(transform.WorldPosition(), s.Component().Radius*transform.Scale.X, monsters) {
		shot.Hit(e)
	}
}
