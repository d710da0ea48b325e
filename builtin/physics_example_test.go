package builtin_test

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Pacer walks to and fro, and turns at walls and ledges.
type Pacer struct{ Speed float64 }

func (p Pacer) System() PacerSystem { return PacerSystem{Speed: p.Speed} }

type PacerSystem struct {
	ect.System[Pacer]
	Speed     float64
	Transform validation.Sibling[*builtin.TransformSystem]
	Body      validation.Sibling[*builtin.BodySystem]
	Space     validation.Service[*builtin.Space]
}

func (s *PacerSystem) OnUpdate(float64) {
	body := s.Body.Get()
	ahead := s.Transform.Get().WorldPosition().Add(pixel.V(s.Speed/10, 0))
	_, floor := s.Space.Get().Ray(ahead, ahead.Sub(pixel.V(0, 12)), builtin.Filter{Ignore: s.Entity()})
	if body.OnGround && (!floor || body.WallSide*s.Speed > 0) {
		s.Speed = -s.Speed
	}
	body.Velocity.X = s.Speed
}

// digBelow empties the cell under a point of the world, unless its tile is marked as hard.
func digBelow(level *builtin.TilemapSystem, at pixel.Vec) error {
	cell := level.CellAt(at)
	cell.Y++
	if hard, _ := level.TileProperty(level.Tile("Ground", cell), "hard"); hard == "true" {
		return nil
	}
	return level.SetTile("Ground", cell, 0)
}

func TestTheManualsCave(t *testing.T) {
	files := os.DirFS("testdata/cave")
	g := asPhysics(t, apptest.Start(t, app.Config{Files: files, Scene: "main.toml", Components: []ect.Definition{ect.Define(Pacer{Speed: 30})}}))
	at, low, high := &g.transform("Map/Miner").Position, 0.0, 0.0
	for range 300 {
		g.Step(1)
		low, high = min(low, at.X), max(high, at.X)
	}
	if got := fmt.Sprint(low, high, at.Y); got != "-26 27 -2" {
		t.Errorf("the miner's left, right and height are %s", got)
	}
	g.wantObjects("Miner")
	at.X = 8
	if err := digBelow(g.tilemap(), *at); err != nil {
		t.Fatal(err)
	}
	g.Step(1)
	if g.body("Map/Miner").OnGround {
		t.Error("the miner stands on a hole")
	}
}

func TestTheManualsBat(t *testing.T) {
	files := physicsFiles(`Hero 30 0 alias = "player"`, `Bat 0 0 prefab = "bat.toml"`)
	bat, err := os.ReadFile("testdata/cave/bat.toml")
	if err != nil {
		t.Fatal(err)
	}
	files["bat.toml"] = &fstest.MapFile{Data: bat}
	g := startPhysics(t, files)
	g.Step(40)
	g.wantAt("Bat", 29, 0)
}

// A path goes round what is solid and has no Body.
func ExampleSpace_Path() {
	t := exampletest.New()
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
[[entity]]
path = "Wall"
Transform.position = [100, 16]
Collider.size = [24, 96]
`))

	space, _ := ect.Service[*builtin.Space](g.World())
	if points, ok := space.Path(pixel.V(0, 0), pixel.V(200, 0), 8, builtin.Filter{}); ok {
		fmt.Println(points)
	}
	// Output: [Vec(0, 0) Vec(80, -40) Vec(120, -40) Vec(200, 0)]
}

// A body with mass shoves a crate, and an impulse knocks it back.
func ExampleBodySystem_Impulse() {
	t := exampletest.New()
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`
[[entity]]
path = "Hero"
Transform = {}
Collider.radius = 8
Body = { mass = 3, drag = 6 }

[[entity]]
path = "Crate"
Transform.position = [16, 0]
Collider.size = [16, 16]
Body.mass = 1
`))

	hero := apptest.System[*builtin.BodySystem](g, "Hero")
	for range 60 {
		hero.Steer(pixel.V(100, 0))
		g.Step(1)
	}
	fmt.Printf("crate at %.0f\n", apptest.System[*builtin.TransformSystem](g, "Crate").Position.X)

	hero.Steer(pixel.ZV)
	hero.Impulse(pixel.V(-900, 0))
	g.Step(120)
	fmt.Printf("hero at %.0f\n", apptest.System[*builtin.TransformSystem](g, "Hero").Position.X)
	// Output:
	// crate at 91
	// hero at 20
}
