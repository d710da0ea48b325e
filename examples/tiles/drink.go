package main

import (
	"errors"

	"github.com/google/uuid"

	"github.com/trellis/trellis/actions/command"
)

// potionStrength is how many stones a potion is good for.
const potionStrength = 5

// Drink trades a miner's potion for the strength to dig stone.
type Drink struct{ Miner uuid.UUID }

func (d Drink) Validate(c *command.Context) error {
	miner, err := minerFor(c, d.Miner)
	if err == nil && miner.Inventory.Get().Count(Potion) == 0 {
		return errors.New("you have no potion")
	}
	return err
}

func (d Drink) Execute(c *command.Context) error { return d.trade(c, 1) }
func (d Drink) Undo(c *command.Context) error    { return d.trade(c, -1) }

func (d Drink) trade(c *command.Context, potions int) error {
	miner, err := minerFor(c, d.Miner)
	if err == nil {
		miner.Inventory.Get().Add(Potion, -potions)
		miner.Strength.Set(miner.Strength.Get() + potions*potionStrength)
	}
	return err
}
