package main

import (
	"math"
	"slices"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// landed starts the game and waits until the player stands.
func landed(t *testing.T) (*apptest.Game, *MovementSystem) {
	t.Helper()
	g := apptest.Start(t, config())
	move := apptest.System[*MovementSystem](g, "@player")
	g.StepUntil(60, func() bool { return move.Grounded })
	return g, move
}

func hasPlayer(g *apptest.Game) bool {
	_, ok := g.World().Find("@player")
	return ok
}

func TestJumpRisesAndItsLandingIsAnimated(t *testing.T) {
	g, move := landed(t)
	look := apptest.System[*builtin.TransformSystem](g, "Game/World/Player/Look")
	landings := 0
	apptest.System[*JumpSystem](g, "@player").Landed.Subscribe(nil, func(float64) { landings++ })
	g.Press("Space")
	g.Step(2)
	if look.Scale.Y < 1.2 {
		t.Errorf("taking off, the scale is %v; want it stretched", look.Scale)
	}
	var peak float64
	g.StepUntil(90, func() bool {
		peak = max(peak, move.Body.Get().Position.Y)
		return move.Grounded
	})
	if math.Abs(peak-125) > 8 || look.Scale.Y > 0.8 {
		t.Errorf("it rose %v and landed with the scale %v; want about 125, and flattened", peak, look.Scale)
	}
	g.Step(20)
	if landings != 1 {
		t.Errorf("Landed was executed %d times", landings)
	}
}

func TestTurretsWaitForThePlayerAndResume(t *testing.T) {
	g, _ := landed(t)
	want := func(status ect.Status) {
		t.Helper()
		turrets := slices.Collect(g.World().Group("turrets"))
		for _, turret := range turrets {
			for _, system := range []ect.AnySystem{
				apptest.System[*builtin.RotateTowardsSystem](g, turret.Path()), apptest.System[*GunSystem](g, turret.Path()),
			} {
				if got, why := ect.StatusOf(system); got != status {
					t.Errorf("%v: %s is %v (%s), want %v", turret, ect.NameOf(system), got, why, status)
				}
			}
		}
		if len(turrets) != 5 {
			t.Errorf("there are %d turrets", len(turrets))
		}
	}
	want(ect.Running)
	g.Press("Left")
	g.StepUntil(1200, func() bool { return !hasPlayer(g) }) // It runs at a turret, and is shot.
	g.Release("Left")
	want(ect.Waiting)
	camera := apptest.System[*builtin.TransformSystem](g, "Game/World/Camera")
	if camera.Position.X > -200 {
		t.Errorf("the camera is at %v; it should have followed", camera.Position)
	}

	g.StepUntil(100, func() bool { return hasPlayer(g) })
	g.Step(80)
	want(ect.Running)
	if off := apptest.System[*builtin.RotateTowardsSystem](g, "Game/World/WestTurret").Remaining(); math.Abs(off) > 1 {
		t.Errorf("a turret is %v degrees off the new player", off)
	}
	if math.Abs(camera.Position.X) > 5 {
		t.Errorf("the camera is at %v; it should have gone to the new player", camera.Position)
	}
}

func TestCatchingTheGemScoresUntilDeath(t *testing.T) {
	g, _ := landed(t)
	label := apptest.System[*builtin.TextSystem](g, "@score")
	g.Press("Right")
	g.Step(25)
	g.Press("Space")
	g.StepUntil(60, func() bool { return label.Text == "Gems 1    Best 1" })

	apptest.System[*MortalSystem](g, "@player").Die()
	g.StepUntil(100, func() bool { return label.Text == "Gems 0    Best 1" })
}

func TestNothingPilesUp(t *testing.T) {
	g := apptest.Start(t, config())
	count := func() int { return len(slices.Collect(g.Entity("Game/World").Children())) }
	start := count()
	g.Step(3600)
	if count() > start+10 {
		t.Errorf("after a minute there are %d entities, from %d", count(), start)
	}
}
