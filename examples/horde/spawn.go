package main

import (
	"math"
	"math/rand/v2"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// Placed is a prefab that has a Transform.
type Placed = prefab.RefTo[*builtin.TransformSystem]

// spawn makes an instance of a prefab at a place, and returns its Transform. If it cannot, the system that asked fails.
// It sets the place afterwards, because an override such as builtin.At allocates, and this runs hundreds of times a second.
func spawn(by ect.AnySystem, what Placed, parent ect.Entity, at pixel.Vec) (*builtin.TransformSystem, bool) {
	transform, err := what.Spawn(parent)
	if err != nil {
		ect.Fail(by, err)
		return nil, false
	}
	transform.Position = at
	return transform, true
}

// anyDirection returns a random vector of length 1.
func anyDirection(random *rand.Rand) pixel.Vec { return pixel.Unit(2 * math.Pi * random.Float64()) }
