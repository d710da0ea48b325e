package main

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Hand turns its player's keys and clicks into commands. It is local: what it holds and points at concerns nobody else.
type Hand struct{}

func (Hand) System() HandSystem { return HandSystem{Holding: actions.NewValue(Bomb)} }

type HandSystem struct {
	ect.System[Hand]
	Miner    validation.Ancestor[*MinerSystem]
	Commands validation.Service[command.Executor]
	History  validation.Service[command.History]

	Holding actions.Value[Item] // a scroll or a bomb
	pointer pixel.Vec
}

func (s *HandSystem) Drink() { s.Commands.Get().Submit(Drink{Miner: s.Miner.Get().Entity().ID()}) }

func (s *HandSystem) Undo() { s.History.Get().Undo() }
func (s *HandSystem) Redo() { s.History.Get().Redo() }

func (s *HandSystem) Hold(item Item) { s.Holding.Set(item) }

func (s *HandSystem) OnEvent(e *input.Event) {
	s.pointer = e.Position
	miner := s.Miner.Get()
	switch {
	case e.Shortcut(input.KeyZ):
		s.Undo()
	case e.Shortcut(input.KeyY):
		s.Redo()
	case e.Pressed(input.Key1):
		s.Drink()
	case e.Pressed(input.Key2):
		s.Hold(Scroll)
	case e.Pressed(input.Key3):
		s.Hold(Bomb)
	case e.Pressed(input.KeySpace):
		s.use(miner.Cell.add(miner.Facing))
	case e.Pressed(input.MouseButtonLeft):
		s.use(cellAt(e.Position))
	}
}

func (s *HandSystem) use(at Cell) {
	miner, how := s.Miner.Get(), Blast
	if s.Holding.Get() == Scroll {
		how = Spell
	}
	if tile, ok := miner.Cave.Get().At(at); ok {
		s.Commands.Get().Submit(&DestroyTile{Tile: tile.Entity().ID(), How: how, Miner: miner.Entity().ID()})
	}
}

// OnDraw outlines what a click would hit.
func (s *HandSystem) OnDraw(c *render.Canvas) {
	miner, at := s.Miner.Get(), cellAt(s.pointer)
	if _, ok := miner.Cave.Get().At(at); !ok || miner.Inventory.Get().Count(s.Holding.Get()) == 0 {
		return
	}
	reach, color := pixel.V(side/2, side/2), magic
	if s.Holding.Get() == Bomb {
		reach, color = reach.Scaled(3), flame
		if !miner.Cave.Get().IsExposed(at) {
			return
		}
	}
	box := pixel.Rect{Min: at.center().Sub(reach), Max: at.center().Add(reach)}
	c.SetZ(4)
	c.FillRoundRect(box, 6, color.Fade(0.16))
	c.StrokeRoundRect(box, 6, 2, color)
}
