package builtin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

const crowdRadius, crowdSpeed = 6, 60

func towardsOrigin(from pixel.Vec) pixel.Vec {
	return from.Scaled(-crowdSpeed / math.Sqrt(from.Dot(from)+1))
}

// chaser walks to its prey or else to the origin, as a game's monster would. With Swing it goes to and fro instead.
type chaser struct{ Swing, ByMove bool }

func (chaser) System() chaserSystem { return chaserSystem{} }

type chaserSystem struct {
	ect.System[chaser]
	Transform validation.Sibling[*builtin.TransformSystem]
	Body      validation.Sibling[*builtin.BodySystem]
	Prey      scenerefs.Optional[*builtin.TransformSystem]
}

func (s *chaserSystem) OnUpdate(dt float64) {
	at := s.Transform.Get().Position
	if prey, ok := s.Prey.Get(); ok {
		at = at.Sub(prey.Position)
	}
	velocity := towardsOrigin(at)
	if s.Component().Swing && s.World().Tick()/20%2 == 0 {
		velocity = velocity.Scaled(-1)
	}
	if s.Component().ByMove {
		s.Body.Get().Move(velocity.Scaled(dt))
	} else {
		s.Body.Get().Velocity = velocity
	}
}

// scattered returns spots in a disc round the origin, with so many square pixels for each.
func scattered(n int, area float64) (spots []pixel.Vec) {
	r := rand.New(rand.NewPCG(9, 9))
	for i := range n {
		spots = append(spots, pixel.Unit(float64(i)*2.399963).Scaled(math.Sqrt(float64(i)*area/math.Pi)).Add(pixel.V(r.Float64(), r.Float64())))
	}
	return spots
}

// crowdGame is a game with a circle on each spot.
type crowdGame struct {
	*physicsGame
	transforms []*builtin.TransformSystem
}

// startCrowd gives each circle some keys, with ";" for a new line, and runs some ticks.
func startCrowd(t testing.TB, files fstest.MapFS, spots []pixel.Vec, keys string, ticks int, args ...string) *crowdGame {
	t.Helper()
	files["one.toml"] = prefabFile(fmt.Sprint("Collider.radius = ", crowdRadius, ";", keys))
	files["still.toml"] = prefabFile("Collider.size = [16, 16]")
	config := physicsConfig(files)
	config.Components = append(config.Components, ect.Define(chaser{}).Named("Chaser"))
	g := &crowdGame{physicsGame: asPhysics(t, apptest.Start(t, config, args...))}
	g.transforms = g.spawnAt("one.toml", spots)
	g.Step(ticks)
	return g
}

func (g *physicsGame) spawnAt(file string, spots []pixel.Vec) (transforms []*builtin.TransformSystem) {
	g.t.Helper()
	for _, spot := range spots {
		e, err := prefab.NewRef(file).Spawn(g.World().Root(), builtin.At(spot))
		if err != nil {
			g.t.Fatal(err)
		}
		transform, _ := ect.Lookup[*builtin.TransformSystem](e)
		transforms = append(transforms, transform)
	}
	return transforms
}

func (g *crowdGame) tick() { g.Step(1) }

func (g *crowdGame) spots() (spots []pixel.Vec) {
	for _, t := range g.transforms {
		spots = append(spots, t.Position)
	}
	return spots
}

// stirred returns a tick before which the whole crowd is shifted now and then, as if its prey had run, so that it never rests.
func stirred(shift func(pixel.Vec), tick func()) func() {
	ticks := 0
	return func() {
		ticks++
		shift(pixel.Unit(float64(ticks / 60)))
		tick()
	}
}

func (g *crowdGame) shift(by pixel.Vec) {
	for _, t := range g.transforms {
		t.Position = t.Position.Add(by)
	}
}

func (g *bareGrid) shift(by pixel.Vec) {
	for i := range g.x {
		g.x[i], g.y[i] = g.x[i]+by.X, g.y[i]+by.Y
	}
}

