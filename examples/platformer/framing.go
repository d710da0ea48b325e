package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Framing keeps the Camera beside it inside the map, and looks ahead of the fox.
type Framing struct {
	Lead float64 `help:"pixels that the view keeps ahead of the way that the fox faces"`
}

func (Framing) System() FramingSystem { return FramingSystem{} }

type FramingSystem struct {
	ect.System[Framing]
	Camera validation.Sibling[*builtin.CameraSystem]
	Map    scenerefs.Ref[*builtin.TilemapSystem]
	Runner scenerefs.Ref[*RunnerSystem]
}

func (s *FramingSystem) OnStart() {
	camera := s.Camera.Get()
	camera.Bounds = s.Map.Get().Bounds()
	camera.Snap()
}

func (s *FramingSystem) OnUpdate(dt float64) {
	camera := s.Camera.Get()
	camera.Offset.X = approach(camera.Offset.X, s.Runner.Get().Facing*s.Component().Lead, 60*dt)
}
