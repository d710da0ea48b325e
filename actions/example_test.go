package actions_test

import (
	"fmt"
	"testing/fstest"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

func ExampleAction() {
	var scored actions.Action[int]
	subscription := scored.Subscribe(nil, func(points int) { fmt.Println("scored", points) })
	scored.Execute(10)
	subscription.Cancel()
	scored.Execute(20)
	// Output: scored 10
}

func ExampleValue() {
	health := actions.NewValue(3)
	health.Subscribe(nil, func(now int) { fmt.Println("health is", now) })
	health.Set(3)
	health.Set(2)
	// Output: health is 2
}

// Chest tells of the gold that is taken from it.
type Chest struct{ Gold int }

func (Chest) System() ChestSystem { return ChestSystem{} }

type ChestSystem struct {
	ect.System[Chest]
	Opened actions.Action[int]
}

func (s *ChestSystem) Open() { s.Opened.Execute(s.Component().Gold) }

// Purse knows nothing of chests.
type Purse struct{}

func (Purse) System() PurseSystem { return PurseSystem{} }

type PurseSystem struct {
	ect.System[Purse]
	Gold actions.Value[int]
}

func (s *PurseSystem) Add(gold int) { s.Gold.Set(s.Gold.Get() + gold) }

// A scene connects an action to a method, so neither component imports the other.
func Example_connectInAFile() {
	g, stop := start(`
entity = [{path = "Chest", Chest.gold = 25}, {path = "Hero", Purse = {}}]

[[connect]]
from = "Chest:Chest.Opened"
to = "Hero:Purse.Add"
`, ect.Define(Chest{}), ect.Define(Purse{}))
	defer stop()

	apptest.System[*ChestSystem](g, "Chest").Open()
	fmt.Println(apptest.System[*PurseSystem](g, "Hero").Gold.Get())
	// Output: 25
}

// Connect makes the same connection from Go, as for something that has just been spawned.
func ExampleAction_Connect() {
	g, stop := start(`entity = [{path = "Chest", Chest.gold = 25}, {path = "Hero", Purse = {}}]`, ect.Define(Chest{}), ect.Define(Purse{}))
	defer stop()
	chest, purse := apptest.System[*ChestSystem](g, "Chest"), apptest.System[*PurseSystem](g, "Hero")

	connection, err := chest.Opened.Connect(purse, "Add")
	if err != nil {
		panic(err)
	}
	chest.Open()
	connection.Cancel()
	chest.Open()
	fmt.Println(purse.Gold.Get())
	// Output: 25
}

// start runs a scene without a window, as a test does. A game gives the same Config to app.Main.
func start(scene string, components ...ect.Definition) (g *apptest.Game, stop func()) {
	t := exampletest.New()
	files := fstest.MapFS{"main.toml": {Data: []byte(scene)}}
	return apptest.Start(t, app.Config{Files: files, Scene: "main.toml", Components: components}), t.Close
}
