package main

import (
	"errors"
	"io/fs"
	"time"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// Saves keeps the game in one slot. Its entity is local, so what it shows is no part of what it saves.
type Saves struct {
	Slot string `help:"the name of the saved game"`
}

func (Saves) System() SavesSystem { return SavesSystem{} }

type SavesSystem struct {
	ect.System[Saves]
	Status scenerefs.Ref[*ui.LabelSystem]
}

// OnStart also runs after a load, which builds local entities afresh.
func (s *SavesSystem) OnStart() { s.show(nil) }

func (s *SavesSystem) Save() { prefab.SaveGame(s.World(), s.Component().Slot, s.show) }

func (s *SavesSystem) Load() { s.show(prefab.LoadGame(s.World(), s.Component().Slot)) }

// show tells what went wrong, or else when the slot was written.
func (s *SavesSystem) show(failure error) {
	status := s.Status.Get()
	games, err := prefab.SavedGames(s.World())
	switch {
	case errors.Is(failure, fs.ErrNotExist):
		status.Text = "There is nothing to load yet"
	case failure != nil || err != nil:
		status.Text = "That failed; the log says why"
		s.World().Logf("%v", errors.Join(failure, err))
	default:
		status.Text = "Not saved yet"
		for _, game := range games {
			if game.Slot == s.Component().Slot {
				status.Text = "Saved " + game.Time.Format("2 Jan, "+time.TimeOnly)
			}
		}
	}
}
