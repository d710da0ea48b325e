package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Player strolls about near where it started, and tires.
type Player struct {
	Name  string       `help:"shown above it"`
	Color render.Color `help:"of its face"`
	Speed float64      `min:"0" help:"pixels per second"`
}

func (p Player) System() PlayerSystem {
	return PlayerSystem{Name: actions.NewValue(p.Name), Energy: actions.NewValue(80), Speed: p.Speed, Named: true}
}

type PlayerSystem struct {
	ect.System[Player]
	Body   validation.Sibling[*builtin.TransformSystem]
	Name   actions.Value[string]
	Energy actions.Value[int]
	Speed  float64
	Named  bool
	Goal   pixel.Vec
}

func (s *PlayerSystem) OnInit() { s.Goal = s.Body.Get().Position }

func (s *PlayerSystem) OnUpdate(dt float64) {
	body := s.Body.Get()
	if way := body.Position.To(s.Goal); way.Len() > s.Speed*dt {
		body.Position = body.Position.Add(way.Unit().Scaled(s.Speed * dt))
		return
	}
	s.Goal = body.Component().Position.Add(pixel.Unit(s.Rand().Float64() * 2 * math.Pi).Scaled(60))
	s.Energy.Set(max(s.Energy.Get()-2, 0))
}

func (s *PlayerSystem) Rest()                  { s.Energy.Set(100) }
func (s *PlayerSystem) Rename(name string)     { s.Name.Set(name) }
func (s *PlayerSystem) SetSpeed(speed float64) { s.Speed = speed }
func (s *PlayerSystem) SetNamed(named bool)    { s.Named = named }

func (s *PlayerSystem) OnDraw(c *render.Canvas) {
	at := s.Body.Get().Position
	c.FillRadial(at.Sub(pixel.V(0, 8)), 22, 0x00000070, render.Transparent)
	drawFace(c, at, 15, s.Component().Color)
	if s.Named {
		c.Print(s.Name.Get(), at.Add(pixel.V(0, 19)), render.TextStyle{Size: 13, Align: render.AlignCenter}, 0x14301fff)
	}
}
