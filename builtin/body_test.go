package builtin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/testkit/mathtest"
)

func eachBodyShape(t *testing.T, test func(t *testing.T, hero func(x, y float64) string)) {
	for name, keys := range map[string]string{"box": "size = [12, 12]", "circle": "radius = 6"} {
		t.Run(name, func(t *testing.T) {
			test(t, func(x, y float64) string {
				return fmt.Sprintf("Hero %v %v Collider.%s; Body.gravity = 900", x, y, keys)
			})
		})
	}
}

func TestBodyKnowsWhatItTouches(t *testing.T) {
	eachBodyShape(t, func(t *testing.T, hero func(x, y float64) string) {
		g := startPhysics(t, levelFiles([]string{"####", "#  #", "#  #", "####"}, hero(32, 40), "Script 0 0 Script = {}"))
		b := g.body("Hero")
		b.Landed.Subscribe(nil, func(speed float64) { g.trace = append(g.trace, fmt.Sprint("landed ", speed)) })
		b.Bumped.Subscribe(nil, func(h builtin.Hit) {
			g.trace = append(g.trace, fmt.Sprintf("%s (%.3g, %.3g) %v", h.Entity, h.Point.X, h.Point.Y, h.Normal))
		})
		want := func(state string) {
			t.Helper()
			if got := fmt.Sprint(b.OnGround, b.OnWall, b.WallSide, b.OnCeiling, b.Velocity); got != state {
				t.Fatalf("ground, wall, side, ceiling and velocity are %s, want %s", got, state)
			}
		}
		g.Step(20)
		g.wantTick("/Map (32, 16) Vec(0, 1)", "landed 180")
		want("true false 0 false Vec(0, 0)")
		if got := g.transform("Hero").Position; got != pixel.V(32, 22) || b.Ground != g.Entity("Map") {
			t.Fatalf("it rests at %v on %v", got, b.Ground)
		}
		g.script().update = func() { b.Velocity.X = -1e7 }
		g.script().late = func() { g.wantAt("Hero", 22, 22) }
		g.wantTick("/Map (16, 22) Vec(1, 0)")
		want("true true -1 false Vec(0, 0)")
		g.script().update, g.script().late = nil, nil
		b.Velocity = pixel.V(1e9, 1e9)
		g.Step(1)
		want("false true 1 true Vec(0, 0)")
		g.wantAt("Hero", 42, 42)
	})
}

func TestBodyCatchesOnNoSeam(t *testing.T) {
	eachBodyShape(t, func(t *testing.T, hero func(x, y float64) string) {
		const side = 14
		rows, boxes := slices.Repeat([]string{"#" + strings.Repeat(" ", side-1)}, side-1), []string{}
		for i := range side {
			boxes = append(boxes, fmt.Sprintf("F%d %d 8 Collider.size = [16, 16]", i, 8+16*i), fmt.Sprintf("W%d 8 %d Collider.size = [16, 16]", i, 8+16*i))
		}
		for _, g := range []*physicsGame{
			startPhysics(t, levelFiles(append(rows, strings.Repeat("#", side)), hero(22, 22))),
			startPhysics(t, physicsFiles(append(boxes, hero(22, 22))...)),
		} {
			b := g.body("Hero")
			for _, step := range []float64{1, 2, 1.0 / 3, 0.7, 16, 10} {
				ticks := int(150 / step)
				for _, way := range []struct{ along, press pixel.Vec }{
					{pixel.V(1, 0), pixel.V(0, -1)}, {pixel.V(-1, 0), pixel.V(0, -9)}, {pixel.V(0, 1), pixel.V(-1, 0)}, {pixel.V(0, -1), pixel.V(-9, 0)},
				} {
					want := g.transform("Hero").Position.Add(way.along.Scaled(step * float64(ticks)))
					for tick := range ticks {
						b.Velocity = way.along.Add(way.press).Scaled(60 * step).Add(pixel.V(0, 15))
						g.Step(1)
						if tick < ticks-1 && (b.OnGround != (way.press.Y < 0) || b.OnWall != (way.press.X < 0) || b.OnCeiling) {
							t.Fatalf("along %v by %v at %v: ground %v, wall %v", way.along, step, g.transform("Hero").Position, b.OnGround, b.OnWall)
						}
					}
					g.wantAt("Hero", want.X, want.Y)
				}
			}
		}
	})
}

