package inspector

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/tools/inspect"
)

// snapping is the steps that drags go by.
type snapping struct {
	on          bool
	grid, angle float64 // in units of the world, and in degrees
}

// snaps reports whether positions and angles snap just now. During a drag, Ctrl turns that round.
func (v *view) snaps() bool {
	return v.snap.on != (v.gesture.down && v.gesture.mods&(input.Control|input.Super) != 0)
}

func roundTo(x, step float64) float64 { return inspect.Tidy(math.Round(x/step) * step) }

// snapped returns the nearest point of the grid, or without snapping the nearest whole one.
func (v *view) snapped(world pixel.Vec) pixel.Vec {
	if !v.snaps() {
		return inspect.Rounded(world)
	}
	return world.Map(func(x float64) float64 { return roundTo(x, v.snap.grid) })
}

// pointerInWorld returns the snapped point under the pointer in the layer of an entity, if the pointer is over the scene.
func (v *view) pointerInWorld(in engine.Entity) (pixel.Vec, bool) {
	return v.snapped(v.worldToScreen(in).Unproject(v.gesture.pointer)), v.overGame()
}
