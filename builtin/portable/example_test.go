package portable_test

import (
	"fmt"

	"github.com/trellis/trellis/builtin/portable"
)

// Drag takes the same share of a speed on every machine, to the last bit.
func ExampleExp() {
	const drag, dt = 2.7, 1.0 / 60
	fmt.Println(portable.Exp(-drag * dt))
	// Output: 0.9559974818331
}
