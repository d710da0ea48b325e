package main

import (
	"fmt"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Round keeps the score until its entity's Timer runs out.
type Round struct {
	Next prefab.Ref `help:"the scene that Restart plays"`
}

// System returns the state in which a Round starts.
func (Round) System() RoundSystem { return RoundSystem{} }

// RoundSystem runs a Round.
type RoundSystem struct {
	ect.System[Round]
	Clock validation.Sibling[*builtin.TimerSystem]
	Board scenerefs.Ref[*builtin.TextSystem] // the key `board` in TOML
	Score int
}

// Catch takes a star, while there is time.
func (s *RoundSystem) Catch(star ect.Entity) {
	if !s.Clock.Get().Stopped {
		s.Score++
		star.Destroy()
	}
}

// Restart replaces the whole world, once the round is over.
func (s *RoundSystem) Restart() {
	if s.Clock.Get().Stopped {
		if err := s.Component().Next.Replace(s.World().Root()); err != nil {
			s.World().Logf("%v", err)
		}
	}
}

// OnLateUpdate shows the score, after this tick's catches.
func (s *RoundSystem) OnLateUpdate(float64) {
	clock, board := s.Clock.Get(), s.Board.Get()
	if clock.Stopped {
		board.Text = fmt.Sprintf("You caught %d. Press Space to play again", s.Score)
	} else {
		board.Text = fmt.Sprintf("Stars %d    Time %.0f", s.Score, clock.Remaining().Seconds())
	}
}
