package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
)

// Ferry asks before it leaves.
type Ferry struct{}

func (Ferry) System() FerrySystem { return FerrySystem{} }

type FerrySystem struct {
	ect.System[Ferry]
	Confirm  scenerefs.Ref[*ConfirmSystem]
	Departed actions.Action[struct{}]
}

func (s *FerrySystem) OnStart() {
	s.Confirm.Get().Await(s, func(yes, _ bool) {
		if yes {
			s.Departed.Execute(struct{}{})
		}
	})
}

// Hail is what the HUD's button is connected to.
func (s *FerrySystem) Hail() {
	s.Confirm.Get().Ask(s, "The ferry sails once around the island. Will you go aboard?")
}
