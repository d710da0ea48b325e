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
