package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Pose makes the fox's picture show what the fox does. It is on a child entity, so that squashing it leaves the Collider alone.
type Pose struct {
	Squash float64 `min:"0" max:"0.9" help:"how far a jump stretches the picture and a landing flattens it"`
}

func (Pose) System() PoseSystem { return PoseSystem{} }

type PoseSystem struct {
	ect.System[Pose]
	Transform validation.Sibling[*builtin.TransformSystem]
	Sprite    validation.Sibling[*builtin.SpriteSystem]
	Animator  validation.Sibling[*builtin.AnimatorSystem]
	Body      validation.Ancestor[*builtin.BodySystem]
	Runner    validation.Ancestor[*RunnerSystem]
	Health    validation.Ancestor[*HealthSystem]

	stretch float64
}

// Stretch makes the picture tall for a moment.
func (s *PoseSystem) Stretch() { s.stretch = s.Component().Squash }

// Flatten makes the picture wide for a moment, more so after a faster fall.
func (s *PoseSystem) Flatten(speed float64) { s.stretch = -s.Component().Squash * min(1, speed/300) }

func (s *PoseSystem) OnLateUpdate(dt float64) {
	s.stretch = approach(s.stretch, 0, 1.6*dt)
	s.Transform.Get().Scale = pixel.V(1-s.stretch, 1+s.stretch)
	s.Animator.Get().Play(s.clip())

	sprite := s.Sprite.Get()
	sprite.FlipX, sprite.Tint = s.Runner.Get().Facing < 0, render.White
	if blink := int(s.Health.Get().Grace * 12); blink%2 == 1 {
		sprite.Tint = render.White.Fade(0.35)
	}
}

func (s *PoseSystem) clip() string {
	switch body := s.Body.Get(); {
	case s.Health.Get().Reeling():
		return "hurt"
	case !body.OnGround && body.Velocity.Y > 0:
		return "rise"
	case !body.OnGround:
		return "fall"
	case math.Abs(body.Velocity.X) > 10:
		return "run"
	}
	return "stand"
}
