package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Health is the hero's life. The fiercest monster that is near bites her, and then she is safe for a moment.
// The night is lost when no hero stands.
type Health struct {
	Max   float64 `min:"1" help:"what she starts with"`
	Reach float64 `min:"0" help:"pixels from her within which a monster bites"`
	Grace float64 `min:"0" help:"seconds between two bites"`
	Rest  float64 `min:"0" help:"seconds after which one who is down rises again, with half of her life"`
}

func (h Health) System() HealthSystem { return HealthSystem{Left: h.Max} }

type HealthSystem struct {
	ect.System[Health]
	Transform  validation.Sibling[*builtin.TransformSystem]
	Hero       validation.Sibling[*HeroSystem]
	Experience validation.Sibling[*ExperienceSystem]
	Sprite     validation.Sibling[*builtin.SpriteSystem]
	Night      validation.Ancestor[*NightSystem]
	Space      validation.Service[*builtin.Space]
	Hurt       actions.Action[struct{}]

	Left  float64
	grace float64
}

func (s *HealthSystem) OnUpdate(dt float64) {
	s.grace = max(0, s.grace-dt)
	if s.grace > 0 || s.Experience.Get().IsChoosing() || s.Night.Get().Over {
		return
	}
	if s.Hero.Get().Down {
		s.Hero.Get().Down, s.Sprite.Get().Tint = false, render.White
		s.Left, s.grace = s.Component().Max/2, 4*s.Component().Grace
		return
	}
	var bite float64
	for e := range s.Space.Get().Circle(s.Transform.Get().Position, s.Component().Reach, monsters) {
		if monster, ok := ect.Lookup[*MonsterSystem](e); ok {
			bite = max(bite, monster.Component().Bite)
		}
	}
	if bite > 0 {
		s.hurt(bite / (1 + s.Hero.Get().Bonus.Armor))
	}
}

func (s *HealthSystem) hurt(damage float64) {
	s.grace = s.Component().Grace
	s.Left = max(0, s.Left-damage)
	s.Hurt.Execute(struct{}{})
	if s.Left > 0 {
		return
	}
	s.Hero.Get().Down, s.Sprite.Get().Tint, s.grace = true, 0x8080c080, s.Component().Rest
	if s.Night.Get().Nearest(pixel.ZV) == nil {
		s.Night.Get().End(false)
	}
}

// Heal gives life back, up to Max.
func (s *HealthSystem) Heal(amount float64) { s.Left = min(s.Component().Max, s.Left+amount) }
