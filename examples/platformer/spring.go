package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Spring throws whatever can jump high into the air.
type Spring struct {
	Height float64 `min:"0" help:"pixels"`
}

func (Spring) System() SpringSystem { return SpringSystem{} }

type SpringSystem struct {
	ect.System[Spring]
	Collider validation.Sibling[*builtin.ColliderSystem]
	Sprung   actions.Action[struct{}]
}

func (s *SpringSystem) OnStart() { s.Collider.Get().Entered.Subscribe(s, s.throw) }

func (s *SpringSystem) throw(visitor ect.Entity) {
	if jump, ok := ect.Lookup[*JumpSystem](visitor); ok {
		jump.Launch(s.Component().Height)
		s.Sprung.Execute(struct{}{})
	}
}
