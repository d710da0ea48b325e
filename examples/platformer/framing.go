package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Framing zooms the Camera beside it to suit the screen, keeps it inside the map, and looks ahead of the fox.
// The view does not rise with a jump, so the ground to land on stays in sight.
type Framing struct {
	Height float64 `min:"1" help:"pixels of the world from the bottom of the screen to its top"`
	Lead   float64 `help:"pixels that the view keeps ahead of the way that the fox faces"`
	Slack  float64 `min:"0" help:"pixels that the fox can rise in the air before the view follows"`
}

func (Framing) System() FramingSystem { return FramingSystem{} }

type FramingSystem struct {
	ect.System[Framing]
	Camera validation.Sibling[*builtin.CameraSystem]
	Stage  validation.Service[*builtin.Stage]
	Map    scenerefs.Ref[*builtin.TilemapSystem]
	Runner scenerefs.Ref[*RunnerSystem]

	ground float64 // the height that the view keeps to
}

func (s *FramingSystem) OnStart() {
	camera := s.Camera.Get()
	camera.Bounds = s.Map.Get().WorldBounds()
	camera.Zoom = s.Stage.Get().Screen().H() / s.Component().Height
	s.ground = s.height()
	camera.Snap()
}

func (s *FramingSystem) OnUpdate(dt float64) {
	camera := s.Camera.Get()
	camera.Offset.X = approach(camera.Offset.X, s.Runner.Get().Facing*s.Component().Lead, 60*dt)
	height := s.height()
	if s.Runner.Get().Body.Get().OnGround {
		s.ground = height
	}
	s.ground = pixel.Clamp(s.ground, height-s.Component().Slack, height)
	camera.Offset.Y = camera.Component().Offset.Y + s.ground - height
}

func (s *FramingSystem) height() float64 {
	place, _ := ect.Lookup[*builtin.TransformSystem](s.Runner.Get().Entity()) // A Runner's Body has one.
	return place.WorldPosition().Y
}
