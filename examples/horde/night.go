package main

import (
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Night keeps the clock and the score, and ends the game at dawn.
type Night struct {
	Length time.Duration `min:"1" help:"from dusk to dawn"`
	Limit  int           `min:"0" help:"waves wait while so many monsters are alive"`
}

func (n Night) System() NightSystem { return NightSystem{Limit: n.Limit} }

type NightSystem struct {
	ect.System[Night]
	Game                     validation.Ancestor[*GameSystem]
	Monsters, Pickups, Shots scenerefs.Entity          // the parents of what is spawned
	Killed                   actions.Action[pixel.Vec] // where a monster has died

	Limit        int
	Seconds      float64 // since dusk
	Alive, Slain int
	Over         bool
}

// Outcome sums a night up.
type Outcome struct {
	Won     bool
	Seconds float64
	Slain   int
}

func (s *NightSystem) OnUpdate(dt float64) {
	s.Seconds += dt
	if s.Left() == 0 {
		s.End(true)
	}
}

// Left returns the seconds until dawn.
func (s *NightSystem) Left() float64 { return max(0, s.Component().Length.Seconds()-s.Seconds) }

// End ends the night, unless it is over.
func (s *NightSystem) End(won bool) {
	if !s.Over {
		s.Over = true
		s.Game.Get().Ended.Execute(Outcome{Won: won, Seconds: s.Seconds, Slain: s.Slain})
	}
}
