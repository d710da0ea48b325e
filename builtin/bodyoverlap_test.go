package builtin_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/faiface/pixel"
)

const square16 = "Collider.size = [16, 16]"

func TestWhatLiesSouthCarriesNoBodySeenFromAbove(t *testing.T) {
	for name, c := range map[string]struct {
		south string
		press float64
	}{
		"a body":                          {"Body.velocity = [6, 0]", 0},
		"a body that it walks into":       {"Body.velocity = [6, 0]", -60},
		"a large body":                    {"Body.velocity = [6, 0]; Transform.scale = [3, 3]; Collider.offset = [0, -5.333333333333333]", -60},
		"a body with mass":                {"Body = {velocity = [6, 0], mass = 1}", -60},
		"a door that its Transform moves": {"", 0},
	} {
		t.Run(name, func(t *testing.T) {
			g := startPhysics(t, physicsFiles("North 0 16 Body = {};"+square16, "South 0 0 "+c.south+";"+square16))
			for range 60 {
				g.body("North").Velocity.Y = c.press
				if c.south == "" {
					g.transform("South").Position.X += 0.1
				}
				g.Step(1)
			}
			g.wantAt("South", 6, 0)
			g.wantAt("North", 0, 16)
		})
	}
}

func TestAGameThatAppliesItsOwnGravityRidesPlatforms(t *testing.T) {
	gravities := map[string]func(*physicsGame, string){
		"always": func(g *physicsGame, name string) { g.body(name).Velocity.Y -= 15 },
		"in the air": func(g *physicsGame, name string) {
			if b := g.body(name); !b.OnGround {
				b.Velocity.Y -= 15
			}
		},
		"by Move": func(g *physicsGame, name string) { g.body(name).Move(pixel.V(0, -1)) },
	}
	for name, fall := range gravities {
		for _, raft := range []string{"", "Body = {}"} {
			g := startPhysics(t, physicsFiles("Raft 0 0 Collider.size = [40, 4];"+raft, "Hero 0 12 Body = {};"+square16, "Hat 0 30 Body = {};"+square16))
			for tick := range 60 {
				fall(g, "Hero")
				fall(g, "Hat")
				if tick >= 30 && raft == "" {
					g.transform("Raft").Position.X++
				} else if tick >= 30 {
					g.body("Raft").Velocity.X = 60
				}
				g.Step(1)
			}
			if hero, hat := g.transform("Hero").Position, g.transform("Hat").Position; hero != pixel.V(30, 10) || hat != pixel.V(30, 26) {
				t.Errorf("%s, on a raft with %q: the hero is at %v and the hat at %v", name, raft, hero, hat)
			}
		}
	}
}

func TestBodiesOnOneSpotWalkApart(t *testing.T) {
	for _, shape := range []string{square16, "Collider.radius = 8"} {
		for i := range 16 {
			way, start := pixel.Unit(float64(i)*math.Pi/4), pixel.V(float64(i/8), float64(i/8))
			g := startPhysics(t, physicsFiles(fmt.Sprintf("A %v %v Body = {}; %s", start.X, start.Y, shape), "B 0 0 Body = {};"+shape))
			for range 60 {
				g.body("A").Velocity, g.body("B").Velocity = way.Scaled(60), way.Scaled(-60)
				g.Step(1)
			}
			if apart := g.transform("B").Position.To(g.transform("A").Position).Dot(way); apart < 90 {
				t.Errorf("%s, along %v from %v: they are %v apart", shape, way, start, apart)
			}
		}
	}
}

func TestAHeapOfBodiesComesApartWithinItsWalls(t *testing.T) {
	const wall = 150
	walls := []string{"W -160 0 Collider.size = [20, 900]", "E 160 0 Collider.size = [20, 900]"}
	for _, mass := range []string{"0", "1"} {
		for _, n := range []int{2, 7, 30, 400} {
			for _, jitter := range []float64{0, 10} {
				r, spots := rand.New(rand.NewPCG(1, 2)), make([]pixel.Vec, n)
				for i := range spots {
					spots[i] = pixel.V(100+r.Float64()*jitter, r.Float64()*jitter)
				}
				g := startCrowd(t, physicsFiles(walls...), spots, "Body.mass = "+mass, map[string]int{"0": 2, "1": 150}[mass])
				least, _ := spacing(g.spots())
				astray := slices.IndexFunc(g.spots(), func(p pixel.Vec) bool { return math.Abs(p.X) > wall-crowdRadius+1e-6 || math.Abs(p.Y) > 400 })
				if least < 2*crowdRadius-0.5 || astray >= 0 {
					t.Errorf("%d of mass %s, %v px apart: the nearest two end %v apart, and number %d is astray", n, mass, jitter, least, astray)
				}
			}
		}
	}
}

func TestADeepChainOfCollidersIsWhereItsTransformsAre(t *testing.T) {
	var links []string
	path := "L"
	for range 40 {
		links, path = append(links, path+" 10 0 Transform.rotation = 3; Collider.radius = 1"), path+"/L"
	}
	g, last := startPhysics(t, physicsFiles(links...)), path[:len(path)-2]
	for range 3 {
		g.transform("L/L").Position.Y += 7
		g.Step(1)
		hit, _ := g.space.Nearest(g.transform(last).WorldPosition().Add(pixel.V(0, 1.5)), 1, anything)
		if hit.Entity != g.Entity(last) || math.Abs(hit.Distance-0.5) > 1e-9 {
			t.Fatalf("the last link is at %+v", hit)
		}
	}
}
