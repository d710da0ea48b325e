package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Framing zooms the Camera beside it to suit the screen, keeps it inside the map, and looks ahead of the fox.
type Framing struct {
	Height float64 `min:"1" help:"pixels of the world from the bottom of the screen to its top"`
	Lead   float64 `help:"pixels that the view keeps ahead of the way that the fox faces"`
}

func (Framing) System() FramingSystem { return FramingSystem{} }

type FramingSystem struct {
	ect.System[Framing]
	Camera validation.Sibling[*builtin.CameraSystem]
	Stage  validation.Service[*builtin.Stage]
	Map    scenerefs.Ref[*builtin.TilemapSystem]
	Runner scenerefs.Ref[*RunnerSystem]
}

func (s *FramingSystem) OnStart() {
	camera := s.Camera.Get()
	camera.Bounds = s.Map.Get().Bounds()
	camera.Zoom = s.Stage.Get().Screen().H() / s.Component().Height
	camera.Snap()
}

func (s *FramingSystem) OnUpdate(dt float64) {
	camera := s.Camera.Get()
	camera.Offset.X = approach(camera.Offset.X, s.Runner.Get().Facing*s.Component().Lead, 60*dt)
}
