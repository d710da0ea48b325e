package main

import (
	"fmt"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Ending controls the last screen, which is shown with the night's outcome.
type Ending struct{}

func (Ending) System() EndingSystem { return EndingSystem{} }

type EndingSystem struct {
	ect.System[Ending]
	ui.Controller[Outcome, struct{}]
	Won, Lost scenerefs.Entity // a heading and a sound for each
	Summary   scenerefs.Ref[*ui.RichTextSystem]
}

func (s *EndingSystem) OnBeforeViewShow() {
	outcome := s.Input()
	s.Won.Get().SetEnabled(outcome.Won)
	s.Lost.Get().SetEnabled(!outcome.Won)
	s.Summary.Get().SetArg("Time", fmt.Sprintf("%d:%02d", int(outcome.Seconds)/60, int(outcome.Seconds)%60))
	s.Summary.Get().SetCount(outcome.Slain)
}
