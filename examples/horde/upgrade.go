package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
)

// Upgrade is something that the player can choose at a new level, several times over. A Weapon or a Charm beside it gives it its effect.
type Upgrade struct {
	Name    string   `help:"a message"`
	Icon    int      `min:"0" help:"its frame of icons.png"`
	Notes   []string `help:"a message for each rank, which says what it brings"`
	Rank    int      `min:"0" help:"the rank that the hero starts with"`
	Endless bool     `help:"it can be taken any number of times"`
}

func (u Upgrade) System() UpgradeSystem { return UpgradeSystem{Rank: u.Rank} }

type UpgradeSystem struct {
	ect.System[Upgrade]
	Taken actions.Action[struct{}]

	Rank int // 0 until it is first taken
}

// Next returns what the next rank brings, or "" if there is none.
func (s *UpgradeSystem) Next() string {
	if notes := s.Component().Notes; s.Rank < len(notes) {
		return notes[s.Rank]
	}
	return ""
}

// Take raises it by a rank.
func (s *UpgradeSystem) Take() {
	if !s.Component().Endless {
		s.Rank++
	}
	s.Taken.Execute(struct{}{})
}
