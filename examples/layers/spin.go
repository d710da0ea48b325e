package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Spin turns its entity, which shows whether its layer is being updated.
type Spin struct {
	Speed float64 `help:"degrees per second"`
}

func (Spin) System() SpinSystem { return SpinSystem{} }

type SpinSystem struct {
	ect.System[Spin]
	Body validation.Sibling[*builtin.TransformSystem]
}

func (s *SpinSystem) OnUpdate(dt float64) { s.Body.Get().Rotation += s.Component().Speed * dt }
