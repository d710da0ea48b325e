package ui

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin/input"
)

// DragArea takes the left mouse button in its entity's box, and draws nothing. Keys pass it over; for those, see [CustomControl].
type DragArea struct {
	Locked bool `help:"it takes the pointer, and tells nobody"`
}

// System returns the state in which a DragArea starts.
func (d DragArea) System() DragAreaSystem { return DragAreaSystem{DragArea: d} }

// DragAreaSystem runs a [DragArea].
type DragAreaSystem struct {
	controlBase[DragArea]
	DragArea
	// Each carries the pointer's position on the screen. After a press, the moves and the release count wherever they are.
	Pressed, Dragged, Released actions.Action[pixel.Vec]
}

func (s *DragAreaSystem) isUsable() bool { return !s.Locked }

func (s *DragAreaSystem) handle(_ *node, e *ControlEvent) bool {
	switch {
	case !e.isDrag():
		return false
	case e.Kind == input.Press:
		s.Pressed.Execute(e.Position)
	case e.Kind == input.Move:
		s.Dragged.Execute(e.Position)
	default:
		s.Released.Execute(e.Position)
	}
	return true
}
