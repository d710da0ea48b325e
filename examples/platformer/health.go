package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Health counts hearts.
type Health struct {
	Hearts int       `min:"1" help:"the most that there can be"`
	Grace  float64   `min:"0" help:"seconds after a hit in which nothing hurts"`
	Recoil pixel.Vec `help:"the velocity that a hit from the left gives"`
}

func (h Health) System() HealthSystem { return HealthSystem{Hearts: actions.NewValue(h.Hearts)} }

type HealthSystem struct {
	ect.System[Health]
	Body   validation.Sibling[*builtin.BodySystem]
	Hearts actions.Value[int]
	Hurt   actions.Action[struct{}]
	Died   actions.Action[struct{}]

	Grace float64 // seconds left
}

func (s *HealthSystem) OnUpdate(dt float64) { s.Grace = max(0, s.Grace-dt) }

// Hit takes a heart and throws the body to one side: -1 is left, and 1 right.
func (s *HealthSystem) Hit(side float64) {
	if s.Grace > 0 || s.Dead() {
		return
	}
	health := s.Component()
	s.Grace = health.Grace
	s.Body.Get().Velocity = health.Recoil.ScaledXY(pixel.V(side, 1))
	s.lose(1)
}

// Kill takes every heart, grace or no grace.
func (s *HealthSystem) Kill() {
	if !s.Dead() {
		s.lose(s.Hearts.Get())
	}
}

func (s *HealthSystem) lose(hearts int) {
	s.Hearts.Set(s.Hearts.Get() - hearts)
	s.Hurt.Execute(struct{}{})
	if s.Dead() {
		s.Died.Execute(struct{}{})
	}
}

func (s *HealthSystem) Heal(hearts int) {
	s.Hearts.Set(min(s.Hearts.Get()+hearts, s.Component().Hearts))
}

func (s *HealthSystem) Dead() bool { return s.Hearts.Get() == 0 }

// Reeling reports whether the last hit has only just come, or was the end.
func (s *HealthSystem) Reeling() bool { return s.Dead() || s.Grace > s.Component().Grace*0.8 }
