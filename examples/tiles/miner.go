package main

import (
	"errors"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Miner walks from cell to cell by its player's keys, and swings its pick at what is in the way.
// It counts in ticks and whole pixels, so every kind of CPU agrees on where it is.
type Miner struct {
	StepTicks  int `min:"1" help:"ticks to walk one cell"`
	SwingTicks int `min:"1" help:"ticks to swing the pick"`
}

func (Miner) System() MinerSystem { return MinerSystem{Facing: east} }

type MinerSystem struct {
	ect.System[Miner]
	Cave      validation.Ancestor[*CaveSystem]
	Body      validation.Sibling[*builtin.TransformSystem]
	Keys      validation.Sibling[*builtin.InputSystem]
	Inventory validation.Sibling[*InventorySystem]
	Commands  validation.Service[command.Executor]

	Cell, Facing      Cell               // where it is, or is walking to, and which way it looks
	Walking, Swinging int                // ticks to go
	Strength          actions.Value[int] // how many more stones its pick can break
	Balked            actions.Action[string]
}

func (s *MinerSystem) OnInit() { s.put(cellAt(s.Body.Get().Position)) }

func (s *MinerSystem) OnStart() {
	s.Commands.Get().OnRefused(s, func(r command.Refusal) {
		if d, ok := r.Command.(*DestroyTile); ok && d.Miner == s.Entity().ID() {
			s.Balked.Execute(r.Reason)
		}
	})
}

func (s *MinerSystem) OnUpdate(float64) {
	if s.Walking == 0 && s.Swinging == 0 {
		s.steer()
	}
	switch {
	case s.Walking > 0:
		s.Walking--
		behind := side * s.Walking / s.Component().StepTicks
		s.Body.Get().Position = s.Cell.center().Add(pixel.V(float64(-s.Facing.X*behind), float64(s.Facing.Y*behind)))
	case s.Swinging > 0:
		s.Swinging--
		if tile, ok := s.Ahead(); ok && s.Swinging == 0 {
			s.Commands.Get().Submit(&DestroyTile{Tile: tile.Entity().ID(), How: Pick, Miner: s.Entity().ID()})
		}
	}
}

var ways = []struct {
	binding string
	step    Cell
}{{"down", south}, {"up", north}, {"left", west}, {"right", east}}

func (s *MinerSystem) steer() {
	for _, way := range ways {
		if !s.Keys.Get().Held(way.binding) && !s.Keys.Get().Pressed(way.binding) {
			continue
		}
		s.Facing = way.step
		if next := s.Cell.add(way.step); s.Cave.Get().IsOpen(next) {
			s.Cell, s.Walking = next, s.Component().StepTicks
		} else if _, ok := s.Ahead(); ok {
			s.Swinging = s.Component().SwingTicks
		}
		return
	}
}

// Ahead returns the tile that the miner faces.
func (s *MinerSystem) Ahead() (*TileSystem, bool) { return s.Cave.Get().At(s.Cell.add(s.Facing)) }

func (s *MinerSystem) put(at Cell) {
	s.Cell, s.Walking, s.Swinging = at, 0, 0
	s.Body.Get().Teleport(at.center())
}

// minerFor returns the miner that a command names, if the sender may give it orders.
func minerFor(c *command.Context, id uuid.UUID) (*MinerSystem, error) {
	miner, err := command.Lookup[*MinerSystem](c, id)
	if err == nil && c.Sender() != command.Game && c.Sender() != builtin.OwnerOf(miner.Entity()) {
		return nil, errors.New("that is another player's miner")
	}
	return miner, err
}
