package main

import (
	"errors"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

// flowerHeight is how far the head of prefabs/flower.toml is above its root.
const flowerHeight = 130

// Gardener answers each click with a flower that grows up to the pointer. The flowers become its children.
type Gardener struct {
	Seeds []prefab.Ref `help:"the prefabs that it picks from, at random"`
}

func (g Gardener) Validate() error {
	if len(g.Seeds) == 0 {
		return errors.New(`it has nothing to plant; write seeds = ["FILE.toml"]`)
	}
	return nil
}

func (Gardener) System() GardenerSystem { return GardenerSystem{} }

type GardenerSystem struct {
	ect.System[Gardener]
	Soil validation.Sibling[*builtin.TransformSystem]
}

func (s *GardenerSystem) OnEvent(e *input.Event) {
	if e.Pressed(input.MouseButtonLeft) {
		e.Handled = true
		s.plant(s.Soil.Get().Matrix().Unproject(e.Position))
	}
}

func (s *GardenerSystem) plant(head pixel.Vec) {
	seeds := s.Component().Seeds
	_, err := seeds[s.Rand().IntN(len(seeds))].Spawn(s.Entity(),
		builtin.At(pixel.V(head.X, 0)),
		prefab.With(func(p *Plant) { p.Size = pixel.Clamp(head.Y/flowerHeight, 0.4, 2) }))
	if err != nil {
		s.World().Logf("%v", err)
	}
}
