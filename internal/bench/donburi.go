package main

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// Donburi's side keeps its queries, and ranges over their entries, as its README does.

type donburiTarget struct{ entity donburi.Entity }

var (
	positionType = donburi.NewComponentType[position]()
	velocityType = donburi.NewComponentType[velocity]()
	targetType   = donburi.NewComponentType[donburiTarget]()
)

func donburiSide(world donburi.World, step func()) side {
	return side{"Donburi", step, func() (sum float64) {
		for entry := range donburi.NewQuery(filter.Contains(positionType)).Iter(world) {
			sum += positionType.Get(entry).X + positionType.Get(entry).Y
		}
		return sum
	}}
}

func donburiMove(starts []start) side {
	world, query := donburi.NewWorld(), donburi.NewQuery(filter.Contains(positionType, velocityType))
	for _, s := range starts {
		entry := world.Entry(world.Create(positionType, velocityType))
		positionType.SetValue(entry, position{s.position})
		velocityType.SetValue(entry, velocity{s.velocity})
	}
	return donburiSide(world, func() {
		for entry := range query.Iter(world) {
			p := positionType.Get(entry)
			p.Vec = p.Add(velocityType.Get(entry).Scaled(dt))
		}
	})
}

func donburiFollow(starts []start) side {
	world, query := donburi.NewWorld(), donburi.NewQuery(filter.Contains(positionType, targetType))
	entities := world.CreateMany(len(starts), positionType, targetType)
	for i, s := range starts {
		entry := world.Entry(entities[i])
		positionType.SetValue(entry, position{s.position})
		targetType.SetValue(entry, donburiTarget{entities[s.target]})
	}
	for i := len(starts) - 1; i >= survivors(len(starts)); i-- {
		world.Remove(entities[i])
	}
	return donburiSide(world, func() {
		for entry := range query.Iter(world) {
			if target := targetType.Get(entry).entity; world.Valid(target) {
				p := positionType.Get(entry)
				p.Vec = p.Add(p.To(positionType.Get(world.Entry(target)).Vec).Scaled(pull * dt))
			}
		}
	})
}

func donburiSpawn(starts []start) side {
	world, entities, made := donburi.NewWorld(), make([]donburi.Entity, len(starts)), 0
	return side{"Donburi", func() {
		for i := range entities {
			entities[i] = world.Create(positionType, velocityType)
			entry := world.Entry(entities[i])
			positionType.SetValue(entry, position{bulletPosition})
			velocityType.SetValue(entry, velocity{bulletVelocity})
		}
		for _, e := range entities {
			if world.Valid(e) {
				made++
			}
			world.Remove(e)
		}
	}, func() float64 { return float64(made) }}
}
