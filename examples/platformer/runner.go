package main

import (
	"math"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Runner speeds a Body up and slows it down. It does not know who steers it: the keys, or a cutscene.
type Runner struct {
	Speed   float64 `min:"0" help:"pixels per second"`
	Grip    float64 `min:"0" help:"acceleration on the ground, in pixels per second squared"`
	AirGrip float64 `min:"0" help:"acceleration in the air"`
}

func (Runner) System() RunnerSystem { return RunnerSystem{Facing: 1} }

type RunnerSystem struct {
	ect.System[Runner]
	Body validation.Sibling[*builtin.BodySystem]

	Push   float64 // from -1, left, to 1, right
	Facing float64 // -1 or 1
}

func (s *RunnerSystem) OnUpdate(dt float64) {
	runner, body := s.Component(), s.Body.Get()
	grip := runner.AirGrip
	if body.OnGround {
		grip = runner.Grip
	}
	body.Velocity.X = approach(body.Velocity.X, s.Push*runner.Speed, grip*dt)
	if s.Push != 0 {
		s.Facing = math.Copysign(1, s.Push)
	}
}

// approach moves x towards a goal by no more than step.
func approach(x, goal, step float64) float64 { return max(x-step, min(goal, x+step)) }
