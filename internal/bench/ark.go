package main

import (
	"github.com/faiface/pixel"
	"github.com/mlange-42/ark/ecs"
)

// Ark's side keeps its mappers and filters and runs a fresh query each tick, as its README advises.

type (
	position  struct{ pixel.Vec }
	velocity  struct{ pixel.Vec }
	arkTarget struct{ entity ecs.Entity }
)

func arkSide(world *ecs.World, step func()) side {
	filter := ecs.NewFilter1[position](world)
	return side{"Ark", step, func() (sum float64) {
		for query := filter.Query(); query.Next(); {
			sum += query.Get().X + query.Get().Y
		}
		return sum
	}}
}

func arkMove(starts []start) side {
	world := ecs.NewWorld()
	mapper, filter := ecs.NewMap2[position, velocity](world), ecs.NewFilter2[position, velocity](world)
	for _, s := range starts {
		mapper.NewEntity(&position{s.position}, &velocity{s.velocity})
	}
	return arkSide(world, func() {
		query := filter.Query()
		for query.Next() {
			p, v := query.Get()
			p.Vec = p.Add(v.Scaled(dt))
		}
	})
}

func arkFollow(starts []start) side {
	world := ecs.NewWorld()
	mapper, filter := ecs.NewMap2[position, arkTarget](world), ecs.NewFilter2[position, arkTarget](world)
	positions := ecs.NewMap[position](world)
	entities := make([]ecs.Entity, len(starts))
	for i, s := range starts {
		entities[i] = mapper.NewEntity(&position{s.position}, &arkTarget{})
	}
	for i, s := range starts {
		_, target := mapper.Get(entities[i])
		target.entity = entities[s.target]
	}
	for _, e := range entities[survivors(len(starts)):] {
		world.RemoveEntity(e)
	}
	return arkSide(world, func() {
		query := filter.Query()
		for query.Next() {
			if p, target := query.Get(); world.Alive(target.entity) {
				p.Vec = p.Add(p.To(positions.GetUnchecked(target.entity).Vec).Scaled(pull * dt))
			}
		}
	})
}

func arkSpawn(starts []start) side {
	world := ecs.NewWorld()
	mapper, entities, made := ecs.NewMap2[position, velocity](world), make([]ecs.Entity, len(starts)), 0
	return side{"Ark", func() {
		for i := range entities {
			entities[i] = mapper.NewEntity(&position{bulletPosition}, &velocity{bulletVelocity})
		}
		for _, e := range entities {
			if world.Alive(e) {
				made++
			}
			world.RemoveEntity(e)
		}
	}, func() float64 { return float64(made) }}
}
