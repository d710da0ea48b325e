package main

import (
	"slices"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Controls lists the stack in a debug panel, and pushes the overlay Pause on Escape.
type Controls struct{}

func (Controls) System() ControlsSystem { return ControlsSystem{} }

type ControlsSystem struct {
	ect.System[Controls]
	Stack validation.Ancestor[*builtin.LayerStackSystem]
	Cards scenerefs.List[*builtin.LayerSystem]
}

func (s *ControlsSystem) OnEvent(e *input.Event) {
	if e.Pressed(input.KeyEscape) {
		e.Handled = true
		s.Stack.Get().Push("Pause")
	}
}

func (s *ControlsSystem) OnGUI(g *builtin.GUI) {
	stack := s.Stack.Get()
	for _, card := range s.Cards.Get() {
		name, on, paused := card.Entity().Name(), card.Entity().Enabled(), card.Paused
		g.Panel(name)
		if g.Checkbox("on the stack", &on) {
			if on {
				stack.Push(name)
			} else {
				stack.Pop(name)
			}
		}
		if g.Checkbox("paused", &paused) {
			card.SetPaused(paused)
		}
	}
	g.Panel("The stack, top first")
	for _, layer := range slices.Backward(stack.Layers()) {
		g.Text("%s", layer.Name())
	}
}
