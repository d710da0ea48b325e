package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Health is the hero's life. The fiercest monster that is near bites her, and then she is safe for a moment.
type Health struct {
	Max   float64 `min:"1" help:"what she starts with"`
	Reach float64 `min:"0" help:"pixels from her within which a monster bites"`
	Grace float64 `min:"0" help:"seconds between two bites"`
}

func (h Health) System() HealthSystem { return HealthSystem{Left: h.Max} }

type HealthSystem struct {
	ect.System[Health]
	Transform validation.Sibling[*builtin.TransformSystem]
	Hero      validation.Sibling[*HeroSystem]
	Night     validation.Ancestor[*NightSystem]
	Space     validation.Service[*builtin.Space]
	Hurt      actions.Action[struct{}]

	Left  float64
	grace float64
}

func (s *HealthSystem) OnUpdate(dt float64) {
	s.grace = max(0, s.grace-dt)
	if s.grace > 0 {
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
	if s.Left == 0 {
		s.Night.Get().End(false)
	}
}

// Heal gives life back, up to Max.
func (s *HealthSystem) Heal(amount float64) { s.Left = min(s.Component().Max, s.Left+amount) }
