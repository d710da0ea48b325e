package builtin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

const walksToGoal = `; Body = {}; Navigator = {target = "/Goal", speed = 120}`

func (g *physicsGame) navigator(path string) *builtin.NavigatorSystem {
	return apptest.System[*builtin.NavigatorSystem](g.Game, path)
}

// watchNavigator traces "arrived" and "stuck".
func (g *physicsGame) watchNavigator(path string) {
	n := g.navigator(path)
	n.Arrived.Subscribe(nil, func(struct{}) { g.trace = append(g.trace, "arrived") })
	n.Stuck.Subscribe(nil, func(struct{}) { g.trace = append(g.trace, "stuck") })
}

// wantWithin runs some ticks, and compares all that was traced in them.
func (g *physicsGame) wantWithin(ticks int, want ...string) {
	g.t.Helper()
	g.Step(ticks - 1)
	g.wantTick(want...)
}

// maze returns the rows of a maze of corridors one tile wide, in which every open cell can be reached.
func maze(r *rand.Rand, across, down int) []string {
	cells := make([][]byte, 2*down+1)
	for y := range cells {
		cells[y] = []byte(strings.Repeat("#", 2*across+1))
	}
	var dig func(x, y int)
	dig = func(x, y int) {
		cells[y][x] = ' '
		for _, i := range r.Perm(4) {
			dx, dy := []int{1, -1, 0, 0}[i], []int{0, 0, 1, -1}[i]
			if nx, ny := x+2*dx, y+2*dy; nx > 0 && ny > 0 && nx < 2*across && ny < 2*down && cells[ny][nx] == '#' {
				cells[y+dy][x+dx] = ' '
				dig(nx, ny)
			}
		}
	}
	dig(1, 1)
	var rows []string
	for _, row := range cells {
		rows = append(rows, string(row))
	}
	return rows
}

func pathLength(points []pixel.Vec) (length float64) {
	for i := 1; i < len(points); i++ {
		length += points[i-1].To(points[i]).Len()
	}
	return length
}

func TestANavigatorGetsThroughAMazeAtAboutItsSpeed(t *testing.T) {
	for seed, shape := range []string{"radius = 1", "radius = 4", "radius = 7", "radius = 8", "size = [14, 14]", "size = [6, 12]", "radius = 6; Body.mass = 1"} {
		walker := "Walker 24 24 Collider." + shape + `; Navigator = {target = "/Goal", speed = 120}; Body.drag = 0`
		g := startPhysics(t, levelFiles(maze(rand.New(rand.NewPCG(uint64(seed), 1)), 12, 9), walker, "Goal 376 280"))
		g.watchNavigator("Walker")
		points, ok := g.navigator("Walker").Path()
		if !ok {
			t.Fatalf("%s: there is no path", shape)
		}
		g.wantWithin(int(pathLength(points)/2*1.2), "arrived")
		g.wantNear("Walker", 376, 280, 1.01)
		if v := g.body("Walker").Velocity; v != pixel.ZV {
			t.Errorf("%s: it still goes at %v", shape, v)
		}
	}
}

func TestPathsKeepTheirRadiusClearAndNavigatorsGetWherePathsDo(t *testing.T) {
	for seed := range uint64(12) {
		r := rand.New(rand.NewPCG(seed, 2))
		radius := []float64{3, 6, 11}[seed%3]
		things := []string{fmt.Sprintf("Walker 0 0 Collider.radius = %v%s", radius, walksToGoal), "Goal 0 0"}
		for i := range 25 {
			shape := []string{"radius = 14", "size = [40, 24]", "size = [120, 0.5]"}[i%3]
			things = append(things, fmt.Sprintf("T%d %.1f %.1f Collider.%s; Transform.rotation = %d", i, r.Float64()*400, r.Float64()*400, shape, r.IntN(8)*25))
		}
		g := startPhysics(t, physicsFiles(things...))
		g.watchNavigator("Walker")
		walls := builtin.Filter{Ignore: g.Entity("Walker")}
		freeSpot := func() pixel.Vec {
			for {
				if p := pixel.V(r.Float64(), r.Float64()).Scaled(600).Sub(pixel.V(100, 100)); foundNames(g.space.Circle(p, radius, walls)) == "" {
					return p
				}
			}
		}
		for range 12 {
			from, to := freeSpot(), freeSpot()
			points, ok := g.space.Path(from, to, radius, anything)
			g.transform("Walker").Position, g.transform("Goal").Position = from, to
			if !ok {
				t.Fatalf("seed %d: there is no way from %v to %v", seed, from, to)
			}
			for i := 1; i < len(points); i++ {
				if hit, met := g.space.SweepCircle(points[i-1], points[i], radius-1e-3, walls); met {
					t.Fatalf("seed %d: the path %v meets %v", seed, points, hit)
				}
			}
			if points[0] != from || points[len(points)-1] != to {
				t.Fatalf("seed %d: the path from %v to %v is %v", seed, from, to, points)
			}
			g.trace = nil
			g.Step(int(pathLength(points)/2*1.25) + 15)
			if at := g.transform("Walker").Position; !slices.Equal(g.trace, []string{"arrived"}) {
				t.Errorf("seed %d: on the way %v it is at %v, after %q", seed, points, at, g.trace)
			}
		}
	}
}

