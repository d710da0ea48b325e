package main

import (
	"time"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Respawn makes a new instance of a prefab some time after the entity in `watch` has gone.
type Respawn struct {
	Prefab prefab.Ref    `help:"what to make"`
	Delay  time.Duration `min:"0" help:"how long to wait"`
}

func (Respawn) System() RespawnSystem { return RespawnSystem{} }

type RespawnSystem struct {
	ect.System[Respawn]
	Place validation.Sibling[*builtin.TransformSystem]
	Watch scenerefs.Optional[*MortalSystem]

	waited float64
}

func (s *RespawnSystem) OnUpdate(dt float64) {
	if _, alive := s.Watch.Get(); alive {
		return
	}
	s.waited += dt
	if s.waited >= s.Component().Delay.Seconds() {
		s.waited = 0
		spawn(s, s.Component().Prefab, builtin.At(s.Place.Get().Position))
	}
}
