package main

import (
	"errors"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// Pick is a player's answer to the offer of a level, online.
type Pick struct{ Level, Card int }

func (p Pick) Validate(c *command.Context) error {
	if s := experienceOf(c); s == nil || s.Level.Get() != p.Level || p.Card < 0 || p.Card >= len(s.Offer) || !s.Offer[p.Card].Alive() {
		return errors.New("that is not on offer")
	}
	return nil
}

func (p Pick) Execute(c *command.Context) error {
	s := experienceOf(c)
	s.take(s.Offer[p.Card])
	return nil
}

// experienceOf returns that of the sender's own hero, or nil.
func experienceOf(c *command.Context) *ExperienceSystem {
	for s := range ect.All[*ExperienceSystem](c.World()) {
		if builtin.OwnerOf(s.Entity()) == c.Sender() {
			return s
		}
	}
	return nil
}