func BenchmarkCrowdOverABareGrid(b *testing.B) {
	for _, c := range []struct {
		n       int
		mass    float64
		running bool
	}{{2000, 1, false}, {2000, 1, true}, {10000, 1, false}, {10000, 1, true}, {2000, 0, false}, {2000, 0, true}} {
		b.Run(fmt.Sprintf("n=%d/mass=%v/running=%v", c.n, c.mass, c.running), func(b *testing.B) {
			spots := scattered(c.n, 250)
			grid, g := newBareGrid(spots), startCrowd(b, physicsFiles(), spots, fmt.Sprint("Chaser = {}; Body.mass = ", c.mass), 0)
			bare, ours := grid.tick, g.tick
			if c.running {
				bare, ours = stirred(grid.shift, bare), stirred(g.shift, ours)
			}
			for range 500 {
				bare()
				ours()
			}
			reportCostRatio(b, "ours/bare", 1, bare, ours)
			for name, spots := range map[string][]pixel.Vec{"bare": grid.spots(), "ours": g.spots()} {
				least, mean := spacing(spots)
				b.ReportMetric(least, name+"-least-px")
				b.ReportMetric(mean, name+"-mean-px")
			}
		})
	}
}

func BenchmarkCrowdThatMasksItselfOut(b *testing.B) {
	const keys = `Chaser.swing = true; Body = {}; Collider.layers = ["monster"]; Collider.mask = ["default"]`
	game := func(area float64) *crowdGame {
		return startCrowd(b, physicsFiles("Wall 0 9000 Collider.size = [99, 9]"), scattered(2000, area), keys, 80)
	}
	reportCostRatio(b, "piled/spread", 1, game(1600).tick, game(0.2).tick)
}

func BenchmarkCrowdThatCallsMove(b *testing.B) {
	game := func(byMove bool) *crowdGame {
		return startCrowd(b, physicsFiles(), scattered(2000, 1600), fmt.Sprint("Body = {}; Chaser.swing = true; Chaser.by_move = ", byMove), 80)
	}
	reportCostRatio(b, "move/velocity", 1, game(false).tick, game(true).tick)
}

// The floor is a tick of the small game, and a loop that only compares each still collider's position with a copy, twice.
func BenchmarkCrowdBesideStillColliders(b *testing.B) {
	game := func() *crowdGame {
		return startCrowd(b, physicsFiles(), scattered(200, 1600), "Body = {}; Chaser.swing = true", 80)
	}
	small, large := game(), game()
	far := scattered(20000, 1600)
	for i := range far {
		far[i].X += 20000
	}
	still := large.spawnAt("still.toml", far)
	large.Step(80)
	b.Run("tick", func(b *testing.B) { reportCostRatio(b, "with/without", 1, small.tick, large.tick) })
	b.Run("floor", func(b *testing.B) {
		reportCostRatio(b, "floor/without", 1, small.tick, func() {
			small.tick()
			for range 2 {
				for i, t := range still {
					if t.Position != far[i] {
						b.Fatal("a still collider has moved")
					}
				}
			}
		})
	})
}

// The crowds chase a prey that runs in a ring among pillars of tiles.
func BenchmarkCrowdOfNavigators(b *testing.B) {
	rows := make([]string, 120)
	for y := range rows {
		for x := range 120 {
			rows[y] += map[bool]string{true: "#", false: " "}[x%12 < 2 && y%12 < 2]
		}
	}
	game := func(keys string) func() {
		files := physicsFiles(`Map 0 0 Tilemap.map = "level.tmx"`, `Prey 0 0 alias = "prey"`)
		files["level.tmx"] = levelTMX("", rows...)
		g := startCrowd(b, files, scattered(2000, 1000), "Body.mass = 1;"+keys, 0)
		prey := g.transform("Prey")
		tick := func() {
			prey.Position = pixel.Unit(float64(g.World().Tick()) / 40).Scaled(60).Add(pixel.V(112, -112))
			g.tick()
		}
		for range 600 {
			tick()
		}
		return tick
	}
	reportCostRatio(b, "navigators/straight", 1, game(`Chaser.prey = "@prey"`), game(`Navigator.target = "@prey"`))
}
