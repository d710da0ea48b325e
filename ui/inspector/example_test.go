package inspector_test

import (
	"fmt"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

// With Inspector set, F12 opens the inspector. There F5 pauses the game, and F7 runs one tick.
func Example() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	config := exampletest.Config(`entity = [{ path = "Hero", Transform = {} }]`)
	config.Inspector = true
	g := apptest.Start(t, config)

	for _, key := range []string{"F12", "F5", "F7", "F12"} {
		g.Tap(key)
		g.Step(10)
		fmt.Println(key, "tick", g.World().Tick())
	}
	// Output:
	// F12 tick 10
	// F5 tick 10
	// F7 tick 11
	// F12 tick 21
}
