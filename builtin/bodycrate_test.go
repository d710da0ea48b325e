package builtin_test

import (
	"fmt"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
)

const crate = "Collider.size = [20, 20]; Body = {gravity = 900, mass = 1}"

func TestJumpingBesideAStackLiftsNoCrate(t *testing.T) {
	for jump := 200.0; jump <= 400; jump += 50 {
		g := startPhysics(t, physicsFiles("Floor 0 -8 Collider.size = [900, 16]", "Wall 48 0 Collider.size = [16, 900]",
			"A 30 10 "+crate, "B 30 30 "+crate, "C 30 50 "+crate, "Hero 0 12 Collider.size = [16, 24]; Body = {gravity = 900, mass = 1}"))
		for tick := range 90 {
			g.body("Hero").Velocity.X = 120
			if tick == 20 {
				g.body("Hero").Velocity.Y = jump
			}
			g.Step(1)
			g.wantNear("C", 30, 50, 0.1)
		}
	}
}

func TestAHeroWalksOverTheSeamsOfCrates(t *testing.T) {
	g := startPhysics(t, physicsFiles("Floor 0 -8 Collider.size = [900, 16]", "A 0 10 "+crate, "B 20 10 "+crate, "C 40 10 "+crate, "Hero 0 30 "+crate))
	g.body("Hero").Velocity.X = 60
	g.Step(40)
	g.wantAt("Hero", 40, 30)
	g.wantAt("C", 40, 10)
}

func TestACrateIsPushedUpASlope(t *testing.T) {
	g := startPhysics(t, physicsFiles("Floor 0 -8 Collider.size = [900, 16]", "Ramp 300 77 Collider.size = [600, 16]; Transform.rotation = 20", "Crate 30 10 "+crate, "Hero 0 10 "+crate))
	for range 180 {
		g.body("Hero").Velocity.X = 120
		g.Step(1)
	}
	if at := g.transform("Crate").Position; at.X < 150 || at.Y < 30 {
		t.Errorf("the crate has got to %v", at)
	}
}

func TestARowOfCratesAgainstAWallHoldsAnyMass(t *testing.T) {
	things := []string{"Wall 178 0 Collider.size = [16, 900]", "Tank -10 0 Collider.size = [20, 20]; Body = {mass = 1000, velocity = [200, 0]}"}
	for i := range 8 {
		things = append(things, fmt.Sprintf("C%d %d 0 Collider.size = [20, 20]; Body.mass = 1", i, 20+20*i))
	}
	g := startPhysics(t, physicsFiles(things...))
	g.Step(120)
	g.wantNear("Tank", 0, 0, 0.25)
}

func TestMovePushesACrateAndDoesNotPassIt(t *testing.T) {
	g := startPhysics(t, physicsFiles("Wall 108 0 Collider.size = [16, 900]", "Crate 30 0 Body.mass = 1;"+square16, "Hero 0 0 Body.mass = 1;"+square16))
	for range 60 {
		g.body("Hero").Move(pixel.V(100, 0))
		g.Step(1)
	}
	g.wantNear("Crate", 92, 0, 0.1)
	g.wantNear("Hero", 76, 0, 0.1)
}

func TestAPileOfBoxesComesToRestAgainstAWall(t *testing.T) {
	spots := scattered(200, 400)
	for i := range spots {
		spots[i].X -= 170
	}
	g := startCrowd(t, physicsFiles("Wall 0 0 Collider.size = [16, 900]"), spots, "Chaser = {}; Body.mass = 1", 0)
	for _, transform := range g.transforms {
		c := g.collider(transform.Entity().Path())
		c.Radius, c.Size = 0, pixel.V(12, 12)
	}
	g.Step(600)
	g.wantRest(0.1)
}

// wantRest runs half a second, in no tick of which anybody may move by more than so much.
func (g *crowdGame) wantRest(most float64) {
	g.t.Helper()
	for range 30 {
		before := g.spots()
		g.Step(1)
		for i, spot := range g.spots() {
			if spot.To(before[i]).Len() > most {
				g.t.Fatalf("tick %d: body %d has gone from %v to %v", g.World().Tick(), i, before[i], spot)
			}
		}
	}
}

func TestABoxThatNavigatesCatchesOnNoCorner(t *testing.T) {
	for y := 0.0; y < 8; y++ {
		g := startPhysics(t, physicsFiles(fmt.Sprintf("Walker 0 %v Collider.size = [12, 12]%s", y-100, walksToGoal), "Goal 200 -100",
			"Low 100 -106 Collider.size = [20, 200]", "High 100 126 Collider.size = [20, 200]"))
		g.watchNavigator("Walker")
		g.wantWithin(165, "arrived")
	}
}

func TestAFastNavigatorKeepsItsSpeedInACorridor(t *testing.T) {
	g := startPhysics(t, levelFiles([]string{"################", "#              #", "############## #", "#              #", "################"},
		`Walker 24 24 Collider.radius = 6; Body = {}; Navigator = {target = "/Goal", speed = 1200}`, "Goal 24 56", "Goal/Post 0 0 Collider.radius = 4"))
	g.watchNavigator("Walker")
	g.wantWithin(5)
	g.wantAt("Walker", 124, 24)
	g.wantWithin(22, "arrived")
	if _, ok := g.space.Path(pixel.V(24, 24), pixel.V(24, 56), 6, builtin.Filter{Ignore: g.Entity("Goal")}); !ok {
		t.Error("there is no path to a goal that is ignored")
	}
}
