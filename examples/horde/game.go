package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Game is what outlasts a night. It changes between the scene behind the title and the one that is played.
type Game struct {
	Title prefab.Ref `help:"the scene behind the title screen"`
	Night prefab.Ref `help:"the scene that is played"`
	Party prefab.Ref `help:"the one that is played online"`

	Abbey      prefab.Ref `help:"stands in for night in the second arena"`
	AbbeyParty prefab.Ref `help:"stands in for party there"`
}

func (Game) System() GameSystem { return GameSystem{} }

type GameSystem struct {
	ect.System[Game]
	Holder  scenerefs.Entity                // its child is the scene
	Screens scenerefs.Entity                // the windows of a game played alone. Online, each player has their own
	Menu    scenerefs.Ref[*ui.WindowSystem] // the first of those
	Ended   actions.Action[Outcome]

	Relics Bonus // what the hero starts with
	online bool
}

// OnUpdate follows the game online, and back.
func (s *GameSystem) OnUpdate(float64) {
	if s.online == s.World().Online() {
		return
	}
	s.online = !s.online
	s.Screens.Get().SetEnabled(!s.online)
	if !s.online {
		s.Menu.Get().Show()
	}
	if _, playing := s.World().Find("@night"); playing {
		ect.Fail(s, s.Leave())
	}
}

// Play begins a new night.
func (s *GameSystem) Play(relics Bonus, abbey bool) error {
	s.Relics = relics
	game := s.Component()
	alone, together := game.Night, game.Party
	if abbey {
		alone, together = game.Abbey, game.AbbeyParty
	}
	if s.World().Online() {
		return together.Replace(s.Holder.Get())
	}
	return alone.Replace(s.Holder.Get())
}

// Leave goes back to the title's scene.
func (s *GameSystem) Leave() error { return s.Component().Title.Replace(s.Holder.Get()) }
