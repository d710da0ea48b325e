package apptest_test

import (
	"fmt"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

// Cannon fires at each press of Space, and then reloads for some ticks.
type Cannon struct{ Reload int }

func (Cannon) System() CannonSystem { return CannonSystem{} }

type CannonSystem struct {
	ect.System[Cannon]
	Shots, Wait int
}

func (s *CannonSystem) OnEvent(e *input.Event) {
	if e.Kind == input.Press && e.Key == input.KeySpace && s.Wait == 0 {
		s.Shots, s.Wait = s.Shots+1, s.Component().Reload
	}
}

func (s *CannonSystem) OnUpdate(float64) { s.Wait = max(s.Wait-1, 0) }

// A test gives input, runs ticks, and looks at the systems.
func ExampleStart() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, app.Config{
		Files:      fstest.MapFS{"main.toml": {Data: []byte(`entity = [{path = "Ship", Cannon.reload = 30}]`)}},
		Scene:      "main.toml",
		Components: []ect.Definition{ect.Define(Cannon{})},
	})
	cannon := apptest.System[*CannonSystem](g, "Ship")

	g.Tap("Space", "Space")
	g.Step(1)
	fmt.Println("shots:", cannon.Shots)

	g.StepUntil(60, func() bool { return cannon.Wait == 0 })
	fmt.Println("ready after tick", g.World().Tick())
	// Output:
	// shots: 1
	// ready after tick 30
}

// A test that expects a fault gets it as an error.
func ExampleTryStart() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	_, err := apptest.TryStart(t, app.Config{
		Files:      fstest.MapFS{"main.toml": {Data: []byte(`entity = [{path = "Ship", Cannon.relaod = 30}]`)}},
		Scene:      "main.toml",
		Components: []ect.Definition{ect.Define(Cannon{})},
	})
	fmt.Println(err)
	// Output:
	// main.toml:1:34: Cannon has no field "relaod"; did you mean "reload"?
}

// A test can look at what the player would see. The arguments after the Config are flags of the command run.
func ExampleGame_Picture() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, app.Config{
		Files: fstest.MapFS{"main.toml": {Data: []byte(`
[[entity]]
path = "Box"
Transform.position = [20, 10]
Shape = { size = [8, 8], color = "#ff0000" }
`)}},
		Scene: "main.toml",
	}, "--size", "40x20")

	picture := g.Picture()
	fmt.Println(picture.Bounds().Size(), picture.RGBAAt(20, 10), picture.RGBAAt(2, 2))
	// Output:
	// (40,20) {255 0 0 255} {0 0 0 255}
}
