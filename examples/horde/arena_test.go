package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

func TestEveryArenaIsFencedInAndCanBeWalked(t *testing.T) {
	t.Parallel()
	var last string
	for seed := range 3 {
		b := play(t, config(), "--seed", fmt.Sprint(seed))
		arena := apptest.System[*ArenaSystem](b.Game, "@arena")
		space, _ := ect.Service[*builtin.Space](b.World())
		for _, corner := range []pixel.Vec{{X: 1000, Y: 1000}, {X: -1000, Y: -1000}} {
			if _, ok := space.Path(b.place(), corner, 7.5, walls); !ok || !arena.IsOpen(corner) {
				t.Errorf("seed %d: a gourd has no way to %v", seed, corner)
			}
			if outside := corner.Scaled(1.2); arena.IsOpen(outside) || arena.IsOpen(corner.Scaled(1.1)) {
				t.Errorf("seed %d: monsters can be put in the hedge, or at %v", seed, outside)
			}
		}
		if _, ok := space.Path(b.place(), pixel.V(1200, 0), 4, walls); ok {
			t.Errorf("seed %d: the hero can leave", seed)
		}
		var plots string
		for i := range 64 {
			plots += arena.Map.Get().Terrain("Ground", builtin.Cell{X: plot * (1 + i%8), Y: plot * (1 + i/8)})
		}
		if plots == last || !strings.Contains(plots, "water") || !strings.Contains(plots, "hedge") {
			t.Errorf("seed %d: the plots are as in the last arena, or lack a kind: %s", seed, plots)
		}
		last = plots
	}
}
