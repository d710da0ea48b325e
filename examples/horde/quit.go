package main

import (
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Quit makes the Button beside it end the program.
type Quit struct{}

func (Quit) System() QuitSystem { return QuitSystem{} }

type QuitSystem struct {
	ect.System[Quit]
	Button validation.Sibling[*ui.ButtonSystem]
	Loop   validation.Service[*loop.Control]
}

func (s *QuitSystem) OnStart() {
	s.Button.Get().Clicked.Subscribe(s, func(struct{}) { s.Loop.Get().Quit() })
}
