package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Debris throws particles where a tile breaks. It is local, so its random numbers are no part of the game.
type Debris struct {
	Chips prefab.Ref `help:"in the colour of the rock"`
	Glow  prefab.Ref `help:"in the colour of a blast or a spell"`
}

func (Debris) System() DebrisSystem { return DebrisSystem{} }

type DebrisSystem struct {
	ect.System[Debris]
	Cave validation.Ancestor[*CaveSystem]
}

func (s *DebrisSystem) OnStart() {
	s.Cave.Get().Broken.Subscribe(s, func(b Break) {
		s.throw(s.Component().Chips, b.Cell, func(p *builtin.Particles) { p.Color = rockColors[b.Rock] })
		switch b.How {
		case Blast:
			s.throw(s.Component().Glow, b.Cell, func(p *builtin.Particles) { p.Color = flame })
		case Spell:
			s.throw(s.Component().Glow, b.Cell, func(p *builtin.Particles) { p.Color = magic })
		case Pick:
		}
	})
}

func (s *DebrisSystem) throw(effect prefab.Ref, at Cell, paint func(*builtin.Particles)) {
	if _, err := effect.Spawn(s.Entity(), builtin.At(at.center()), prefab.With(paint)); err != nil {
		s.World().Logf("%v", err)
	}
}
