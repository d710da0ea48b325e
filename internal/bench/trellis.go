package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/host"
)

// Trellis's side is a whole game with every built-in defined. A step is a whole tick of the loop that app.Main runs,
// and all else goes through the public API.

var bulletPosition, bulletVelocity = pixel.V(1, 2), pixel.V(3, 4)

type game struct {
	*ect.World
	session *host.Session
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func newGame() game {
	config := host.Config{
		Files: fstest.MapFS{
			"bullet.toml": {Data: []byte("[root]\nTransform.position = [1, 2]\nmove.velocity = [3, 4]\n")},
			"prop.toml":   {Data: []byte("[root]\nTransform = {}\nprop = {}\n")},
		},
		Components: []ect.Definition{ect.Define(move{}), ect.Define(drift{}), ect.Define(follow{}), ect.Define(prop{}), ect.Define(orbit{})},
	}
	settings := host.NewSettings(config)
	settings.Log = os.Stderr
	session := must(host.Start(context.Background(), settings))
	return game{(*ect.World)(session.World), session}
}

func (g game) tick() { g.session.Frame(1) }

// populate makes an entity for each start, with a Transform and a C.
func populate[C any](g game, starts []start, edit func(*C, start)) []ect.Entity {
	entities := make([]ect.Entity, len(starts))
	for i, s := range starts {
		entities[i] = g.Root().NewChild("Entity")
		check(ect.Add(entities[i], func(t *builtin.Transform) { t.Position = s.position }))
		check(ect.Add(entities[i], func(c *C) { edit(c, s) }))
	}
	return entities
}

func (g game) side(name string) side {
	return side{name, g.tick, func() (sum float64) {
		for body := range ect.All[*builtin.TransformSystem](g.World) {
			sum += body.Position.X + body.Position.Y
		}
		return sum
	}}
}

func setVelocity(c *move, s start) { c.Velocity = s.velocity }

func trellisMove(starts []start) side {
	g := newGame()
	populate(g, starts, setVelocity)
	return g.side("Trellis")
}

func trellisBatch(starts []start) side {
	g := newGame()
	populate(g, starts, func(c *drift, s start) { c.Velocity = s.velocity })
	return g.side("Trellis")
}

func trellisFollow(starts []start) side {
	g := newGame()
	entities := populate(g, starts, func(*follow, start) {})
	for i, s := range starts {
		follower, _ := ect.Lookup[*followSystem](entities[i])
		follower.Target.Set(entities[s.target])
	}
	for _, e := range entities[survivors(len(starts)):] {
		e.Destroy()
	}
	return g.side("Trellis")
}

// trellisSpawn counts the tick in which the entities start, and the one in which they stop.
func trellisSpawn(starts []start) side {
	g, bullet, entities, made := newGame(), prefab.NewRef("bullet.toml"), make([]ect.Entity, len(starts)), 0
	return side{"Trellis", func() {
		for i := range entities {
			entities[i] = must(bullet.Spawn(g.Root()))
		}
		g.tick()
		for _, e := range entities {
			if e.Alive() {
				made++
			}
			e.Destroy()
		}
		g.tick()
	}, func() float64 { return float64(made) }}
}

// trellisChurn replaces some of a world's idle entities in each tick: the oldest, or any.
func trellisChurn(size int, atRandom bool) side {
	g, file, entities := newGame(), prefab.NewRef("prop.toml"), make([]ect.Entity, size)
	for i := range entities {
		entities[i] = must(file.Spawn(g.Root()))
	}
	random, made := rand.New(rand.NewPCG(3, 4)), 0
	return side{fmt.Sprint("a world of ", size), func() {
		for range churn {
			i := made % size
			made++
			if atRandom {
				i = random.IntN(size)
			}
			entities[i].Destroy()
			entities[i] = must(file.Spawn(g.Root()))
		}
		g.tick()
	}, func() (living float64) {
		for range ect.All[*propSystem](g.World) {
			living++
		}
		return living / float64(size) * float64(made)
	}}
}

// trellisIdle makes the running entities in that many groups, with idle ones between. All ran once: then half of the idle ones
// were disabled, and half lost their target.
func trellisIdle(running, idle, groups int) side {
	g := newGame()
	leader := populate(g, starts(1), setVelocity)[0]
	var movers, disabled []ect.Entity
	for group := range slices.Chunk(starts(running), running/groups) {
		movers = append(movers, populate(g, group, setVelocity)...)
		disabled = append(disabled, populate(g, make([]start, idle/groups/2), setVelocity)...)
		for _, e := range populate(g, make([]start, idle/groups/2), func(*follow, start) {}) {
			follower, _ := ect.Lookup[*followSystem](e)
			follower.Target.Set(leader)
		}
	}
	g.tick()
	leader.Destroy()
	for _, e := range disabled {
		e.SetEnabled(false)
	}
	return side{fmt.Sprint(idle, " idle"), g.tick, func() (sum float64) {
		for _, e := range movers {
			body, _ := ect.Lookup[*builtin.TransformSystem](e)
			sum += body.Position.X + body.Position.Y
		}
		return sum
	}}
}

func trellisCompute(n, cores int) side {
	g := newGame()
	populate(g, starts(n), func(*orbit, start) {})
	s := g.side(fmt.Sprint("GOMAXPROCS=", cores))
	s.step = func() {
		runtime.GOMAXPROCS(cores)
		g.tick()
	}
	sum := s.sum
	s.sum = func() float64 {
		runtime.SetDefaultGOMAXPROCS()
		return sum()
	}
	return s
}

func trellisAction() side {
	g, heard := newGame(), 0
	s, _ := ect.Lookup[*propSystem](must(prefab.NewRef("prop.toml").Spawn(g.Root())))
	g.tick()
	s.Bumped.Subscribe(s, func(n int) { heard += n })
	return side{"Trellis", func() { s.Bumped.Execute(1) }, func() float64 { return float64(heard) }}
}
