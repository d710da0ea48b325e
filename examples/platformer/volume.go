package main

import (
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Volume has the mixer follow a slider. It sits on the window's own entity, which runs while the slider is hidden,
// so a saved game comes back as loud as it was.
type Volume struct {
	Bus string `help:"the bus to set; the master volume if absent"`
}

func (Volume) System() VolumeSystem { return VolumeSystem{} }

type VolumeSystem struct {
	ect.System[Volume]
	Slider scenerefs.Ref[*ui.SliderSystem]
	Mixer  validation.Service[*audio.Mixer]
}

func (s *VolumeSystem) OnStart() {
	s.set(s.Slider.Get().Value)
	s.Slider.Get().Changed.Subscribe(s, s.set)
}

func (s *VolumeSystem) set(volume float64) {
	if bus := s.Component().Bus; bus != "" {
		s.Mixer.Get().SetBusVolume(bus, volume)
	} else {
		s.Mixer.Get().SetVolume(volume)
	}
}
