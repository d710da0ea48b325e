package builtin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// colliderCrowd scatters colliders of 16 pixels, one to each 40 by 40, and swings each to and fro. It returns the tick.
func colliderCrowd(t testing.TB, n int, keys string) (*physicsGame, func()) {
	files := physicsFiles("Script 0 0 Script = {}")
	files["thing.toml"] = &fstest.MapFile{Data: []byte("[root]\nTransform = {}\nCollider.size = [16, 16]\n" + keys)}
	g, r, side := startPhysics(t, files), rand.New(rand.NewPCG(7, 7)), 40*math.Sqrt(float64(n))
	var moved, paces []*pixel.Vec
	for range n {
		e, err := prefab.NewRef("thing.toml").Spawn(g.World().Root(), builtin.At(pixel.V(r.Float64()*side, r.Float64()*side)))
		if err != nil {
			t.Fatal(err)
		}
		pace, field := pixel.Unit(r.Float64()*7), &g.transform(e.Path()).Position
		if body, ok := ect.Lookup[*builtin.BodySystem](e); ok {
			pace, field = pace.Scaled(6), &body.Velocity
		}
		moved, paces = append(moved, field), append(paces, &pace)
	}
	g.script().update = func() {
		way := float64(g.World().Tick()/20%2*2) - 1
		for i, field := range moved {
			*field = field.Add(paces[i].Scaled(way))
		}
	}
	g.Step(81)
	return g, func() { g.Step(1) }
}

// countingTarget counts the vertices that it is given, and draws nothing.
type countingTarget struct {
	*render.Software
	vertices int
}

type countingTriangles struct {
	pixel.Triangles
	target *countingTarget
}

type unseenPicture struct{ pixel.Picture }

func (c *countingTarget) MakeTriangles(t pixel.Triangles) pixel.TargetTriangles {
	c.vertices += t.Len()
	return &countingTriangles{target: c}
}
func (c *countingTarget) MakePicture(p pixel.Picture) pixel.TargetPicture { return unseenPicture{p} }
func (c *countingTriangles) SetLen(n int)                                 { c.target.vertices += n }
func (c *countingTriangles) Update(pixel.Triangles)                       {}
func (c *countingTriangles) Draw()                                        {}
func (unseenPicture) Draw(pixel.TargetTriangles)                          {}

// filledMap is a solid map with a body walking on its top. It returns a tick and the preparing of a frame of 960 by 540.
func filledMap(t testing.TB, width, height int) (*physicsGame, *countingTarget, func()) {
	files := physicsFiles(`Map 0 0 Tilemap = {map = "a.tmx", solid = ["L"]}`, "Camera 0 0 Camera = {}",
		fmt.Sprintf("Hero 0 %d Collider.size = [12, 12]; Body.gravity = 900", 8*height+6))
	data, content := cellsTMX("zlib", slices.Repeat([]uint32{1, 2}, width*height/2))
	files["a.tmx"] = &fstest.MapFile{Data: fmt.Appendf(nil, `<map width="%d" height="%d" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset><layer name="L"><data %s>%s</data></layer></map>`, width, height, data, content)}
	g := startPhysics(t, files)
	stage, _ := ect.Service[*builtin.Stage](g.World())
	target, hero := &countingTarget{Software: render.NewSoftware(1, 1)}, g.body("Hero")
	return g, target, func() {
		hero.Velocity.X = float64(g.World().Tick()%2*120) - 60
		g.Step(1)
		stage.Draw(target, stage.Screen().Size(), 1)
	}
}

// reportCostRatio runs two sides by turns, and reports the second's time over the first's. Each side counts by its lower
// quartile, which leaves out the runs that another process interrupted. The first is timed several runs at once, so that the
// two take about as long and are as likely to be interrupted.
func reportCostRatio(b *testing.B, unit string, several int, base, other func()) {
	const turn = 4
	var times [2][]time.Duration
	for b.Loop() {
		for side, run := range []func(){base, other} {
			runs := [2]int{several, 1}[side]
			for range turn {
				start := time.Now()
				for range runs {
					run()
				}
				times[side] = append(times[side], time.Since(start)/time.Duration(runs))
			}
		}
	}
	quartile := func(side int) float64 { return float64(slices.Sorted(slices.Values(times[side]))[len(times[side])/4]) }
	b.ReportMetric(quartile(1)/quartile(0), unit)
	b.ReportMetric(quartile(1), "ns/op")
}

func BenchmarkTenTimesTheColliders(b *testing.B) {
	for _, kind := range [][2]string{{"moving", ""}, {"bodies", "Body = {}"}} {
		b.Run(kind[0], func(b *testing.B) {
			_, few := colliderCrowd(b, 1000, kind[1])
			_, many := colliderCrowd(b, 10000, kind[1])
			reportCostRatio(b, "10000/1000", 10, few, many)
		})
	}
}

func BenchmarkQueryAmongTenTimesTheColliders(b *testing.B) {
	for _, fresh := range []bool{false, true} {
		b.Run(fmt.Sprint("fresh=", fresh), func(b *testing.B) {
			queries := func(n int) func() { // Each asks somewhere new, so that a large world is not read from a warm corner.
				g, _ := colliderCrowd(b, n, "")
				g.space.BeforeUpdate() // so that it answers as it does to an OnUpdate
				r, side, filter := rand.New(rand.NewPCG(3, 3)), 40*math.Sqrt(float64(n)), builtin.Filter{Fresh: fresh}
				return func() {
					found := 0
					for range 50 {
						at := pixel.V(r.Float64(), r.Float64()).Scaled(side - 100)
						g.space.Ray(at, at.Add(pixel.V(60, 80)), filter)
						for range g.space.Area(pixel.R(0, 0, 64, 64).Moved(at), filter) {
							found++
						}
					}
					if found == 0 {
						b.Fatal("the queries found nothing")
					}
				}
			}
			several := 10
			if !fresh {
				several = 1
			}
			reportCostRatio(b, "10000/1000", several, queries(1000), queries(10000))
		})
	}
}

func BenchmarkHugeMap(b *testing.B) {
	_, _, screen := filledMap(b, 60, 34)
	_, _, huge := filledMap(b, 1000, 1000)
	reportCostRatio(b, "huge/screen", 1, screen, huge)
}

func TestAHugeMapDrawsOneScreenWithoutAllocating(t *testing.T) {
	_, small, screen := filledMap(t, 60, 34)
	g, large, huge := filledMap(t, 300, 300)
	screen()
	huge()
	if large.vertices != small.vertices || small.vertices < 60*34*6 {
		t.Errorf("it takes %d vertices, and one screen %d", large.vertices, small.vertices)
	}
	checks := testing.AllocsPerRun(10, func() { g.Step(0) }) // Step's own
	if n := testing.AllocsPerRun(10, huge) - checks; n > 0 {
		t.Errorf("a tick and a frame allocate %v times", n)
	}
}

func TestCollisionsDoNotAllocate(t *testing.T) {
	for _, keys := range []string{"", "Body = {}", "Collider.trigger = true\n'Collider#solid'.radius = 4\nBody = {}"} {
		g, tick := colliderCrowd(t, 100, keys)
		g.Step(200)
		found := 0
		if n := testing.AllocsPerRun(20, func() {
			tick()
			for range g.space.Circle(pixel.V(200, 200), 100, builtin.Filter{}) {
				found++
			}
			g.space.Ray(pixel.ZV, pixel.V(400, 400), builtin.Filter{})
		}); n > 0 || found == 0 {
			t.Errorf("%q: a tick and two queries allocate %v times, and found %d", keys, n, found)
		}
	}
}
