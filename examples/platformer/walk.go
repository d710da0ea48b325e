package main

import (
	"math"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// Walk is a step that brings an actor up to something.
type Walk struct {
	Within float64 `min:"1" help:"pixels that are near enough"`
	Pace   float64 `min:"0.1" max:"1" help:"share of the actor's full speed"`
}

func (Walk) System() WalkSystem { return WalkSystem{} }

type WalkSystem struct {
	ect.System[Walk]
	Actor scenerefs.Ref[*RunnerSystem]
	To    scenerefs.Ref[*builtin.TransformSystem]
}

func (s *WalkSystem) OnStep(float64) bool {
	actor := s.Actor.Get()
	place, _ := ect.Lookup[*builtin.TransformSystem](actor.Entity()) // A Runner's Body has one.
	gap := s.To.Get().WorldPosition().X - place.WorldPosition().X
	actor.Push = math.Copysign(s.Component().Pace, gap)
	return math.Abs(gap) <= s.Component().Within
}

func (s *WalkSystem) OnExit() { s.Actor.Get().Push = 0 }
