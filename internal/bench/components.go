package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

type body = validation.Sibling[*builtin.TransformSystem]

type move struct{ Velocity pixel.Vec }

func (c move) System() moveSystem { return moveSystem{Velocity: c.Velocity} }

type moveSystem struct {
	ect.System[move]
	Body     body
	Velocity pixel.Vec
}

func (s *moveSystem) OnUpdate(dt float64) {
	body := s.Body.Get()
	body.Position = body.Position.Add(s.Velocity.Scaled(dt))
}

type drift struct{ Velocity pixel.Vec }

func (c drift) System() driftSystem { return driftSystem{Velocity: c.Velocity} }

type driftSystem struct {
	ect.System[drift]
	Body     body
	Velocity pixel.Vec
}

func (drift) OnBatch(b ect.Batch[driftSystem], dt float64) {
	for s := range b.All() {
		body := s.Body.Get()
		body.Position = body.Position.Add(s.Velocity.Scaled(dt))
	}
}

type follow struct{}

func (follow) System() followSystem { return followSystem{} }

type followSystem struct {
	ect.System[follow]
	Body   body
	Target scenerefs.Ref[*builtin.TransformSystem] `ect:"late"`
}

func (s *followSystem) OnUpdate(dt float64) {
	body := s.Body.Get()
	body.Position = body.Position.Add(body.Position.To(s.Target.Get().Position).Scaled(pull * dt))
}

// prop has a validation and an action, and nothing to do in a tick.
type prop struct{}

func (prop) System() propSystem { return propSystem{} }

type propSystem struct {
	ect.System[prop]
	Body   body
	Bumped actions.Action[int]
}

// orbit spends about a microsecond on each step.
type orbit struct{}

func (orbit) System() orbitSystem { return orbitSystem{} }

type orbitSystem struct {
	ect.System[orbit]
	Body body
	next pixel.Vec
}

func (s *orbitSystem) OnCompute(dt float64) {
	p := s.Body.Get().Position
	for range 40 {
		p = p.Add(pixel.V(math.Sin(p.Y), math.Cos(p.X)).Scaled(dt))
	}
	s.next = p
}

func (s *orbitSystem) OnUpdate(float64) { s.Body.Get().Position = s.next }
