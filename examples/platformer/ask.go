package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Ask has the Button beside it put a question before anything is done.
type Ask struct {
	Question string `help:"to be answered with yes or no"`
}

func (Ask) System() AskSystem { return AskSystem{} }

type AskSystem struct {
	ect.System[Ask]
	Button    validation.Sibling[*ui.ButtonSystem]
	Dialog    scenerefs.Ref[*ConfirmSystem]
	Confirmed actions.Action[struct{}]
}

func (s *AskSystem) OnStart() {
	s.Button.Get().Clicked.Subscribe(s, func(struct{}) { s.Dialog.Get().Ask(s, s.Component().Question) })
	s.Dialog.Get().Await(s, func(yes, _ bool) {
		if yes {
			s.Confirmed.Execute(struct{}{})
		}
	})
}
