package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Effect shows a burst of particles with a sound, wherever it is asked to. One serves the whole horde, which costs far less than an
// entity for each death.
type Effect struct {
	Count int     `min:"0" help:"particles in a burst"`
	Rest  float64 `min:"0" help:"the least seconds between two sounds"`
}

func (Effect) System() EffectSystem { return EffectSystem{} }

type EffectSystem struct {
	ect.System[Effect]
	Transform validation.Sibling[*builtin.TransformSystem]
	Particles validation.Sibling[*builtin.ParticlesSystem]
	Sound     validation.Sibling[*builtin.SoundSystem]

	rest float64
}

func (s *EffectSystem) OnUpdate(dt float64) { s.rest = max(0, s.rest-dt) }

// Play shows it at a place.
func (s *EffectSystem) Play(at pixel.Vec) {
	s.Transform.Get().Position = at
	s.Particles.Get().Emit(s.Component().Count)
	if s.rest == 0 {
		s.rest = s.Component().Rest
		s.Sound.Get().Pitch = 0.85 + 0.3*s.Rand().Float64()
		s.Sound.Get().Play()
	}
}
