package main

import (
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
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
	GotGem, GotGift          actions.Action[pixel.Vec] // where a hero has taken one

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

// Standing yields the heroes who are not down.
func (s *NightSystem) Standing(yield func(*HeroSystem) bool) {
	for hero := range ect.All[*HeroSystem](s.World()) {
		if !hero.Down && !yield(hero) {
			return
		}
	}
}

// Nearest returns the Transform of the standing hero who is nearest to a place, or nil.
func (s *NightSystem) Nearest(to pixel.Vec) (nearest *builtin.TransformSystem) {
	for hero := range s.Standing {
		if t := hero.Transform.Get(); nearest == nil || t.Position.To(to).Len() < nearest.Position.To(to).Len() {
			nearest = t
		}
	}
	return nearest
}
