package main

import (
	"fmt"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Score counts the gems of one life, and shows them in the Text beside it.
type Score struct{}

func (Score) System() ScoreSystem { return ScoreSystem{} }

type ScoreSystem struct {
	ect.System[Score]
	Label  validation.Sibling[*builtin.TextSystem]
	Player scenerefs.Ref[*MortalSystem] `ect:"late"`

	Points, Best int
}

// OnStart runs once for each player.
func (s *ScoreSystem) OnStart() { s.show(0) }

// Add counts a gem. The scene connects it to the gem's Caught.
func (s *ScoreSystem) Add() { s.show(s.Points + 1) }

func (s *ScoreSystem) show(points int) {
	s.Points, s.Best = points, max(s.Best, points)
	s.Label.Get().Text = fmt.Sprintf("Gems %d    Best %d", s.Points, s.Best)
}
