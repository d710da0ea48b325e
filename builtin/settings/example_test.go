package settings_test

import (
	"fmt"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
	"github.com/trellis/trellis/validation"
)

// Stats is a profile.
type Stats struct {
	Runs int
}

// Greeter counts the times that the game has been started.
type Greeter struct{}

func (Greeter) System() GreeterSystem { return GreeterSystem{} }

type GreeterSystem struct {
	ect.System[Greeter]
	Stats validation.Service[*settings.File[Stats]]
}

func (s *GreeterSystem) OnInit() {
	s.Stats.Get().Change(func(stats *Stats) { stats.Runs++ })
	fmt.Println("run", s.Stats.Get().Get().Runs)
}

// A profile lasts from one run to the next.
func Example() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	config := exampletest.Config(`entity = [{ path = "Door", local = true, Greeter = {} }]`, ect.Define(Greeter{}))
	config.Settings = []settings.Definition{settings.Define(Stats{})}
	config.SaveDir = t.TempDir()
	apptest.Start(t, config).Close()
	apptest.Start(t, config).Close()
	// Output:
	// run 1
	// run 2
}
