package main

import (
	"github.com/mlange-42/ark/ecs"

	"github.com/trellis/trellis/builtin"
)

// On these sides Ark holds the whole of the built-in Transform, as a game that turns and scales things would, in place of a bare position.

const arkWithTransform = "Ark with our Transform"

func arkTransformSide(world *ecs.World, step func()) side {
	filter := ecs.NewFilter1[builtin.Transform](world)
	return side{arkWithTransform, step, func() (sum float64) {
		for query := filter.Query(); query.Next(); {
			sum += query.Get().Position.X + query.Get().Position.Y
		}
		return sum
	}}
}

func arkTransformMove(starts []start) side {
	world := ecs.NewWorld()
	mapper, filter := ecs.NewMap2[builtin.Transform, velocity](world), ecs.NewFilter2[builtin.Transform, velocity](world)
	for _, s := range starts {
		mapper.NewEntity(&builtin.Transform{Position: s.position}, &velocity{s.velocity})
	}
	return arkTransformSide(world, func() {
		query := filter.Query()
		for query.Next() {
			t, v := query.Get()
			t.Position = t.Position.Add(v.Scaled(dt))
		}
	})
}

func arkTransformFollow(starts []start) side {
	world, filter, transforms := arkFollowers(starts, func(s start) builtin.Transform { return builtin.Transform{Position: s.position} })
	return arkTransformSide(world, func() {
		query := filter.Query()
		for query.Next() {
			if t, target := query.Get(); world.Alive(target.entity) {
				t.Position = t.Position.Add(t.Position.To(transforms.Get(target.entity).Position).Scaled(pull * dt))
			}
		}
	})
}
