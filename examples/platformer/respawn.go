package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Respawn kills a fox that falls off the map, and brings a dead one back to its last checkpoint.
type Respawn struct{}

func (Respawn) System() RespawnSystem { return RespawnSystem{} }

type RespawnSystem struct {
	ect.System[Respawn]
	Transform validation.Sibling[*builtin.TransformSystem]
	Body      validation.Sibling[*builtin.BodySystem]
	Health    validation.Sibling[*HealthSystem]
	Map       validation.Ancestor[*builtin.TilemapSystem]
	Game      validation.Ancestor[*GameSystem]

	Home pixel.Vec
}

func (s *RespawnSystem) OnInit() { s.Home = s.Transform.Get().WorldPosition() }

func (s *RespawnSystem) OnUpdate(float64) {
	if s.Transform.Get().WorldPosition().Y < s.Map.Get().WorldBounds().Min.Y {
		s.Health.Get().Kill()
	}
}

// Return puts the fox at Home, with all its hearts.
func (s *RespawnSystem) Return() {
	health := s.Health.Get()
	health.Heal(health.Component().Hearts)
	health.Grace = health.Component().Grace / 2
	s.Transform.Get().Teleport(s.Home)
	s.Body.Get().Velocity = pixel.ZV
	s.Game.Get().Score.Falls++
}
