package main

import (
	"github.com/faiface/pixel"
	"github.com/mlange-42/ark/ecs"
)

// Ark's side keeps its mappers and filters and runs a fresh query each tick, as its README advises. Its tuned side also takes
// the shortcuts that its API documents: whole columns in place of Next and Get, and a lookup that does not check a second time.

type (
	position  struct{ pixel.Vec }
	velocity  struct{ pixel.Vec }
	arkTarget struct{ entity ecs.Entity }
)

func arkSide(name string, world *ecs.World, step func()) side {
	filter := ecs.NewFilter1[position](world)
	return side{name, step, func() (sum float64) {
		for query := filter.Query(); query.Next(); {
			sum += query.Get().X + query.Get().Y
		}
		return sum
	}}
}

func arkMovers(starts []start) (*ecs.World, *ecs.Filter2[position, velocity]) {
	world := ecs.NewWorld()
	mapper := ecs.NewMap2[position, velocity](world)
	for _, s := range starts {
		mapper.NewEntity(&position{s.position}, &velocity{s.velocity})
	}
	return world, ecs.NewFilter2[position, velocity](world)
}

func arkMove(starts []start) side {
	world, filter := arkMovers(starts)
	return arkSide("Ark", world, func() {
		query := filter.Query()
		for query.Next() {
			p, v := query.Get()
			p.Vec = p.Add(v.Scaled(dt))
		}
	})
}

func tunedArkMove(starts []start) side {
	world, filter := arkMovers(starts)
	return arkSide("tuned Ark", world, func() {
		query := filter.Query()
		for query.NextTable() {
			positions, velocities := query.GetColumns()
			for i := range positions {
				positions[i].Vec = positions[i].Add(velocities[i].Scaled(dt))
			}
		}
	})
}

func positionOf(s start) position { return position{s.position} }

func arkFollowers[P any](starts []start, place func(start) P) (*ecs.World, *ecs.Filter2[P, arkTarget], *ecs.Map[P]) {
	world := ecs.NewWorld()
	mapper, entities := ecs.NewMap2[P, arkTarget](world), make([]ecs.Entity, len(starts))
	for i, s := range starts {
		entities[i] = mapper.NewEntity(new(place(s)), &arkTarget{})
	}
	for i, s := range starts {
		_, target := mapper.Get(entities[i])
		target.entity = entities[s.target]
	}
	for _, e := range entities[survivors(len(starts)):] {
		world.RemoveEntity(e)
	}
	return world, ecs.NewFilter2[P, arkTarget](world), ecs.NewMap[P](world)
}

func arkFollow(starts []start) side {
	world, filter, positions := arkFollowers(starts, positionOf)
	return arkSide("Ark", world, func() {
		query := filter.Query()
		for query.Next() {
			if p, target := query.Get(); world.Alive(target.entity) {
				p.Vec = p.Add(p.To(positions.Get(target.entity).Vec).Scaled(pull * dt))
			}
		}
	})
}

func tunedArkFollow(starts []start) side {
	world, filter, positions := arkFollowers(starts, positionOf)
	return arkSide("tuned Ark", world, func() {
		query := filter.Query()
		for query.NextTable() {
			own, targets := query.GetColumns()
			for i := range own {
				if p, target := &own[i], targets[i].entity; world.Alive(target) {
					p.Vec = p.Add(p.To(positions.GetUnchecked(target).Vec).Scaled(pull * dt))
				}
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
