package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Player walks where the keys point. Its fields are set in TOML, and shared by every instance.
type Player struct {
	Speed float64 `min:"0" help:"pixels per second"`
}

// System returns the state in which a Player starts.
func (Player) System() PlayerSystem { return PlayerSystem{} }

// PlayerSystem runs one Player, and only while its entity has a Transform and an Input.
type PlayerSystem struct {
	ect.System[Player]
	Body validation.Sibling[*builtin.TransformSystem]
	Keys validation.Sibling[*builtin.InputSystem]
}

// OnUpdate is called once a tick, with the tick's length in seconds.
func (s *PlayerSystem) OnUpdate(dt float64) {
	body := s.Body.Get()
	way := s.Keys.Get().Vector("left", "right", "down", "up")
	body.Position = body.Position.Add(way.Scaled(s.Component().Speed * dt))
}
