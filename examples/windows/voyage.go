package main

import (
	"time"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Voyage is the controller of the overlay, which closes itself.
type Voyage struct {
	Duration time.Duration `min:"0.01" help:"how long the overlay stays"`
}

func (Voyage) System() VoyageSystem { return VoyageSystem{} }

type VoyageSystem struct {
	ect.System[Voyage]
	ui.WhileFocused
	Window   validation.Sibling[*ui.WindowSystem]
	Progress actions.Value[float64]
}

func (s *VoyageSystem) OnBeforeViewShow() { s.Progress.Set(0) }

func (s *VoyageSystem) OnUpdate(dt float64) {
	s.Progress.Set(s.Progress.Get() + dt/s.Component().Duration.Seconds())
	if s.Progress.Get() >= 1 {
		s.Window.Get().Close()
	}
}
