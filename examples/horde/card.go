package main

import (
	"strconv"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Card shows one upgrade of a Choice.
type Card struct{}

func (Card) System() CardSystem { return CardSystem{} }

type CardSystem struct {
	ect.System[Card]
	Icon             scenerefs.Ref[*ui.ImageSystem]
	Name, Rank, Note scenerefs.Ref[*ui.LabelSystem]
}

// Present shows the Upgrade of an entity, or hides the card if there is none.
func (s *CardSystem) Present(e ect.Entity) {
	upgrade, ok := ect.Lookup[*UpgradeSystem](e)
	s.Entity().SetEnabled(ok)
	if !ok {
		return
	}
	s.Icon.Get().Frame = upgrade.Component().Icon
	s.Name.Get().Message = upgrade.Component().Name
	s.Note.Get().Message = upgrade.Next()
	switch {
	case upgrade.Component().Endless:
		s.Rank.Get().Message = "choice.now"
	case upgrade.Rank == 0:
		s.Rank.Get().Message = "choice.new"
	default:
		s.Rank.Get().Message = "choice.rank"
		s.Rank.Get().SetArg("Rank", strconv.Itoa(upgrade.Rank+1))
		s.Rank.Get().SetArg("Ranks", strconv.Itoa(len(upgrade.Component().Notes)))
	}
}
