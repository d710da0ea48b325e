package window_test

import (
	"fmt"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

// A game has no need of this package. It sets its window's title and size in app.Config, and the same game runs with no
// window at all, as here.
func Example() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, app.Config{Title: "Caves", Size: pixel.V(320, 180)})
	fmt.Println(g.Picture().Bounds().Size())
	// Output: (320,180)
}