func TestAPathIsShortAndSaysWhenThereIsNone(t *testing.T) {
	g := startPhysics(t, levelFiles([]string{"           ", "     #  ###", "     #  # #", "     #  ###", "           "},
		`Mist 40 40 Collider = {radius = 30, trigger = true}`, "Cow 120 8 Collider.radius = 9; Body = {}",
		`Fence 300 0 Collider = {size = [2, 400], layers = ["fence"]}`))
	for _, c := range []struct {
		from, to pixel.Vec
		radius   float64
		filter   builtin.Filter
		points   int
		shortest float64
	}{
		{pixel.V(8, 8), pixel.V(170, 8), 6, anything, 2, 162},
		{pixel.V(56, 40), pixel.V(112, 40), 8, anything, 4, 98},
		{pixel.V(8, 8), pixel.V(152, 40), 2, anything, 0, 0}, // shut in
		{pixel.V(152, 40), pixel.V(8, 8), 2, anything, 0, 0},
		{pixel.V(8, 8), pixel.V(88, 40), 2, anything, 0, 0}, // within a wall
		{pixel.V(8, 40), pixel.V(79, 40), 6, anything, 2, 64},
		{pixel.V(250, 0), pixel.V(350, 0), 8, anything, 4, 432},
		{pixel.V(250, 0), pixel.V(350, 0), 8, builtin.Filter{Mask: []string{"default"}}, 2, 100},
		{pixel.V(250, 0), pixel.V(350, 0), 8, builtin.Filter{Ignore: g.Entity("Fence")}, 2, 100},
		{pixel.V(8, 8), pixel.V(math.NaN(), 0), 2, anything, 0, 0},
		{pixel.V(8, 8), pixel.V(9, 9), math.Inf(1), anything, 0, 0},
		{pixel.V(8, 8), pixel.V(9, 9), -1, anything, 0, 0},
	} {
		points, ok := g.space.Path(c.from, c.to, c.radius, c.filter)
		if length := pathLength(points); ok != (c.points > 0) || len(points) != c.points || length < c.shortest || length > 1.05*c.shortest {
			t.Errorf("from %v to %v: got %v of %v px, want %d points and about %v px", c.from, c.to, points, length, c.points, c.shortest)
		}
	}
	g.Entity("Fence").Destroy()
	if points, _ := g.space.Path(pixel.V(250, 0), pixel.V(350, 0), 8, anything); len(points) != 2 {
		t.Errorf("with the fence gone, the path is %v", points)
	}
}

func TestANavigatorNoticesTilesAndDoors(t *testing.T) {
	rows := []string{"#########", "#   #   #", "#       #", "#   #   #", "#########"}
	for name, shut := range map[string]func(*physicsGame, bool){
		"a tile": func(g *physicsGame, shut bool) {
			g.Entity("Door").SetEnabled(false)
			if err := g.tilemap().SetTile("Ground", builtin.Cell{X: 4, Y: 2}, map[bool]builtin.Tile{true: 1}[shut]); err != nil {
				t.Fatal(err)
			}
		},
		"disabled": func(g *physicsGame, shut bool) { g.Entity("Door").SetEnabled(shut) },
		"moved": func(g *physicsGame, shut bool) {
			g.transform("Door").Position.Y = map[bool]float64{true: 40, false: 56}[shut]
		},
		"trigger": func(g *physicsGame, shut bool) { g.collider("Door").Trigger = !shut },
		"layers":  func(g *physicsGame, shut bool) { g.collider("Door").Layers = map[bool][]string{false: {"open"}}[shut] },
	} {
		t.Run(name, func(t *testing.T) {
			g := startPhysics(t, levelFiles(rows, "Door 72 40 Collider.size = [2, 16]", `Walker 24 24 Collider = {radius = 6, mask = ["default"]}`+walksToGoal, "Goal 120 56"))
			g.watchNavigator("Walker")
			shut(g, true)
			g.wantTick("stuck")
			g.wantWithin(90)
			g.wantAt("Walker", 24, 24)
			shut(g, false)
			g.wantWithin(70, "arrived")
			g.transform("Goal").Position.X = 24
			g.wantWithin(5)
			shut(g, true)
			g.wantWithin(2, "stuck")
		})
	}
}

