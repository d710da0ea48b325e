package main

import (
	"fmt"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Ending controls the last screen, which is shown with the score.
type Ending struct{}

func (Ending) System() EndingSystem { return EndingSystem{} }

type EndingSystem struct {
	ect.System[Ending]
	ui.Controller[Score, struct{}]
	Summary scenerefs.Ref[*ui.LabelSystem]
}

func (s *EndingSystem) OnBeforeViewShow() {
	score := s.Input()
	s.Summary.Get().Text = fmt.Sprintf("Coins: %d of %d\nTime: %d:%02d\nFalls: %d",
		score.Coins, score.Coins+score.Missed, int(score.Seconds)/60, int(score.Seconds)%60, score.Falls)
}
