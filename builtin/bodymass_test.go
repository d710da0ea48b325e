package builtin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

var anything builtin.Filter

func eachCrowdShape(t *testing.T, test func(t *testing.T, shape string)) {
	for name, keys := range map[string]string{"box": square16, "circle": "Collider.radius = 8"} {
		t.Run(name, func(t *testing.T) { test(t, keys+";") })
	}
}

func (g *physicsGame) wantNear(path string, x, y, within float64) {
	g.t.Helper()
	if got := g.transform(path).WorldPosition(); !(got.To(pixel.V(x, y)).Len() <= within) {
		g.t.Fatalf("tick %d: %s is at %v, want within %v of (%v, %v)", g.World().Tick(), path, got, within, x, y)
	}
}

func TestBodiesPushInProportionToTheirMasses(t *testing.T) {
	eachCrowdShape(t, func(t *testing.T, shape string) {
		g := startPhysics(t, physicsFiles("Light 0 0 "+shape+"Body.mass = 1", "Heavy 8 0 "+shape+"Body.mass = 3"))
		g.Step(5)
		g.wantNear("Light", -6, 0, 0.05)
		g.wantNear("Heavy", 10, 0, 0.05)
		g.body("Heavy").Velocity.X = -60
		g.Step(60)
		g.wantNear("Light", -51, 0, 0.1)
		if !g.collider("Light").Touching(g.Entity("Heavy")) || g.body("Light").Velocity != pixel.ZV || g.body("Heavy").Velocity.X != -60 {
			t.Error("a push must be a contact, and change no velocity")
		}
	})
}

func TestOnlyABodyThatNoticesAnotherYields(t *testing.T) {
	g := startPhysics(t, physicsFiles(
		`Boss -20 0 Collider = {radius = 8, mask = ["wall"]}; Body = {mass = 1, velocity = [60, 0]}`, "Imp 0 0 Collider.radius = 8; Body.mass = 100",
		"Shared 0 100 Collider.radius = 8; Body.mass = 1", "Local -20 100 Collider.radius = 8; Body = {mass = 9, velocity = [60, 0]}; local = true",
		"Paused 0 200 Collider.radius = 8; Body.mass = 1", "Pusher -20 200 Collider.radius = 8; Body = {mass = 9, velocity = [60, 0]}",
		"Plain 0 300 Collider.radius = 8; Body = {}", "Strong -20 300 Collider.radius = 8; Body = {mass = 9, velocity = [60, 0]}"))
	g.Entity("Paused").SetPaused(true)
	g.Step(60)
	for path, at := range map[string]pixel.Vec{"Boss": {X: 40}, "Imp": {X: 56}, "Shared": {Y: 100}, "Local": {X: -16, Y: 100},
		"Paused": {Y: 200}, "Pusher": {X: -16, Y: 200}, "Plain": {Y: 300}, "Strong": {X: -16, Y: 300}} {
		g.wantNear(path, at.X, at.Y, 0.05)
	}
}

func TestACrateAgainstAWallStopsWhatPushesIt(t *testing.T) {
	eachCrowdShape(t, func(t *testing.T, shape string) {
		g := startPhysics(t, physicsFiles("Wall 60 0 Collider.size = [0.1, 200]", "Crate 20 0 "+shape+"Body.mass = 1", "Tank 0 0 "+shape+"Body = {mass = 1000, velocity = [200, 0]}"))
		g.Step(60)
		g.wantNear("Crate", 51.95, 0, 0.021)
		g.wantNear("Tank", 35.95, 0, 0.1)
	})
}

func TestCratesStackAndCarryAHeroWhoPushesThem(t *testing.T) {
	const falls = ";Body.gravity = 900;Body.mass = 1"
	g := startPhysics(t, physicsFiles("Floor 0 -8 Collider.size = [900, 16]", "Top 42 60 "+square16+falls, "Crate 40 20 "+square16+falls, "Hero 0 8 "+square16+falls))
	g.Step(60)
	g.wantAt("Top", 42, 24)
	for range 84 {
		g.body("Hero").Velocity.X = 60
		g.Step(1)
	}
	g.body("Hero").Velocity.X = 0
	g.Step(2)
	g.wantNear("Crate", 70, 8, 0.1)
	g.wantNear("Top", 72, 24, 0.1)
	if top := g.body("Top"); !top.OnGround || top.Ground != g.Entity("Crate") || top.Velocity != pixel.ZV || !g.body("Hero").OnGround {
		t.Errorf("the top crate stands on %v at a velocity of %v", top.Ground, top.Velocity)
	}
}

func TestBallsWithGravityComeToRestInABox(t *testing.T) {
	for _, bounce := range []string{"0", "0.5"} {
		g := startCrowd(t, physicsFiles("Floor 0 -128 Collider.size = [900, 16]", "W -128 0 Collider.size = [16, 900]", "E 128 0 Collider.size = [16, 900]"),
			scattered(150, 250), "Body = {mass = 1, gravity = 900, drag = 1, bounce = "+bounce+"}", 900)
		g.wantRest(0.1)
	}
}

