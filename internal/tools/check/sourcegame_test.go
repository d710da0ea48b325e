package check_test

import (
	"math"
	dice "math/rand/v2"
	"time"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// This file is a game for source_test.go. A line that ends in "want" and a component's name gets a warning if that is shared.

type Drifter struct{ Spawns prefab.Ref }

func (Drifter) System() DrifterSystem { return DrifterSystem{} }

type DrifterSystem struct {
	ect.System[Drifter]
	Sum float64
}

func (s *DrifterSystem) OnUpdate(dt float64) {
	s.Sum += math.Exp(dt)               // want Drifter
	s.Sum += math.Pow(dt, 1.5)          // want Drifter
	s.Sum += dice.Float64()             // want Drifter
	s.Sum += float64(time.Now().Unix()) // want Drifter
	s.Sum += math.Pow(dt, 7) + math.Pow(dt, -0.5) + math.Sin(dt) + roll(s.Rand()) + dice.New(dice.NewPCG(1, 2)).Float64()
	s.Sum += math.Tanh(dt) //trellis:allow
	s.Sum += both(dt) + excused() + s.own()
	dice := s.Rand()
	s.Sum += dice.Float64()
}

func (s *DrifterSystem) OnDraw(*render.Canvas) { _ = math.Exp(s.Sum) + both(1) + s.glow() }

func (s *DrifterSystem) glow() float64 { return math.Exp2(s.Sum) }

func (s *DrifterSystem) own() float64 { return math.Cosh(s.Sum) } // want Drifter

func roll(r *dice.Rand) float64 { return r.Float64() }

func both(x float64) float64 { return math.Sinh(x) } // want Drifter

// excused reads the clock for no state.
//
//trellis:allow
func excused() float64 { return float64(time.Now().Unix() * 0) }

type Clock struct{}

func (Clock) System() ClockSystem { return ClockSystem{} }

type ClockSystem struct {
	ect.System[Clock]
	Seconds float64
}

func (s *ClockSystem) OnUpdate(float64) { s.Seconds = s.own() }

func (s *ClockSystem) own() float64 { return time.Since(time.Time{}).Seconds() } // want Clock
