package validation_test

import (
	"fmt"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Drift moves its entity, and so needs a Transform beside it.
type Drift struct{}

func (Drift) System() DriftSystem { return DriftSystem{} }

type DriftSystem struct {
	ect.System[Drift]
	Transform validation.Sibling[*builtin.TransformSystem]
}

func (s *DriftSystem) OnUpdate(float64) {
	transform := s.Transform.Get() // never nil: the system would be waiting
	transform.Position.X++
	fmt.Println(s.Entity(), "is at", transform.Position.X)
}

// A system that lacks its sibling waits, and says why.
func ExampleSibling() {
	g, stop := start(`
[[entity]]
path = "Cloud"
Transform.position = [10, 0]
Drift = {}

[[entity]]
path = "Fog"
Drift = {}
`, ect.Define(Drift{}))
	defer stop()

	g.Step(1)
	fmt.Println(ect.StatusOf(apptest.System[*DriftSystem](g, "Fog")))
	// Output:
	// /Cloud is at 11
	// waiting it needs a Transform on the same entity
}

// Team gives its colour to the soldiers below it.
type Team struct{ Colour string }

func (Team) System() TeamSystem { return TeamSystem{} }

type TeamSystem struct{ ect.System[Team] }

type Soldier struct{}

func (Soldier) System() SoldierSystem { return SoldierSystem{} }

type SoldierSystem struct {
	ect.System[Soldier]
	Team validation.Ancestor[*TeamSystem]
}

func (s *SoldierSystem) OnStart() {
	fmt.Println(s.Entity().Name(), "fights for", s.Team.Get().Component().Colour)
}

// A system starts again when it gets another ancestor.
func ExampleAncestor() {
	g, stop := start(`entity = [
	{path = "Reds", Team.colour = "red"},
	{path = "Reds/Ann", Soldier = {}},
	{path = "Blues", Team.colour = "blue"},
]`, ect.Define(Team{}), ect.Define(Soldier{}))
	defer stop()

	if err := g.Entity("Reds/Ann").SetParent(g.Entity("Blues")); err != nil {
		panic(err)
	}
	g.Step(1)
	// Output:
	// Ann fights for red
	// Ann fights for blue
}

// start runs a scene without a window, as a test does. A game gives the same Config to app.Main.
func start(scene string, components ...ect.Definition) (g *apptest.Game, stop func()) {
	t := exampletest.New()
	files := fstest.MapFS{"main.toml": {Data: []byte(scene)}}
	return apptest.Start(t, app.Config{Files: files, Scene: "main.toml", Components: components}), t.Close
}
