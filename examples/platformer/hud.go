package main

import (
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
)

// HUD shows the fox's hearts, and hides itself behind the title.
type HUD struct{}

func (HUD) System() HUDSystem { return HUDSystem{} }

type HUDSystem struct {
	ect.System[HUD]
	Game   scenerefs.Ref[*GameSystem]
	Health scenerefs.Ref[*HealthSystem]
	Bar    scenerefs.Entity
	Hearts scenerefs.List[*ui.ImageSystem]
}

// OnStart runs again for each level's fox.
func (s *HUDSystem) OnStart() {
	ui.Bind(s, s.Game.Get().Level.View(), func(level int) { s.Bar.Get().SetEnabled(level > 0) })
	ui.Bind(s, s.Health.Get().Hearts.View(), func(left int) {
		for i, heart := range s.Hearts.Get() {
			heart.Tint = render.White
			if i >= left {
				heart.Tint = render.White.Fade(0.2)
			}
		}
	})
}