func TestAPileIsNoTighterThanABareGridsAndComesToRest(t *testing.T) {
	spots := scattered(400, 250)
	grid, g := newBareGrid(spots), startCrowd(t, physicsFiles(), spots, "Chaser = {}; Body.mass = 1", 500)
	for range 500 {
		grid.tick()
	}
	bareLeast, bareMean := spacing(grid.spots())
	if least, mean := spacing(g.spots()); least < max(bareLeast, 0.85*2*crowdRadius) || mean < bareMean {
		t.Errorf("the least and mean spacing are %v and %v; the bare grid's are %v and %v", least, mean, bareLeast, bareMean)
	}
	g.wantRest(0)
}

func TestACrowdFlowsRoundAPillarAndIsNeverPressedIntoAWall(t *testing.T) {
	rows := []string{"################", "#              #", "#      #       #", "#      #   /   #", "#              #", "#    \\         #", "################"}
	for seed := range uint64(3) {
		r := rand.New(rand.NewPCG(seed, 8))
		files := levelFiles(rows, "Pillar 70 70 Collider.radius = 9", "Plank 200 60 Collider.size = [0.1, 30]; Transform.rotation = 20")
		var spots []pixel.Vec
		for i := range 60 {
			spots = append(spots, pixel.V(24+float64(i%3)*8, 24+float64(i/3)*3))
		}
		g := startCrowd(t, files, spots, `Body.mass = 1; Collider.layers = ["crowd"]`, 0)
		for _, transform := range g.transforms {
			g.body(transform.Entity().Path()).Mass = math.Pow(10, 3*r.Float64())
		}
		for tick := range 400 {
			for _, transform := range g.transforms {
				body := g.body(transform.Entity().Path())
				body.Steer(pixel.V(120, 40*math.Sin(float64(tick)/20)))
				if r.IntN(500) == 0 {
					body.Impulse(pixel.Unit(r.Float64() * 7).Scaled(3000 * body.Mass))
				}
			}
			g.Step(1)
			for i, spot := range g.spots() {
				if in := foundNames(g.space.Circle(spot, crowdRadius-1e-5, builtin.Filter{Mask: []string{"default"}})); in != "" || !pixel.R(16, 16, 240, 96).Contains(spot) {
					t.Fatalf("seed %d, tick %d: body %d is at %v, in %q", seed, tick, i, spot, in)
				}
			}
		}
		past := 0
		for _, spot := range g.spots() {
			if spot.X > 120 {
				past++
			}
		}
		if past < 35 {
			t.Errorf("seed %d: only %d have got past the pillar", seed, past)
		}
	}
}

func TestACrowdGoesOnExactlyAfterARestoreWhateverIsLocal(t *testing.T) {
	for _, mass := range []string{"0", "1"} {
		const pillar = "Pillar 20 20 Collider.radius = 15"
		keys, spots, saved := "Chaser = {}; Body.mass = "+mass, scattered(300, 400), filepath.Join(t.TempDir(), "save")
		whole := startCrowd(t, physicsFiles(pillar), spots, keys, 120)
		files := physicsFiles("Ghost 9 9 Collider.radius = 40; Body.mass = 5; local = true", pillar)
		startCrowd(t, files, spots, keys, 70, "--snapshot", saved).Close()
		if rest := startCrowd(t, files, nil, keys, 50, "--restore", saved); rest.Hash() != whole.Hash() {
			t.Errorf("with a mass of %s it went another way", mass)
		}
	}
}

func TestImpulseDragAndSteer(t *testing.T) {
	g := startPhysics(t, physicsFiles("Plain 0 0 Collider.radius = 1; Body.drag = 4", "Heavy 0 100 Collider.radius = 1; Body = {drag = 4, mass = 2}",
		"Steered 0 200 Collider.radius = 1; Body = {drag = 4, mass = 2}", "Undragged 0 300 Collider.radius = 1; Body.mass = 2"))
	for _, path := range []string{"Plain", "Heavy", "Steered", "Undragged"} {
		g.body(path).Impulse(pixel.V(400, 0))
	}
	if got := g.body("Heavy").Velocity; got != pixel.V(200, 0) {
		t.Errorf("the velocity is %v", got)
	}
	for range 240 {
		g.body("Steered").Steer(pixel.V(0, 10))
		g.body("Undragged").Steer(pixel.V(0, 10))
		g.Step(1)
	}
	g.wantNear("Plain", 400.0/4+400.0/60, 0, 0.1)
	g.wantNear("Heavy", 200.0/4+200.0/60, 100, 0.1)
	g.wantNear("Steered", 200.0/4+200.0/60, 240, 0.1)
	g.wantNear("Undragged", 200.0/8+200.0/60, 340, 0.1)
	if got := g.body("Plain").Velocity; got != pixel.ZV {
		t.Errorf("it still glides at %v", got)
	}
}

