package builtin_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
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
	if g.Step(1); g.body("Map/Miner").OnGround {
		t.Error("the miner stands on a hole")
	}
}
