package main

import (
	"slices"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Chooser shows a hero's offer in the Choice beside it, and sends her player's Pick. It is local.
type Chooser struct{}

func (Chooser) System() ChooserSystem { return ChooserSystem{} }

type ChooserSystem struct {
	ect.System[Chooser]
	Choice     validation.Sibling[*ChoiceSystem]
	Experience scenerefs.Ref[*ExperienceSystem]
	Commands   validation.Service[command.Executor]

	offer Offer  // as it was last seen
	level int    // likewise
	since uint64 // the tick from which they have been so
	asked bool
}

func (s *ChooserSystem) OnStart() {
	s.Choice.Get().Await(s, func(chosen ect.Entity, finished bool) {
		if finished {
			s.Commands.Get().Submit(Pick{Level: s.level, Card: slices.Index(s.offer[:], chosen)})
		}
	})
}

// OnUpdate waits until an offer has been confirmed, since a correction may draw other cards.
func (s *ChooserSystem) OnUpdate(float64) {
	experience, choice, w := s.Experience.Get(), s.Choice.Get(), s.World()
	switch offer, level := experience.Offer, experience.Level.Get(); {
	case offer != s.offer || level != s.level:
		choice.Window().Close()
		s.offer, s.level, s.since, s.asked = offer, level, w.Tick(), false
	case experience.IsChoosing() && !s.asked && w.ConfirmedTick() >= s.since:
		s.asked = choice.Ask(s, offer)
	}
}
