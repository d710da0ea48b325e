package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// Mortal is what bullets hit and what catches gems.
type Mortal struct {
	Radius  float64    `min:"0" help:"of the circle that can be hit, which stands on the Transform"`
	Remains prefab.Ref `help:"what is left at death"`
}

func (Mortal) System() MortalSystem { return MortalSystem{} }

type MortalSystem struct {
	ect.System[Mortal]
	Body validation.Sibling[*builtin.TransformSystem]
}

// Centre returns the middle of the circle.
func (s *MortalSystem) Centre() pixel.Vec {
	return s.Body.Get().Position.Add(pixel.V(0, s.Component().Radius))
}

// Die destroys the entity. Whatever needed it waits from this moment.
func (s *MortalSystem) Die() {
	spawn(s, s.Component().Remains, builtin.At(s.Centre()))
	s.Entity().Destroy()
}

// spawn makes an instance beside a system's entity.
func spawn(beside ect.AnySystem, what prefab.Ref, overrides ...prefab.Override) {
	if _, err := what.Spawn(beside.Entity().Parent(), overrides...); err != nil {
		beside.World().Logf("%s: %v", beside.Entity(), err)
	}
}
