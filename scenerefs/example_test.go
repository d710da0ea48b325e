package scenerefs_test

import (
	"fmt"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/scenerefs"
)

// Turret watches a target, which its file names.
type Turret struct{}

func (Turret) System() TurretSystem { return TurretSystem{} }

type TurretSystem struct {
	ect.System[Turret]
	Target scenerefs.Ref[*builtin.TransformSystem]
}

func (s *TurretSystem) OnStart() { fmt.Println("aiming at", s.Target.Get().Entity()) }
func (s *TurretSystem) OnStop()  { fmt.Println("holding fire") }

// A system runs while its target lives, and finds the next entity to take the address.
func ExampleRef() {
	g, stop := start(`entity = [
	{path = "Turret", Turret.target = "@player"},
	{path = "Ann", alias = "player", Transform = {}},
	{path = "Bob", Transform = {}},
]`, ect.Define(Turret{}))
	defer stop()

	g.Entity("Ann").Destroy()
	g.Step(1)
	g.Entity("Bob").SetAlias("player")
	g.Step(1)
	// Output:
	// aiming at /Ann
	// holding fire
	// aiming at /Bob
	// holding fire
}

// Gate opens when the last of its guards is gone.
type Gate struct{}

func (Gate) System() GateSystem { return GateSystem{} }

type GateSystem struct {
	ect.System[Gate]
	Guards scenerefs.List[*builtin.TransformSystem]
}

// OnStart is called again whenever the list changes.
func (s *GateSystem) OnStart() { fmt.Println("guards left:", len(s.Guards.Get())) }

// A list holds the targets that are alive.
func ExampleList() {
	g, stop := start(`entity = [
	{path = "Gate", Gate.guards = ["../Ogre", "../Troll"]},
	{path = "Ogre", Transform = {}},
	{path = "Troll", Transform = {}},
]`, ect.Define(Gate{}))
	defer stop()

	g.Entity("Ogre").Destroy()
	g.Step(1)
	// Output:
	// guards left: 2
	// guards left: 1
}

// start runs a scene without a window, as a test does. A game gives the same Config to app.Main.
func start(scene string, components ...ect.Definition) (g *apptest.Game, stop func()) {
	t := exampletest.New()
	files := fstest.MapFS{"main.toml": {Data: []byte(scene)}}
	return apptest.Start(t, app.Config{Files: files, Scene: "main.toml", Components: components}), t.Close
}
