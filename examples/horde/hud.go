package main

import (
	"math"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// HUD shows how the night goes. It runs only while there is one, and its view is hidden otherwise.
type HUD struct{}

func (HUD) System() HUDSystem { return HUDSystem{} }

type HUDSystem struct {
	ect.System[HUD]
	Night      scenerefs.Ref[*NightSystem]      `ect:"late"`
	Experience scenerefs.Ref[*ExperienceSystem] `ect:"late"`
	Health     scenerefs.Ref[*HealthSystem]     `ect:"late"`
	Boss       scenerefs.Optional[*MonsterSystem]

	View, BossBox           scenerefs.Entity
	Life, Progress, BossBar scenerefs.Ref[*ui.ProgressBarSystem]
	Clock, Slain, Alive     scenerefs.Ref[*CounterSystem]
}

func (s *HUDSystem) OnStart() { s.View.Get().SetEnabled(true) }
func (s *HUDSystem) OnStop()  { s.View.Get().SetEnabled(false) }

func (s *HUDSystem) OnLateUpdate(float64) {
	night, health, experience := s.Night.Get(), s.Health.Get(), s.Experience.Get()
	s.Life.Get().Value = health.Left / health.Component().Max
	s.Clock.Get().Value = int(math.Ceil(night.Left()))
	s.Slain.Get().Value = night.Slain
	s.Alive.Get().Value = night.Alive
	s.Progress.Get().Value = float64(experience.Points) / float64(experience.Needed())

	boss, ok := s.Boss.Get()
	s.BossBox.Get().SetEnabled(ok)
	if ok {
		s.BossBar.Get().Value = boss.Health / boss.Component().Health
	}
}
