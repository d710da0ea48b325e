package main

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Confirm controls a popup that is shown with a question, and that gives the answer.
type Confirm struct{}

func (Confirm) System() ConfirmSystem { return ConfirmSystem{} }

type ConfirmSystem struct {
	ect.System[Confirm]
	ui.Controller[string, bool]
	Question scenerefs.Ref[*ui.LabelSystem]
}

func (s *ConfirmSystem) OnBeforeViewShow() { s.Question.Get().Text = s.Input() }
