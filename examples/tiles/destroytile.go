package main

import (
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/trellis/trellis/actions/command"
)

// Destruction is a way to destroy a tile.
type Destruction string

// The kinds of destruction.
const (
	Pick  Destruction = "pick"  // dirt, and with strength stone
	Blast Destruction = "blast" // for a bomb: dirt and stone, three cells across
	Spell Destruction = "spell" // for a scroll: any one tile
)

// DestroyTile destroys a tile, and gives what it held to a miner.
type DestroyTile struct {
	Tile  uuid.UUID
	How   Destruction
	Miner uuid.UUID

	before memory `json:"-"`
}

// memory is what a DestroyTile changes, but for the tiles, which come back by themselves.
type memory struct {
	cell           Cell
	strength, gems int
	carried        [len(items)]int
}

func (d *DestroyTile) find(c *command.Context) (*MinerSystem, *TileSystem, error) {
	miner, err := minerFor(c, d.Miner)
	if err != nil {
		return nil, nil, err
	}
	tile, err := command.Lookup[*TileSystem](c, d.Tile)
	if err != nil {
		return nil, nil, errors.New("that tile is gone")
	}
	return miner, tile, nil
}

// Validate holds the rules of digging.
func (d *DestroyTile) Validate(c *command.Context) error {
	miner, tile, err := d.find(c)
	if err != nil {
		return err
	}
	rock, inventory := tile.Component().Rock, miner.Inventory.Get()
	switch {
	case d.How != Pick && d.How != Blast && d.How != Spell:
		return fmt.Errorf("there is no destruction %q", d.How)
	case d.How == Pick && c.Sender() != command.Game: // Only a Miner's own swing knows that the tile is in reach.
		return errors.New("walk into a tile to dig it")
	case d.How != Spell && rock == Rune:
		return errors.New("only a scroll breaks a rune")
	case d.How == Pick && rock == Stone && miner.Strength.Get() == 0:
		return errors.New("stone takes a potion or a bomb")
	case d.How == Spell && inventory.Count(Scroll) == 0:
		return errors.New("you have no scroll")
	case d.How == Blast && inventory.Count(Bomb) == 0:
		return errors.New("you have no bomb")
	case d.How == Blast && !miner.Cave.Get().IsExposed(tile.Cell):
		return errors.New("a bomb needs a tile beside open ground")
	}
	return nil
}

// Execute pays, and destroys.
func (d *DestroyTile) Execute(c *command.Context) error {
	miner, tile, err := d.find(c)
	if err != nil {
		return err
	}
	cave, inventory := miner.Cave.Get(), miner.Inventory.Get()
	d.before = memory{cell: miner.Cell, strength: miner.Strength.Get(), gems: cave.Gems.Get()}
	for i, item := range items {
		d.before.carried[i] = inventory.Count(item)
	}
	switch {
	case d.How == Spell:
		inventory.Add(Scroll, -1)
	case d.How == Blast:
		inventory.Add(Bomb, -1)
		for i := range 9 {
			if near, ok := cave.At(tile.Cell.add(Cell{i%3 - 1, i/3 - 1})); ok && near != tile && near.Component().Rock != Rune {
				d.destroy(c, miner, near)
			}
		}
	case tile.Component().Rock == Stone:
		miner.Strength.Set(miner.Strength.Get() - 1)
	}
	d.destroy(c, miner, tile)
	return nil
}

func (d *DestroyTile) destroy(c *command.Context, miner *MinerSystem, tile *TileSystem) {
	cave, loot := miner.Cave.Get(), tile.Component().Loot
	if loot != "" {
		miner.Inventory.Get().Add(loot, 1)
	}
	if loot == Gem {
		cave.Gems.Set(cave.Gems.Get() - 1)
	}
	cave.Broken.Execute(Break{tile.Component(), tile.Cell, d.How})
	c.Destroy(tile.Entity())
}

// Undo also puts the miner back where it stood, so that no tile buries it.
func (d *DestroyTile) Undo(c *command.Context) error {
	miner, err := minerFor(c, d.Miner)
	if err != nil {
		return err
	}
	miner.put(d.before.cell)
	miner.Strength.Set(d.before.strength)
	miner.Cave.Get().Gems.Set(d.before.gems)
	for i, item := range items {
		miner.Inventory.Get().of(item).Set(d.before.carried[i])
	}
	return nil
}
