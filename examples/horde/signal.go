package main

import (
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Signal shows a banner while the connection is broken. It is local. No tick runs then, so it listens, and has no OnUpdate.
type Signal struct{}

func (Signal) System() SignalSystem { return SignalSystem{} }

type SignalSystem struct {
	ect.System[Signal]
	Session validation.Service[netplay.Session]
	Banner  scenerefs.Entity
}

func (s *SignalSystem) OnStart() {
	s.Session.Get().Status().Subscribe(s, s.show)
	s.show(s.Session.Get().Status().Get())
}

func (s *SignalSystem) show(status netplay.Status) {
	s.Banner.Get().SetEnabled(status == netplay.Reconnecting)
}
