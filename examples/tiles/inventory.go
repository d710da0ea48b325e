package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
)

// Inventory is what a miner starts with. Only commands change it.
type Inventory struct {
	Potions int `min:"0"`
	Scrolls int `min:"0"`
	Bombs   int `min:"0"`
}

func (i Inventory) System() InventorySystem {
	return InventorySystem{Potions: actions.NewValue(i.Potions), Scrolls: actions.NewValue(i.Scrolls), Bombs: actions.NewValue(i.Bombs)}
}

type InventorySystem struct {
	ect.System[Inventory]
	Gems, Potions, Scrolls, Bombs actions.Value[int]
}

func (s *InventorySystem) of(item Item) *actions.Value[int] {
	return map[Item]*actions.Value[int]{Gem: &s.Gems, Potion: &s.Potions, Scroll: &s.Scrolls, Bomb: &s.Bombs}[item]
}

// Count returns how many there are of an item.
func (s *InventorySystem) Count(item Item) int { return s.of(item).Get() }

// Add adds n of an item, or with a negative n takes some away.
func (s *InventorySystem) Add(item Item, n int) { s.of(item).Set(s.Count(item) + n) }
