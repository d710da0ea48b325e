package main

import (
	"errors"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// Begin starts a night. It is a command because what it holds comes from this machine's profile, and a replay must have that too.
type Begin struct {
	Seed   uint64
	Relics [2]string // the paths of what she carries; empty for a free hand
	Abbey  bool      // it is played there, and not in the churchyard
}

// Validate keeps one player from ending the others' night.
func (Begin) Validate(c *command.Context) error {
	if night, ok := ect.Find[*NightSystem](c.World().Root(), "@night"); ok && !night.Over && c.World().Online() {
		return errors.New("a night is under way")
	}
	return nil
}

func (b Begin) Execute(c *command.Context) error {
	var bonus Bonus
	for _, path := range b.Relics {
		if relic, err := prefab.LoadData[Relic](c.World(), path); err == nil {
			bonus.Add(relic.Get().Bonus)
		}
	}
	game, ok := ect.Find[*GameSystem](c.World().Root(), "@game")
	if !ok {
		return errors.New("this scene has no Game")
	}
	c.World().Reseed(b.Seed)
	return game.Play(bonus, b.Abbey)
}
