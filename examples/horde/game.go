package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
)

// Game is what outlasts a night. It changes between the scene behind the title and the one that is played.
type Game struct {
	Title prefab.Ref `help:"the scene behind the title screen"`
	Night prefab.Ref `help:"the scene that is played"`
}

func (Game) System() GameSystem { return GameSystem{} }

type GameSystem struct {
	ect.System[Game]
	Holder scenerefs.Entity // its child is the scene
	Ended  actions.Action[Outcome]

	Relics Bonus // what the hero starts with
}

// Play begins a new night.
func (s *GameSystem) Play(relics Bonus) error {
	s.Relics = relics
	return s.Component().Night.Replace(s.Holder.Get())
}

// Leave goes back to the title's scene.
func (s *GameSystem) Leave() error { return s.Component().Title.Replace(s.Holder.Get()) }
