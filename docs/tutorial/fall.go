package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Fall drops its entity, turning it as it goes.
type Fall struct {
	Speed float64 `min:"0" help:"pixels per second"`
}

// System returns the state in which a Fall starts.
func (Fall) System() FallSystem { return FallSystem{} }

// FallSystem runs one Fall.
type FallSystem struct {
	ect.System[Fall]
	Body validation.Sibling[*builtin.TransformSystem]
	Spin float64
}

// OnInit gives each instance a spin of its own.
func (s *FallSystem) OnInit() { s.Spin = s.Rand().Float64()*360 - 180 }

// OnUpdate moves the entity.
func (s *FallSystem) OnUpdate(dt float64) {
	body := s.Body.Get()
	body.Position.Y -= s.Component().Speed * dt
	body.Rotation += s.Spin * dt
}
