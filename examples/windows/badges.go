package main

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Badges is the controller of one tab inside the passport. It hears the window's hooks even while another tab is chosen.
type Badges struct {
	Badge  prefab.Ref `help:"the view of one badge"`
	Sought bool       `help:"list the badges that are still to be earned"`
}

func (Badges) System() BadgesSystem { return BadgesSystem{} }

type BadgesSystem struct {
	ect.System[Badges]
	Passport validation.Ancestor[*PassportSystem]
	Listed   bool
}

func (s *BadgesSystem) OnUpdate(float64) {
	profile := s.Passport.Get().Profile
	names := profile.Earned
	if s.Component().Sought {
		names = profile.Sought
	}
	if s.Listed || len(names) == 0 {
		return
	}
	s.Listed = true
	for _, name := range names {
		if _, err := s.Component().Badge.Spawn(s.Entity(), prefab.With(func(l *ui.Label) { l.Text = name })); err != nil {
			s.World().Logf("%v", err)
		}
	}
}

func (s *BadgesSystem) OnViewClose() {
	s.Listed = false
	for badge := range s.Entity().Children() {
		badge.Destroy()
	}
}
