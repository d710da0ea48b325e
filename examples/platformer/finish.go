package main

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Finish is a step that ends the level.
type Finish struct{}

func (Finish) System() FinishSystem { return FinishSystem{} }

type FinishSystem struct {
	ect.System[Finish]
	Game validation.Ancestor[*GameSystem]
}

func (s *FinishSystem) OnStep(float64) bool {
	if err := s.Game.Get().Advance(); err != nil {
		s.World().Logf("%v", err)
	}
	return true
}
