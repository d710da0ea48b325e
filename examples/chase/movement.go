package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Movement runs left and right, falls, and stands on ledges. Its Transform is at the feet.
type Movement struct {
	Speed   float64 `min:"0" help:"pixels per second"`
	Grip    float64 `min:"0" help:"how quickly it reaches that speed, per second"`
	Gravity float64 `min:"0" help:"pixels per second squared"`
	Reach   float64 `min:"0" help:"how far it may go to either side of the world's middle"`
}

func (Movement) System() MovementSystem { return MovementSystem{} }

type MovementSystem struct {
	ect.System[Movement]
	Body validation.Sibling[*builtin.TransformSystem]
	Keys validation.Sibling[*builtin.InputSystem]

	Velocity pixel.Vec
	Grounded bool
}

func (s *MovementSystem) OnUpdate(dt float64) {
	data, body, keys := s.Component(), s.Body.Get(), s.Keys.Get()
	s.Velocity.X += (keys.Axis("left", "right")*data.Speed - s.Velocity.X) * min(data.Grip*dt, 1)
	s.Velocity.Y -= data.Gravity * dt

	from, to := body.Position, body.Position.Add(s.Velocity.Scaled(dt))
	to.X = pixel.Clamp(to.X, -data.Reach, data.Reach)
	s.Grounded = false
	for ledge := range ect.All[*LedgeSystem](s.World()) {
		if top, ok := ledge.Catches(from, to); ok && (ledge.Component().Solid || !keys.Held("drop")) {
			to.Y, s.Velocity.Y, s.Grounded = top, 0, true
		}
	}
	body.Position = to
}
