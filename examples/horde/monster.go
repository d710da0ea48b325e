package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Monster can be hurt, and leaves loot. Its Navigator and Body do the chasing, and the hero's Health looks for its bite.
type Monster struct {
	Health float64 `min:"1" help:"the damage that kills it"`
	Bite   float64 `min:"0" help:"the life that it takes from the hero"`
	Points int     `min:"0" help:"the experience in its gem"`
}

func (m Monster) System() MonsterSystem { return MonsterSystem{Health: m.Health} }

type MonsterSystem struct {
	ect.System[Monster]
	Transform validation.Sibling[*builtin.TransformSystem]
	Body      validation.Sibling[*builtin.BodySystem]
	Sprite    validation.Sibling[*builtin.SpriteSystem]
	Night     validation.Ancestor[*NightSystem]
	Loot      validation.Ancestor[*LootSystem]

	Health float64
}

func (s *MonsterSystem) OnInit() { s.Night.Get().Alive++ }

// Hurt takes health from it, and knocks it back.
func (s *MonsterSystem) Hurt(damage float64, impulse pixel.Vec) {
	s.Health -= damage
	if s.Health > 0 {
		s.Body.Get().Impulse(impulse)
		s.Sprite.Get().Flash = render.White
		return
	}
	night, at := s.Night.Get(), s.Transform.Get().Position
	night.Alive--
	night.Slain++
	night.Killed.Execute(at)
	s.Loot.Get().Drop(at, s.Component().Points)
	s.Entity().Destroy()
}
