package main

import (
	"math"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Plant makes its entity grow out of the ground and sway in the wind.
type Plant struct {
	Size   float64       `min:"0.1" help:"its scale when it is grown"`
	Growth time.Duration `min:"0.1" help:"how long it takes to grow"`
	Sway   float64       `help:"how far the wind bends it, in degrees"`
}

func (Plant) System() PlantSystem { return PlantSystem{} }

type PlantSystem struct {
	ect.System[Plant]
	Body validation.Sibling[*builtin.TransformSystem]

	Age, Phase float64 // State: a saved game keeps it, and so does a hot reload.
}

// OnInit is not called for a restored plant, which has its phase already.
func (s *PlantSystem) OnInit() {
	s.Phase = 2 * math.Pi * s.Rand().Float64()
	s.Body.Get().Scale = pixel.ZV
}

func (s *PlantSystem) OnUpdate(dt float64) {
	plant, body := s.Component(), s.Body.Get()
	s.Age += dt
	size := plant.Size * builtin.EaseOutBack.At(min(s.Age/plant.Growth.Seconds(), 1))
	body.Scale, body.Rotation = pixel.V(size, size), plant.Sway*math.Sin(s.Phase+1.3*s.Age)
}
