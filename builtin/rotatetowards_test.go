package builtin_test

import (
	"math"
	"slices"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
)

func TestRotateTowardsTurnsTheShortWayAndStops(t *testing.T) {
	g := startStage(t, pixel.V(1, 1), stageScene("Base: Transform.rotation = 90",
		`Base/Gun: Transform.rotation = 170; RotateTowards = {speed = 600, target = "/Mark"}`, "Mark: Transform.position = [5, 0]"))
	gun := onStage[*builtin.TransformSystem](g, "Base/Gun")
	var got []float64
	for range 4 {
		g.Step(3)
		got = append(got, math.Round(gun.Rotation))
	}
	if want := []float64{-160, -130, -100, -90}; !slices.Equal(got, want) {
		t.Errorf("rotations %v, want %v", got, want)
	}
	wantPoint(t, "forward", gun.Forward(), pixel.V(1, 0))

	onStage[*builtin.RotateTowardsSystem](g, "Base/Gun").Facing = 90
	g.Step(20)
	wantPoint(t, "forward, for art that looks up", gun.Forward(), pixel.V(0, -1))
	onStage[*builtin.TransformSystem](g, "Mark").Position = pixel.ZV
	g.Step(1)
	wantPoint(t, "forward, with the target on top of it", gun.Forward(), pixel.V(0, -1))
}
