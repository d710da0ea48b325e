package ect_test

import (
	"fmt"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Tank is serialized data.
type Tank struct {
	Litres int `min:"0"`
}

func (c Tank) System() TankSystem { return TankSystem{Litres: c.Litres} }

// TankSystem is the state of one instance.
type TankSystem struct {
	ect.System[Tank]
	Litres int
}

type Motor struct{}

func (Motor) System() MotorSystem { return MotorSystem{} }

type MotorSystem struct {
	ect.System[Motor]
	Tank validation.Sibling[*TankSystem]
}

func (s *MotorSystem) OnUpdate(float64) {
	tank := s.Tank.Get()
	tank.Litres--
	fmt.Println(s.Entity(), "has", tank.Litres, "litres")
}

func Example() {
	// A game lists its definitions in app.Config, and app.Main makes the world and runs its ticks.
	world, tick := exampleWorld(ect.Define(Tank{Litres: 40}), ect.Define(Motor{}))

	car := world.Root().NewChild("Car")
	if err := ect.Add[Motor](car, nil); err != nil {
		panic(err)
	}
	tick()
	motor, _ := ect.Lookup[*MotorSystem](car)
	fmt.Println(ect.StatusOf(motor))

	if err := ect.Add(car, func(t *Tank) { t.Litres = 5 }); err != nil {
		panic(err)
	}
	tick()
	// Output:
	// waiting it needs a Tank on the same entity
	// /Car has 4 litres
}

// Torch prints the hooks of its life.
type Torch struct{}

func (Torch) System() TorchSystem { return TorchSystem{} }

type TorchSystem struct{ ect.System[Torch] }

func (*TorchSystem) OnInit()    { fmt.Println("init") }
func (*TorchSystem) OnStart()   { fmt.Println("start") }
func (*TorchSystem) OnStop()    { fmt.Println("stop") }
func (*TorchSystem) OnDispose() { fmt.Println("dispose") }

// Switching an entity off stops the systems of its subtree. They start again when it is switched on, without another OnInit.
func ExampleEntity_SetEnabled() {
	world, tick := exampleWorld(ect.Define(Torch{}))
	cave := world.Root().NewChild("Cave")
	if err := ect.Add[Torch](cave.NewChild("Torch"), nil); err != nil {
		panic(err)
	}
	tick()
	cave.SetEnabled(false)
	tick()
	cave.SetEnabled(true)
	tick()
	// Output:
	// init
	// start
	// stop
	// start
}

// An entity and its subtree are dead at once. Their last hooks run when the pass ends.
func ExampleEntity_Destroy() {
	world, tick := exampleWorld(ect.Define(Torch{}))
	cave := world.Root().NewChild("Cave")
	torch := cave.NewChild("Torch")
	if err := ect.Add[Torch](torch, nil); err != nil {
		panic(err)
	}
	tick()

	cave.Destroy()
	fmt.Println("alive:", torch.Alive())
	tick()
	// Output:
	// init
	// start
	// alive: false
	// stop
	// dispose
}

// A hero picks up a sword, which is then found under the hero.
func ExampleEntity_SetParent() {
	world, _ := exampleWorld()
	hero, sword := world.Root().NewChild("Hero"), world.Root().NewChild("Sword")

	if err := sword.SetParent(hero); err != nil {
		panic(err)
	}
	fmt.Println(hero.Find("Sword"))
	// Output: /Hero/Sword true
}

// A group gathers entities from anywhere in the tree. The dead leave it.
func ExampleWorld_Group() {
	world, _ := exampleWorld()
	cave := world.Root().NewChild("Cave")
	bat, rat, wolf := cave.NewChild("Bat"), cave.NewChild("Rat"), world.Root().NewChild("Wolf")
	for _, e := range []ect.Entity{bat, rat, wolf} {
		e.JoinGroup("enemies")
	}

	rat.Destroy()
	for enemy := range world.Group("enemies") {
		fmt.Println(enemy)
	}
	// Output:
	// /Cave/Bat
	// /Wolf
}

// All visits every running system of a type, in tree order.
func ExampleAll() {
	world, tick := exampleWorld(ect.Define(Tank{}))
	for i, name := range []string{"Car", "Van"} {
		if err := ect.Add(world.Root().NewChild(name), func(t *Tank) { t.Litres = 40 + 20*i }); err != nil {
			panic(err)
		}
	}
	tick()

	for tank := range ect.All[*TankSystem](world) {
		fmt.Println(tank.Entity(), tank.Litres)
	}
	// Output:
	// /Car 40
	// /Van 60
}
