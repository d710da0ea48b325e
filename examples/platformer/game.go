package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
)

// Game is what outlasts a level: the score, and which level comes next.
type Game struct {
	Title  prefab.Ref   `help:"the scene behind the title screen"`
	Levels []prefab.Ref `help:"in the order played"`
}

func (Game) System() GameSystem { return GameSystem{} }

type GameSystem struct {
	ect.System[Game]
	Holder scenerefs.Entity   // its children are the level
	Level  actions.Value[int] // from 1; 0 is the title
	Coins  actions.Value[int]
	Won    actions.Action[Score]

	Score Score // of the levels that are finished, but for its time and falls
	Over  bool
}

// Score sums a game up.
type Score struct {
	Coins, Missed, Falls int
	Seconds              float64
}

func (s *GameSystem) OnUpdate(dt float64) {
	if s.Level.Get() > 0 && !s.Over {
		s.Score.Seconds += dt
	}
}

// NewGame plays the first level.
func (s *GameSystem) NewGame() error {
	s.Score, s.Over = Score{}, false
	s.Level.Set(1)
	return s.Restart()
}

// Restart plays the level from its start, and takes back the coins that were found in it.
func (s *GameSystem) Restart() error {
	s.Coins.Set(s.Score.Coins)
	return s.Component().Levels[s.Level.Get()-1].Replace(s.Holder.Get())
}

// Advance banks the level's coins, and plays the next level if there is one.
func (s *GameSystem) Advance() error {
	s.Score.Coins = s.Coins.Get()
	for range s.World().Group("coins") {
		s.Score.Missed++
	}
	if level := s.Level.Get(); level < len(s.Component().Levels) {
		s.Level.Set(level + 1)
		return s.Restart()
	}
	s.Over = true
	s.Won.Execute(s.Score)
	return nil
}

// Leave goes back to the title's scene.
func (s *GameSystem) Leave() error {
	s.Level.Set(0)
	return s.Component().Title.Replace(s.Holder.Get())
}
