package main

import (
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Hunt sends each monster below it after the nearest hero. Alone there is one, whom their prefabs name.
type Hunt struct{}

func (Hunt) System() HuntSystem { return HuntSystem{} }

type HuntSystem struct {
	ect.System[Hunt]
	Night validation.Ancestor[*NightSystem]
}

// OnUpdate looks at a thirtieth of them.
func (s *HuntSystem) OnUpdate(float64) {
	turn := s.World().Tick()
	for navigator := range ect.Under[*builtin.NavigatorSystem](s.Entity()) {
		turn++
		if turn%30 != 0 {
			continue
		}
		monster, _ := ect.Lookup[*builtin.TransformSystem](navigator.Entity())
		target, _ := navigator.Target.Get()
		if nearest := s.Night.Get().Nearest(monster.Position); nearest != nil && nearest != target {
			navigator.Target.Set(nearest.Entity())
		}
	}
}
