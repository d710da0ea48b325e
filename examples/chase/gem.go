package main

import (
	"errors"
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Gem hovers at one of its spots, shies away from its hunter, and darts to another spot when it is caught.
type Gem struct {
	Spots   []pixel.Vec `help:"where it hovers; the first is where it starts"`
	Reach   float64     `min:"0" help:"distance at which it is caught"`
	Shyness float64     `min:"0" help:"how far it backs away"`
	Sparks  prefab.Ref  `help:"what is left where it was caught"`
}

// Validate is asked when the scene loads, so a mistake is reported at its line.
func (g Gem) Validate() error {
	if len(g.Spots) < 2 {
		return errors.New("give at least two spots")
	}
	return nil
}

func (Gem) System() GemSystem { return GemSystem{} }

type GemSystem struct {
	ect.System[Gem]
	Body   validation.Sibling[*builtin.TransformSystem]
	Hunter scenerefs.Optional[*MortalSystem]
	Caught actions.Action[struct{}]

	spot     int
	age, run float64 // seconds in all, and seconds left in which it cannot be caught
}

func (s *GemSystem) OnUpdate(dt float64) {
	data, body := s.Component(), s.Body.Get()
	s.age, s.run = s.age+dt, max(s.run-dt, 0)
	goal := data.Spots[s.spot%len(data.Spots)].Add(pixel.V(0, 6*math.Sin(3*s.age)))
	if hunter, ok := s.Hunter.Get(); ok && s.run == 0 {
		away := hunter.Centre().To(body.Position)
		goal.X += away.Unit().X * data.Shyness * max(1-away.Len()/240, 0)
		if away.Len() < data.Reach {
			s.spot = (s.spot + 1 + s.Rand().IntN(len(data.Spots)-1)) % len(data.Spots)
			s.run = 0.8
			spawn(s, data.Sparks, builtin.At(body.Position))
			s.Caught.Execute(struct{}{})
		}
	}
	body.Position = pixel.Lerp(body.Position, goal, min(4*dt, 1))
	body.Rotation = 12 * math.Sin(2*s.age)
}
