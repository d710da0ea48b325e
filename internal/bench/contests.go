package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/faiface/pixel"
)

const (
	dt    = 1.0 / 60
	pull  = 0.5 // of the gap to its target that a follower closes in a second
	churn = 100 // spawns, and destroys, in a tick
)

// start is how one entity begins, on every side.
type start struct {
	position, velocity pixel.Vec
	target             int
}

func starts(n int) []start {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([]start, n)
	for i := range all {
		all[i] = start{
			position: pixel.V(random.Float64()*1000, random.Float64()*1000),
			velocity: pixel.V(random.Float64()*60, random.Float64()*60),
			target:   random.IntN(n),
		}
	}
	return all
}

// survivors is how many of n are left when the targets have died. The last ones die, which keeps every side's order the same.
func survivors(n int) int { return n - n/50 }

// contests lists the comparisons with the peers at each size, and then those of Trellis with itself, whose worlds shrink divides.
func contests(sizes []int, shrink int) []contest {
	var all []contest
	type sides = []func([]start) side
	for _, work := range []struct {
		name  string
		sides sides
	}{
		{"follow", sides{trellisFollow, arkFollow, tunedArkFollow, arkTransformFollow, donburiFollow}},
		{"move", sides{trellisMove, arkMove, tunedArkMove, arkTransformMove, donburiMove}},
		{"batch", sides{trellisBatch, arkMove, tunedArkMove, arkTransformMove, donburiMove}},
		{"spawn", sides{trellisSpawn, arkSpawn, donburiSpawn}},
	} {
		for _, n := range sizes {
			all = append(all, contest{fmt.Sprint(work.name, "/", n), "an entity", n, func() (made []side) {
				for _, newSide := range work.sides {
					made = append(made, newSide(starts(n)))
				}
				return made
			}})
		}
	}
	large, small := 100_000/shrink, 1_000
	return append(all,
		contest{"churn/oldest", "a spawn and destroy", churn, func() []side { return []side{trellisChurn(large, false), trellisChurn(small, false)} }},
		contest{"churn/random", "a spawn and destroy", churn, func() []side { return []side{trellisChurn(large, true), trellisChurn(small, true)} }},
		contest{"idle/together", "a running entity", small, func() []side { return []side{trellisIdle(small, large, 1), trellisIdle(small, 0, 1)} }},
		contest{"idle/scattered", "a running entity", small, func() []side { return []side{trellisIdle(small, large, small), trellisIdle(small, 0, 1)} }},
		contest{"compute", "an entity", 10_000 / shrink, func() []side {
			return []side{trellisCompute(10_000/shrink, 1), trellisCompute(10_000/shrink, max(2, runtime.NumCPU()))}
		}},
		contest{"action", "an execution", 1, func() []side { return []side{trellisAction()} }},
	)
}