func TestABallBounces(t *testing.T) {
	for _, mass := range []string{"0", "1"} {
		g := startPhysics(t, levelFiles([]string{"######", "#    #", "#    #", "#    #", "######"},
			"Ball 40 40 Collider.radius = 3; Body = {bounce = 1, velocity = [700, 333], mass = "+mass+"}",
			"Floor 300 -8 Collider.size = [90, 16]", "Drop 300 103 Collider.radius = 3; Body = {bounce = 0.5, gravity = 900, mass = "+mass+"}"))
		bumps, highest := 0, 0.0
		g.body("Ball").Bumped.Subscribe(nil, func(builtin.Hit) { bumps++ })
		for tick := range 300 {
			g.Step(1)
			if tick > 30 {
				highest = max(highest, g.transform("Drop").Position.Y-3)
			}
		}
		if v := g.body("Ball").Velocity.Map(math.Abs); v.To(pixel.V(700, 333)).Len() > 1e-6 || bumps != 60+40 {
			t.Errorf("mass %s: after %d bumps it flies at %v", mass, bumps, v)
		}
		g.wantAt("Drop", 300, 3)
		if b := g.body("Drop"); math.Abs(highest-25) > 3 || !b.OnGround || b.Velocity != pixel.ZV {
			t.Errorf("mass %s: from 100 it came back to %v, and ends at a velocity of %v", mass, highest, b.Velocity)
		}
	}
}

func TestBallsWithMassTradeTheirMomentumAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{60, 600, 60000} {
		g := startPhysics(t, physicsFiles(fmt.Sprintf("Cue 0 0 Collider.radius = 4; Body = {mass = 3, bounce = 1, velocity = [%v, 0]}", speed),
			"Ball 30 0 Collider.radius = 4; Body = {mass = 1, bounce = 1}"))
		g.watch("Cue")
		g.Step(30)
		cue, ball := g.body("Cue").Velocity, g.body("Ball").Velocity
		if cue.To(pixel.V(speed/2, 0)).Len() > 1e-6 || ball.To(pixel.V(speed*1.5, 0)).Len() > 1e-6 || fmt.Sprint(g.trace) != "[Cue+Ball Cue-Ball]" {
			t.Errorf("at %v they go on at %v and %v, after %v", speed, cue, ball, g.trace)
		}
	}
}

func TestNumbersThatMakeNoSenseAreNamedFaults(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for want, spoil := range map[string]func(*physicsGame){
		"Body failed: its velocity is Vec(NaN, 0)":                       func(g *physicsGame) { g.body("A").Velocity.X = nan },
		"Body failed: its velocity is Vec(0, +Inf)":                      func(g *physicsGame) { g.body("A").Velocity.Y = inf },
		"Body failed: its velocity is Vec(NaN, NaN)":                     func(g *physicsGame) { g.body("A").Impulse(pixel.V(nan, nan)) },
		"Body failed: its mass is -1; it must be finite, and 0 or more":  func(g *physicsGame) { g.body("A").Mass = -1 },
		"Body failed: its mass is NaN":                                   func(g *physicsGame) { g.body("A").Mass = nan },
		"Body failed: its gravity is 0, its drag NaN":                    func(g *physicsGame) { g.body("A").Drag = nan },
		"Body failed: Move was given Vec(+Inf, 0)":                       func(g *physicsGame) { g.body("A").Move(pixel.V(inf, 0)) },
		"Collider failed: the position of its Transform is Vec(NaN, 0)":  func(g *physicsGame) { g.transform("A").Position.X = nan },
		"Collider failed: the position of its Transform is Vec(0, -Inf)": func(g *physicsGame) { g.transform("A").Position.Y = -inf },
		"Collider failed: its size is Vec(0, 0), its radius +Inf":        func(g *physicsGame) { g.collider("A").Radius = inf },
		"Collider failed: its Transform, with those above it":            func(g *physicsGame) { g.transform("A").Rotation = nan },
	} {
		for _, mass := range []string{"0", "1"} {
			g := startPhysics(t, levelFiles([]string{"#"}, "A 0 0 Collider.radius = 4; Body.mass = "+mass, "B 0 99 Collider.radius = 4; Body = {mass = 1, velocity = [60, 0]}"))
			g.AllowFailures()
			spoil(g)
			g.Step(10)
			g.wantAt("B", 10, 99)
			if log := g.Log(); !strings.Contains(log, "/A: "+want) || strings.Count(log, "failed") != 1 {
				t.Errorf("the log is %q, want %q", log, want)
			}
		}
	}
	_, err := apptest.TryStart(t, physicsConfig(physicsFiles("A 0 0 Collider = {}; Body.mass = -1")))
	if err == nil || !strings.Contains(err.Error(), "main.toml:5:") || !strings.Contains(err.Error(), "mass") {
		t.Errorf("a negative mass in a file gives %v", err)
	}
}

func TestATinyMassSpoilsNoOtherBody(t *testing.T) {
	g := startPhysics(t, physicsFiles("Mote 0 0 Collider.radius = 5; Body.mass = 1e-320", "Ball 9 0 Collider.radius = 5; Body.mass = 1"))
	g.Step(9)
	g.wantAt("Ball", 9, 0)
	g.wantNear("Mote", -1, 0, 0.1)
}
