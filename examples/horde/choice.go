package main

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Choice controls the window of a new level. It is shown with an Offer, and its result is the upgrade that was picked.
type Choice struct{}

// Offer holds entities with an Upgrade. The last may be empty, if few are left.
type Offer [3]ect.Entity

func (Choice) System() ChoiceSystem { return ChoiceSystem{} }

type ChoiceSystem struct {
	ect.System[Choice]
	ui.Controller[Offer, ect.Entity]
	Cards scenerefs.List[*CardSystem]
}

func (s *ChoiceSystem) OnBeforeViewShow() {
	for i, card := range s.Cards.Get() {
		card.Present(s.Input()[i])
	}
}

// Pick takes one of the offer, from 0.
func (s *ChoiceSystem) Pick(i int) { s.Finish(s.Input()[i]) }
