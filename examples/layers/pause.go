package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Pause holds some layers still for as long as its own is on the stack. Any key or click pops it.
type Pause struct{}

func (Pause) System() PauseSystem { return PauseSystem{} }

type PauseSystem struct {
	ect.System[Pause]
	Stage  validation.Service[*builtin.Stage]
	Layers scenerefs.List[*builtin.LayerSystem]
}

func (s *PauseSystem) OnAttach() { s.hold(true) }
func (s *PauseSystem) OnDetach() { s.hold(false) }

func (s *PauseSystem) OnEvent(e *input.Event) {
	if e.Kind == input.Press {
		e.Handled = true
		s.Stage.Get().PopOverlay(s.Entity())
	}
}

func (s *PauseSystem) hold(paused bool) {
	for _, layer := range s.Layers.Get() {
		layer.Hold(s.Entity(), paused)
	}
}
