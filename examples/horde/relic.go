package main

// Relic is a data asset, in the folder relics. It is unlocked for good, and makes the hero better from dusk on if she carries it.
type Relic struct {
	Name  string `help:"a message"`
	Note  string `help:"a message that says what it does"`
	Icon  int    `min:"0" help:"its frame of icons.png"`
	Price int    `min:"0" help:"the monsters to slay, in all nights together, to unlock it"`
	Bonus Bonus  `help:"what it adds to hers"`
}
