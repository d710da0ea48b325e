package input_test

import (
	"fmt"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

// A game that reads bindings from a settings file of its own gets the same advice as a scene does.
func ExampleParseKey() {
	key, _ := input.ParseKey("button_start")
	fmt.Println(key, key.IsGamepad())

	_, err := input.ParseKey("Spcae")
	fmt.Println(err)
	// Output:
	// ButtonStart true
	// there is no key "Spcae"; did you mean "Space"?
}

// Console collects what is typed, and keeps it from the systems below.
type Console struct{}

func (Console) System() ConsoleSystem { return ConsoleSystem{} }

type ConsoleSystem struct {
	ect.System[Console]
	Line string
}

func (s *ConsoleSystem) OnEvent(e *input.Event) {
	switch {
	case e.Kind == input.Text:
		s.Line += e.Text
	case e.Pressed(input.KeyEnter):
		fmt.Println("run:", s.Line)
		s.Line = ""
	default:
		return
	}
	e.Handled = true
}

// A system with OnEvent sees each event in order, even several in one tick.
func ExampleEvent() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, exampletest.Config(`root.Console = {}`, ect.Define(Console{})))
	g.Type("give größe")
	g.Tap("Enter")
	g.Step(1)
	// Output: run: give größe
}
