package builtin_test

import (
	"errors"
	"fmt"
	"os"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Digger makes a cave of its Tilemap, by a random walk from the middle.
type Digger struct{ Steps int }

func (Digger) System() DiggerSystem { return DiggerSystem{} }

type DiggerSystem struct {
	ect.System[Digger]
	Level validation.Sibling[*builtin.TilemapSystem]
}

func (s *DiggerSystem) OnInit() {
	level := s.Level.Get()
	first, end := level.Cells()
	at := builtin.Cell{X: end.X / 2, Y: end.Y / 2}
	tunnel := []builtin.Cell{at}
	for range s.Component().Steps {
		at.X = min(max(at.X+s.Rand().IntN(3)-1, 2), end.X-3)
		at.Y = min(max(at.Y+s.Rand().IntN(3)-1, 2), end.Y-3)
		tunnel = append(tunnel, at)
	}
	err := errors.Join(
		level.FillTerrain("Floor", first, end, "Dirt"),
		level.FillTerrain("Walls", first, end, "Rock"),
		level.Paint("Walls", "", tunnel...),
	)
	if err != nil {
		ect.Fail(s, err)
	}
}

// A Tilemap with a tileset and a size starts empty. Here Digger paints it with rock, and then erases a tunnel.
func ExampleTilemapSystem_Paint() {
	t := exampletest.New()
	defer t.Close()

	g := apptest.Start(t, app.Config{Files: os.DirFS("testdata/generated"), Scene: "main.toml", Components: []ect.Definition{ect.Define(Digger{})}})

	level := apptest.System[*builtin.TilemapSystem](g, "Cave")
	for _, cell := range []builtin.Cell{{X: 0, Y: 0}, {X: 24, Y: 13}} {
		fmt.Printf("%v: %q on %q, solid: %v\n", cell, level.Terrain("Walls", cell), level.Terrain("Floor", cell), level.SolidAt(cell))
	}
	// Output:
	// {0 0}: "Rock" on "Dirt", solid: true
	// {24 13}: "" on "Dirt", solid: false
}
