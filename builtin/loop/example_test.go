package loop_test

import (
	"fmt"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Finale plays in slow motion, and then ends the game.
type Finale struct{ Ticks uint64 }

func (Finale) System() FinaleSystem { return FinaleSystem{} }

type FinaleSystem struct {
	ect.System[Finale]
	Loop validation.Service[*loop.Control]
}

func (s *FinaleSystem) OnStart() { s.Loop.Get().SetSpeed(0.25) }

func (s *FinaleSystem) OnUpdate(float64) {
	if s.World().Tick() == s.Component().Ticks {
		fmt.Println("quitting at speed", s.Loop.Get().Speed())
		s.Loop.Get().Quit()
	}
}

func ExampleControl() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`root.Finale.ticks = 90`, ect.Define(Finale{})))
	g.Step(1000)
	fmt.Println("ended after tick", g.World().Tick())
	// Output:
	// quitting at speed 0.25
	// ended after tick 90
}
