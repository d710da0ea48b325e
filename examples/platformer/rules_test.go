package main

import (
	"cmp"
	"math"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// at starts a game, cuts the cutscene short, and puts the fox somewhere in the meadow.
func at(t *testing.T, x, y float64) *pilot {
	t.Helper()
	p := play(t)
	apptest.System[*builtin.SequenceSystem](p.Game, "Layers/World/Level/meadow/Intro").Stop()
	apptest.System[*builtin.StateMachineSystem](p.Game, "@fox").State = "playing"
	p.put(pixel.V(x, y))
	p.Step(2)
	return p
}

// apex returns how many tiles the fox rises from here.
func (p *pilot) apex() float64 {
	start := p.fox().Y
	for p.Step(1); p.body().Velocity.Y > 0; {
		p.Step(1)
	}
	return p.fox().Y - start
}

func TestAHeldJumpClearsThreeTilesAndATapLittle(t *testing.T) {
	t.Parallel()
	p := at(t, 8, 3)
	p.Tap("Space")
	low := p.apex()
	p.Step(60)
	p.Press("Space")
	if high := p.apex(); low < 0.4 || low > 1 || high < 3.1 || high > 3.6 {
		t.Errorf("a tap rises %.2f tiles, and a held key %.2f", low, high)
	}
}

func TestAJumpMayComeALittleLate(t *testing.T) {
	t.Parallel()
	p := at(t, 43, 5)
	for late, want := range map[int]bool{4: true, 8: false} {
		p.Release("Right", "Space")
		p.put(pixel.V(43, 5))
		p.Step(20)
		p.Press("Right")
		p.StepUntil(60, func() bool { return !p.body().OnGround })
		p.Step(late)
		p.Press("Space")
		p.Step(1)
		if p.body().Velocity.Y > 0 != want {
			t.Errorf("%d ticks after the ledge, the fox's velocity is %v", late, p.body().Velocity)
		}
	}
}

func TestAJumpMayComeALittleEarly(t *testing.T) {
	t.Parallel()
	p := at(t, 8, 3)
	for height, want := range map[float64]bool{4: true, 6: false} {
		p.put(pixel.V(8, 7))
		p.StepUntil(60, func() bool { return p.fox().Y < height })
		p.Tap("Space")
		p.StepUntil(60, func() bool { return p.body().OnGround })
		p.Step(1)
		if p.body().Velocity.Y > 0 != want {
			t.Errorf("after a press at the height %v, the fox's velocity is %v", height, p.body().Velocity)
		}
		p.Step(60)
	}
}

func TestLandingOnEachEnemy(t *testing.T) {
	t.Parallel()
	p := at(t, 8, 3)
	for _, name := range []string{"Beetle1", "Frog1", "Bat", "Hedgehog1", "Spikes1"} {
		p.put(pixel.V(8, 3))
		p.Step(100)
		enemy, wantHearts := p.thing(name), cmp.Or(map[string]int{"Hedgehog1": 2, "Spikes1": 1}[name], 3)
		p.put(p.place(enemy).Add(pixel.V(0, 1.2)))
		p.body().Velocity.Y = -200
		p.StepUntil(20, func() bool { return p.body().Velocity.Y > 0 })
		if p.hearts() != wantHearts || enemy.Alive() != (wantHearts < 3) {
			t.Errorf("%s: the fox has %d hearts, and the enemy is %v", name, p.hearts(), enemy)
		}
	}
}

func TestThreeHitsOrOneFallLeadBackToTheLantern(t *testing.T) {
	t.Parallel()
	p := at(t, 66, 3)
	back := func() {
		t.Helper()
		p.StepUntil(120, func() bool { return p.hearts() == 3 })
		p.Step(30)
		if p.fox().To(pixel.V(66, 3)).Len() > 0.1 {
			t.Errorf("the fox came back at %v", p.fox())
		}
	}
	var hits []uint64
	for ticks := 0; p.hearts() > 0 && ticks < 600; ticks++ {
		before := p.hearts()
		p.put(pixel.V(132.5, 4))
		p.Step(1)
		if p.hearts() < before {
			hits = append(hits, p.World().Tick())
		}
	}
	if len(hits) != 3 || hits[1]-hits[0] < 90 {
		t.Errorf("spikes hurt in the ticks %v", hits)
	}
	back()
	p.put(pixel.V(62, 3))
	p.StepUntil(60, func() bool { return p.hearts() == 0 })
	back()
	p.run(69)
	if p.game().Score.Falls != 2 {
		t.Errorf("the score is %+v", p.game().Score)
	}
}

func TestCoinsCountAndAHeartHeals(t *testing.T) {
	t.Parallel()
	p := at(t, 132.5, 4)
	p.put(pixel.V(19.5, 4))
	p.Step(2)
	if p.game().Coins.Get() != 2 || p.hearts() != 2 {
		t.Errorf("%d coins and %d hearts", p.game().Coins.Get(), p.hearts())
	}
	p.put(p.place(p.thing("Heart1")))
	p.Step(2)
	if p.hearts() != 3 {
		t.Errorf("%d hearts", p.hearts())
	}
}

func TestTheKeysDoNotMoveTheFoxInACutscene(t *testing.T) {
	t.Parallel()
	p := play(t)
	p.Press("Left")
	p.Step(200)
	if math.Abs(p.fox().X-11.2) > 0.3 {
		t.Errorf("the fox is at %v, and not before the owl", p.fox())
	}
}

func TestNoEnemyFallsOffEitherLevel(t *testing.T) {
	t.Parallel()
	p := play(t)
	for range 2 {
		p.Step(900)
		for enemy := range p.World().Group("enemies") {
			if p.place(enemy).Y < 2 {
				t.Errorf("%s is at %v", enemy, p.place(enemy))
			}
		}
		if err := p.game().Advance(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestASpeechCanBeHurried(t *testing.T) {
	t.Parallel()
	p := play(t)
	p.Step(130)
	for range 6 { // Two presses for each line: one finishes it, and one dismisses it.
		p.Tap("Space")
		p.Step(3)
	}
	if state := apptest.System[*builtin.StateMachineSystem](p.Game, "@fox").State; state != "playing" || !p.body().OnGround {
		t.Errorf("the fox is %s at %v", state, p.fox())
	}
}

func TestTheViewKeepsTheGroundInSightDuringAJump(t *testing.T) {
	t.Parallel()
	p := at(t, 82, 9)
	p.Step(120)
	camera := apptest.System[*builtin.CameraSystem](p.Game, "Layers/World/Level/meadow/Camera")
	before, from := camera.View().Min.Y, p.fox().Y
	p.Press("Space")
	p.Step(20)
	if rise := camera.View().Min.Y - before; p.fox().Y < from+3 || math.Abs(rise) > 3 {
		t.Errorf("the fox rose %.1f tiles, and the view %.1f pixels", p.fox().Y-from, rise)
	}
}

func TestNothingIsBuriedInTheGround(t *testing.T) {
	t.Parallel()
	p := play(t)
	for range 2 {
		level := p.Entity("@fox").Parent()
		tilemap, _ := ect.Lookup[*builtin.TilemapSystem](level)
		for thing := range level.Children() {
			place, _ := ect.Lookup[*builtin.TransformSystem](thing)
			if tilemap.Tile("Ground", tilemap.CellAt(place.WorldPosition())) != 0 {
				t.Errorf("%s is in the ground", thing)
			}
		}
		if err := p.game().Advance(); err != nil {
			t.Fatal(err)
		}
		p.Step(2)
	}
}
