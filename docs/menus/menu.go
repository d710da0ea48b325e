package main

import (
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Menu has the methods that a game's buttons are connected to.
type Menu struct{ Slot string }

// System returns the state in which a Menu starts.
func (Menu) System() MenuSystem { return MenuSystem{} }

// MenuSystem runs a Menu.
type MenuSystem struct {
	ect.System[Menu]
	Loop     validation.Service[*loop.Control]
	Continue scenerefs.Optional[*ui.ButtonSystem]
	Note     actions.Value[string] // what the player is told
}

// OnStart locks the Continue button if there is nothing to continue.
func (s *MenuSystem) OnStart() {
	if button, ok := s.Continue.Get(); ok {
		games, err := prefab.SavedGames(s.World())
		button.Locked = !slices.ContainsFunc(games, func(g prefab.SavedGame) bool { return g.Slot == s.Component().Slot })
		s.tell(err, "")
	}
}

// Play replaces the whole world with a scene.
func (s *MenuSystem) Play(scene prefab.Ref) { s.tell(scene.Replace(s.World().Root()), "") }

// Save writes the slot.
func (s *MenuSystem) Save() {
	prefab.SaveGame(s.World(), s.Component().Slot, func(err error) { s.tell(err, "Saved") })
}

// Load replaces the whole world with the slot's.
func (s *MenuSystem) Load() { s.tell(prefab.LoadGame(s.World(), s.Component().Slot), "") }

// Quit ends the game.
func (s *MenuSystem) Quit() { s.Loop.Get().Quit() }

func (s *MenuSystem) tell(err error, note string) {
	if err != nil {
		note = err.Error()
	}
	s.Note.Set(note)
}
