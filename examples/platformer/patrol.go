package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Patrol walks to and fro, and turns at walls and ledges.
type Patrol struct {
	Speed float64 `min:"0" help:"pixels per second"`
}

func (Patrol) System() PatrolSystem { return PatrolSystem{Heading: -1} }

type PatrolSystem struct {
	ect.System[Patrol]
	Body     validation.Sibling[*builtin.BodySystem]
	Collider validation.Sibling[*builtin.ColliderSystem]
	Sprite   validation.Sibling[*builtin.SpriteSystem]
	Space    validation.Service[*builtin.Space]

	Heading float64 // -1 or 1
}

func (s *PatrolSystem) OnUpdate(float64) {
	body := s.Body.Get()
	if body.OnGround && (body.WallSide == s.Heading || s.atLedge()) {
		s.Heading = -s.Heading
	}
	body.Velocity.X = s.Heading * s.Component().Speed
	s.Sprite.Get().FlipX = s.Heading < 0
}

func (s *PatrolSystem) atLedge() bool {
	collider := s.Collider.Get()
	box := collider.WorldBounds()
	nose := box.Center().Add(pixel.V(s.Heading*box.W()/2, 0))
	_, ground := s.Space.Get().Ray(nose, nose.Sub(pixel.V(0, box.H())), builtin.Filter{Mask: collider.Mask})
	return !ground
}