func TestBodyWalksOverAHill(t *testing.T) {
	eachBodyShape(t, func(t *testing.T, hero func(x, y float64) string) {
		g := startPhysics(t, levelFiles([]string{`   /#\    `, `  /###\   `, `##########`}, hero(8, 22)))
		b, top := g.body("Hero"), 0.0
		for _, speed := range []float64{120, -120, 75, -75} {
			from := g.transform("Hero").Position.X
			for range int(140 * 60 / math.Abs(speed)) {
				b.Velocity.X = speed
				g.Step(1)
				if !b.OnGround || b.OnWall {
					t.Fatalf("at %v: ground %v, wall %v", g.transform("Hero").Position, b.OnGround, b.OnWall)
				}
				top = max(top, g.transform("Hero").Position.Y)
			}
			g.wantAt("Hero", from+math.Copysign(140, speed), 22)
		}
		if top != 54 {
			t.Errorf("it rose to %v", top)
		}
		b.Velocity.X = 120
		g.Step(15)
		b.Velocity.X = 0
		on := g.transform("Hero").Position
		g.Step(30)
		g.wantAt("Hero", on.X, on.Y)

		b.MaxSlope = 30
		g.StepUntil(60, func() bool { return g.transform("Hero").Position.Y == 22 })
		for range 60 {
			b.Velocity.X = 120
			g.Step(1)
		}
		if y := g.transform("Hero").Position.Y; y != 22 || !b.OnGround || b.WallSide != 1 {
			t.Errorf("against a slope that is too steep it is at height %v, ground %v, wall %v", y, b.OnGround, b.WallSide)
		}
	})
}

func TestOneWayPlatforms(t *testing.T) {
	eachBodyShape(t, func(t *testing.T, hero func(x, y float64) string) {
		for _, g := range []*physicsGame{
			startPhysics(t, levelFiles([]string{"--", "  ", "##"}, hero(16, 22))),
			startPhysics(t, levelFiles([]string{"##"}, hero(16, 22), "Shelf 16 46 Collider = {size = [32, 4], one_way = true}")),
		} {
			b := g.body("Hero")
			for _, jump := range []struct{ speed, rest float64 }{{220, 22}, {300, 54}} {
				b.Velocity.Y = jump.speed
				g.Step(60)
				g.wantAt("Hero", 16, jump.rest)
			}
			for range 2 {
				b.DropThrough()
				g.Step(30)
				g.wantAt("Hero", 16, 22)
			}
		}
	})
}

func TestBodyRidesPlatforms(t *testing.T) {
	for _, keys := range []string{"", "; Collider.one_way = true", "; Body = {}"} {
		eachBodyShape(t, func(t *testing.T, hero func(x, y float64) string) {
			g := startPhysics(t, physicsFiles("Hat 0 30 Collider.size = [2, 2]; Body.gravity = 900", hero(0, 20),
				"Lift 0 0 Collider.size = [40, 4]"+keys, "Script 0 0 Script = {}"))
			step, lift := pixel.V(0, 3), g.transform("Lift")
			g.script().update = func() {
				if strings.Contains(keys, "Body") {
					g.body("Lift").Velocity = step.Scaled(60)
				} else {
					lift.Position = lift.Position.Add(step)
				}
			}
			if strings.Contains(keys, "Body") { // A body is stopped by its riders unless its mask leaves them out.
				g.collider("Lift").Mask, g.collider("Hero").Layers, g.collider("Hero").Mask = []string{"none"}, []string{"hero"}, nil
			}
			g.collider("Hat").Layers, g.collider("Hero").Mask = []string{"hat"}, []string{"default"}
			g.Step(30)
			for _, step = range []pixel.Vec{{X: 2}, {Y: -9}, {X: -1.3, Y: 7}, {}} {
				for range 10 {
					g.Step(1)
					g.wantAt("Hero", lift.Position.X, lift.Position.Y+8)
					g.wantAt("Hat", lift.Position.X, lift.Position.Y+15)
					if g.body("Hero").Ground != g.Entity("Lift") {
						t.Fatalf("%q: it left the lift, which moves by %v", keys, step)
					}
				}
			}
		})
	}
}

func TestBodyIsCarriedOnceWhenItsParentMoves(t *testing.T) {
	g := startPhysics(t, physicsFiles("Ship 0 0 Collider.size = [40, 4]", "Ship/Hero 0 4 Collider.size = [4, 4]; Body.gravity = 900"))
	for i := range 10 {
		g.transform("Ship").Position.X = float64(3 * i)
		g.Step(1)
		g.wantAt("Ship/Hero", float64(3*i), 4)
	}
}

func TestBodyIsPushedOut(t *testing.T) {
	eachBodyShape(t, func(t *testing.T, hero func(x, y float64) string) {
		g := startPhysics(t, levelFiles([]string{"#####"}, hero(33, 12), "Ram 0 36 Collider.size = [10, 40]"))
		g.Step(1)
		g.wantAt("Hero", 33, 22)
		for range 20 {
			g.transform("Ram").Position.X += 2
			g.Step(1)
		}
		g.wantAt("Hero", 51, 22)
	})
}

