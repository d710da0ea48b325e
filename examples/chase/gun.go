package main

import (
	"math"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

const (
	muzzle              = 34
	danger render.Color = 0xff5470ff
)

// Gun fires at whatever the RotateTowards beside it faces. It needs that system, which needs the player:
// so when the player dies both wait, and when a new one takes the alias both resume.
type Gun struct {
	Bullet prefab.Ref    `help:"what it fires"`
	Reload time.Duration `min:"0.1" help:"time between shots, before the score shortens it"`
	Range  float64       `min:"0" help:"it holds fire beyond this distance"`
}

func (Gun) System() GunSystem { return GunSystem{} }

type GunSystem struct {
	ect.System[Gun]
	Body  validation.Sibling[*builtin.TransformSystem]
	Aim   validation.Sibling[*builtin.RotateTowardsSystem] `ect:"late"`
	Score scenerefs.Ref[*ScoreSystem]

	charge float64        // it fires at 1
	motion builtin.Motion `ect:"-"`
}

// OnStart gives each new player a moment's grace.
func (s *GunSystem) OnStart() { s.charge = -s.Rand().Float64() / 2 }

func (s *GunSystem) OnUpdate(dt float64) {
	data, body, aim := s.Component(), s.Body.Get(), s.Aim.Get()
	if body.Position.To(aim.Target.Get().WorldPosition()).Len() > data.Range {
		s.charge = min(s.charge, max(s.charge-dt, 0))
		return
	}
	haste := 1 + float64(s.Score.Get().Points)/10
	s.charge = min(s.charge+haste*dt/data.Reload.Seconds(), 1)
	if s.charge == 1 && math.Abs(aim.Remaining()) < 20 {
		s.charge = 0
		spawn(s, data.Bullet, prefab.With(func(t *builtin.Transform) {
			t.Position, t.Rotation = body.Position.Add(body.Forward().Scaled(muzzle)), body.Rotation
		}))
	}
}

// OnDraw lights the eye, and warns of a shot. A system that waits is not drawn, so an idle turret is dark.
func (s *GunSystem) OnDraw(c *render.Canvas) {
	c.Transform(s.motion.Matrix(c, s.Body.Get()))
	c.SetZ(3)
	c.FillCircle(pixel.ZV, 7, danger)
	c.SetAdditive(true)
	glow := max(s.charge, 0)
	c.FillRadial(pixel.ZV, 34, danger.Fade(0.4), render.Transparent)
	c.FillRadial(pixel.V(muzzle, 0), 20*glow, danger.Lerp(render.White, glow/2), render.Transparent)
	for dot := 0.0; dot < 10; dot++ {
		c.FillCircle(pixel.V(muzzle+16+dot*14, 0), 1.5, danger.Fade(glow*1.5-dot/7))
	}
}