func TestALargeNavigatorTakesTheWideGate(t *testing.T) {
	rows := []string{"#########", "#   #   #", "#       #", "#   #   #", "#   #   #", "#       #", "#       #", "#########"}
	g := startPhysics(t, levelFiles(rows, "Walker 32 88 Collider.radius = 14"+walksToGoal, "Goal 112 88"))
	g.watchNavigator("Walker")
	g.wantWithin(100, "arrived")
}

func TestANavigatorFollowsItsTargetAndArrivesByTouch(t *testing.T) {
	for _, keys := range []string{"", "Body = {}"} {
		g := startPhysics(t, physicsFiles("Wall 100 0 Collider.size = [10, 100]", "Walker 0 0 Collider.radius = 6"+walksToGoal, "Goal 200 0 Collider.radius = 30;"+keys))
		g.watchNavigator("Walker")
		for range 60 {
			g.transform("Goal").Position.Y--
			g.wantTick()
		}
		g.wantWithin(70, "arrived")
		if !g.collider("Walker").Touching(g.Entity("Goal")) {
			t.Errorf("it has stopped at %v", g.transform("Walker").Position)
		}
		g.transform("Goal").Position.X += 50
		g.wantWithin(40, "arrived")
		g.transform("Goal").Position.X += 50
		g.wantWithin(3)
		g.Entity("Goal").Destroy()
		at := g.transform("Walker").Position
		g.wantWithin(90)
		g.wantAt("Walker", at.X, at.Y)

		g.navigator("Walker").GoTo(pixel.V(0, 0))
		g.wantWithin(160, "arrived")
		g.wantNear("Walker", 0, 0, 1.01)
	}
}

func TestANavigatorThatABodyBlocksIsStuckAndOneThatIsHitIsKnockedBack(t *testing.T) {
	g := startPhysics(t, levelFiles([]string{"#########", "#       #", "#########"}, "Cow 72 24 Collider.size = [16, 16]; Body = {}", "Walker 24 24 Collider.radius = 6"+walksToGoal, "Goal 120 24"))
	g.watchNavigator("Walker")
	g.wantWithin(55)
	g.wantWithin(200, "stuck")
	g.body("Walker").Impulse(pixel.V(-600, 0))
	g.wantWithin(8)
	if x := g.transform("Walker").Position.X; x > 30 {
		t.Errorf("it was knocked back only to %v", x)
	}
	g.Entity("Cow").Destroy()
	g.wantWithin(90, "arrived")
}

func TestAShutInNavigatorDoesNotSearchAHugeWorld(t *testing.T) {
	g := startPhysics(t, levelFiles([]string{"###", "# #", "###"}, "Far 1e6 1e6 Collider.radius = 1", "Walker 24 24 Collider.radius = 6"+walksToGoal, "Goal 200 200"))
	g.watchNavigator("Walker")
	if allocations := testing.AllocsPerRun(1, func() { g.transform("Goal").Position.X += 5000; g.Step(1) }); allocations > 1000 {
		t.Errorf("a tick allocates %v times, as for the pages of a whole search", allocations)
	}
	g.wantTick("stuck")
}

func TestNavigatorsGoOnExactlyAfterARestore(t *testing.T) {
	const keys = `Body.mass = 1; Navigator = {target = "@goal", speed = 90}`
	rows := maze(rand.New(rand.NewPCG(4, 4)), 8, 8)
	var spots []pixel.Vec
	for i := range 64 {
		spots = append(spots, pixel.V(float64(24+i%8*32), float64(24+i/8*32)))
	}
	play := func(spots []pixel.Vec, ticks int, args ...string) string {
		g := startCrowd(t, levelFiles(rows, `Goal 24 24 alias = "goal"`), spots, keys, 0, args...)
		for range ticks {
			r := rand.New(rand.NewPCG(g.World().Tick(), 0))
			g.transform("Goal").Position = pixel.V(24+float64(g.World().Tick()%200), 24+float64(g.World().Tick()/50*32))
			if r.IntN(9) == 0 {
				_ = g.tilemap().SetTile("Ground", builtin.Cell{X: 2 + 2*r.IntN(7), Y: 1 + r.IntN(15)}, builtin.Tile(r.IntN(2)))
			}
			g.Step(1)
		}
		defer g.Close()
		return g.Hash()
	}
	whole := play(spots, 240)
	for _, at := range []int{1, 77, 150} {
		saved := filepath.Join(t.TempDir(), "save")
		play(spots, at, "--snapshot", saved)
		if play(nil, 240-at, "--restore", saved) != whole {
			t.Errorf("restored at tick %d, it went another way", at)
		}
	}
}