func TestBodyLeavesAloneWhatIsNotForIt(t *testing.T) {
	g := startPhysics(t, physicsFiles(
		`Hero 0 0 Collider = {radius = 9, trigger = true}; "Collider#feet" = {size = [2, 2], mask = ["default"]}; Body = {velocity = [600, 0]}`,
		`Hero/Shield 2 0 Collider.size = [4, 4]`, `Mist 10 0 Collider = {radius = 3, trigger = true}`,
		`Ghost 20 0 Collider = {radius = 3, layers = ["ghost"]}`, `Wall 41 0 Collider.size = [0.01, 900]`))
	g.Entity("Hero").SetPaused(true)
	g.Step(3)
	g.wantAt("Hero", 0, 0)
	g.Entity("Hero").SetPaused(false)
	g.Step(9)
	g.wantAt("Hero", 39.995, 0)
	g.transform("Wall").Position.X = 51.005
	if got := g.body("Hero").Move(pixel.V(100, 30)); got.To(pixel.V(10.005, 30)).Len() > 1e-9 || !g.body("Hero").OnWall {
		t.Errorf("Move got %v", got)
	}
	g.body("Hero").Gravity, g.body("Hero").MaxFall = 6000, 60
	g.Step(5)
	g.wantAt("Hero", 50, 25)
}

func TestBodyNeverGetsIntoAnythingAndRestoresExactly(t *testing.T) {
	eachBodyShape(t, func(t *testing.T, hero func(x, y float64) string) {
		for seed := range uint64(6) {
			r := rand.New(rand.NewPCG(seed, 6))
			rows, things := []string{"############"}, []string{hero(24, 24)}
			for range 8 {
				row := []byte("#          #")
				for range 3 {
					row[2+r.IntN(9)] = `##/\-`[r.IntN(5)]
				}
				rows = append(rows, string(row))
			}
			for i := range 3 {
				things = append(things, fmt.Sprintf("Ball%d %d %d Collider.radius = 7", i, 60+r.IntN(100), r.IntN(160)),
					fmt.Sprintf("Plank%d %d %d Collider.size = [40, 1]; Transform.rotation = %d", i, 60+r.IntN(100), r.IntN(160), r.IntN(360)))
			}
			files, saved := levelFiles(append(rows, rows[0]), things...), filepath.Join(t.TempDir(), "save")
			play := func(g *physicsGame, from, to uint64) string {
				b := g.body("Hero")
				for tick := from; tick < to; tick++ {
					if r := rand.New(rand.NewPCG(seed, tick)); r.IntN(4) == 0 {
						b.Velocity, b.Gravity = pixel.Unit(float64(r.IntN(24))*math.Pi/12).Scaled(math.Pow(10, 1+4*r.Float64())), float64(900*r.IntN(2))
					}
					g.Step(1)
					at, others := g.transform("Hero").Position, builtin.Filter{Ignore: g.Entity("Hero")}
					found := g.space.Area(pixel.R(-5.999, -5.999, 5.999, 5.999).Moved(at), others)
					if g.collider("Hero").Radius > 0 {
						found = g.space.Circle(at, 5.999, others)
					}
					if in := foundNames(found); in != "" && !nearOneWay(g, at) || !pixel.R(21.9, 21.9, 170.1, 138.1).Contains(at) {
						t.Fatalf("seed %d, tick %d: it is at %v, in %q", seed, tick, at, in)
					}
				}
				return g.Hash()
			}
			g := startPhysics(t, files, "--snapshot", saved)
			play(g, 0, 300)
			g.Close()
			if play(startPhysics(t, files, "--restore", saved), 300, 600) != play(startPhysics(t, files), 0, 600) {
				t.Errorf("seed %d: a restored game went another way", seed)
			}
		}
	})
}

func nearOneWay(g *physicsGame, at pixel.Vec) bool {
	corners := pixel.R(-6, -6, 6, 6).Moved(at).Vertices()
	return slices.ContainsFunc(corners[:], func(p pixel.Vec) bool { return g.tilemap().Tile("Ground", g.tilemap().CellAt(p)) == 2 })
}

func TestBodiesMoveToTheLastBitAsInTheFirstRelease(t *testing.T) {
	mathtest.SkipIfFused(t)
	g := apptest.Start(t, app.Config{Files: os.DirFS("testdata"), Scene: "tumble/main.toml"}, "--replay", "testdata/tumble/format1.replay")
	g.Step(240) // A hash that differs fails the test.
	if tick := g.World().Tick(); tick != 240 {
		t.Errorf("it played to tick %d", tick)
	}
}
