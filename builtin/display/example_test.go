package display_test

import (
	"fmt"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Cinema goes fullscreen with no cursor at the key C.
type Cinema struct{}

func (Cinema) System() CinemaSystem { return CinemaSystem{} }

type CinemaSystem struct {
	ect.System[Cinema]
	Display validation.Service[display.Control]
}

func (s *CinemaSystem) OnEvent(e *input.Event) {
	if e.Pressed(input.KeyC) {
		s.Display.Get().SetFullscreen(true)
		s.Display.Get().SetCursor(display.CursorHidden)
	}
}

func ExampleControl() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`root.Cinema = {}`, ect.Define(Cinema{})))
	g.Tap("C")
	g.Step(1)
	fmt.Println(g.Display().Status().Fullscreen, g.Display().Options().Cursor)
	// Output: true hidden
}

// Farewell asks before the game ends.
type Farewell struct{}

func (Farewell) System() FarewellSystem { return FarewellSystem{} }

type FarewellSystem struct {
	ect.System[Farewell]
	Loop   validation.Service[*loop.Control]
	asking bool
}

func (s *FarewellSystem) OnEvent(e *input.Event) {
	switch {
	case e.Kind == input.Close:
		s.asking = true
		fmt.Println("Leave? Press Y.")
	case s.asking && e.Pressed(input.KeyY):
		s.Loop.Get().Quit()
	}
}

func ExampleOptions_askBeforeClosing() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	config := exampletest.Config(`root.Farewell = {}`, ect.Define(Farewell{}))
	config.Display.AskBeforeClosing = true
	g := apptest.Start(t, config)
	g.AskToClose()
	g.Step(1)
	fmt.Println("ended:", g.Done())
	g.Tap("Y")
	g.Step(1)
	fmt.Println("ended:", g.Done())
	// Output:
	// Leave? Press Y.
	// ended: false
	// ended: true
}
