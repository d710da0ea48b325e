package main

import (
	"math"
	"strconv"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

var overalls = []render.Color{0x3f8cffff, 0xff5d73ff, 0x35c48bff, 0xb57bffff, 0xff9a3cff, 0xe9edf5ff}

// Figure draws the Miner beside it, in its player's colour.
type Figure struct{}

func (Figure) System() FigureSystem { return FigureSystem{} }

type FigureSystem struct {
	ect.System[Figure]
	Miner validation.Sibling[*MinerSystem]

	motion builtin.Motion `ect:"-"`
}

func (s *FigureSystem) OnDraw(c *render.Canvas) {
	miner := s.Miner.Get()
	cloth := overalls[int(builtin.OwnerOf(s.Entity())-1)%len(overalls)]
	c.Transform(s.motion.Matrix(c, miner.Body.Get()))
	c.SetZ(1)
	if miner.Cell.Y > 0 {
		c.SetAdditive(true)
		c.FillRadial(pixel.ZV, 120, 0xffc46b58, 0xffc46b00)
		c.SetAdditive(false)
	}
	c.SetZ(2)
	if strength := miner.Strength.Get(); strength > 0 {
		c.FillRoundRect(pixel.R(-11, 22, 11, 37), 7, tonic)
		c.Print(strconv.Itoa(strength), pixel.V(0, 22), render.TextStyle{Size: 12, Align: render.AlignCenter}, render.White)
	}
	if miner.Facing == west {
		c.Transform(pixel.IM.ScaledXY(pixel.ZV, pixel.V(-1, 1)))
	}
	stride := 4 * math.Sin(2*math.Pi*float64(miner.Walking)/float64(miner.Component().StepTicks))
	c.FillRoundRect(pixel.R(-8+stride, -20, -1+stride, -12), 2.5, 0x4a3328ff)
	c.FillRoundRect(pixel.R(1-stride, -20, 8-stride, -12), 2.5, 0x4a3328ff)
	c.FillRoundRect(pixel.R(-10, -15, 10, 1), 5, cloth)
	c.FillCircle(pixel.V(0, 5), 9, 0xffd2a8ff)
	c.FillRoundRect(pixel.R(-3, -5, 9, 1.5), 3.2, 0xf4f0e8ff)
	c.FillCircle(pixel.V(4.5, 5), 1.5, night)
	c.FillRoundRect(pixel.R(-9.5, 8, 9.5, 18), 5, 0xffc933ff)
	c.FillRoundRect(pixel.R(-11, 7.5, 12, 10.5), 1.5, 0xe8a317ff)
	c.FillCircle(pixel.V(7, 14), 3, 0xfffbe0ff)
	drawPick(c, miner)
}

func drawPick(c *render.Canvas, miner *MinerSystem) {
	angle := 0.7
	if miner.Swinging > 0 {
		angle = 1.7*float64(miner.Swinging)/float64(miner.Component().SwingTicks) - 0.3 - 1.2*float64(miner.Facing.Y)
	}
	c.Transform(pixel.IM.Rotated(pixel.ZV, angle).Moved(pixel.V(4, -9)))
	c.Line(pixel.V(-3, 0), pixel.V(18, 0), 2.6, 0xc98f55ff)
	c.FillPolygon([]pixel.Vec{{X: 13, Y: 10}, {X: 19, Y: 4}, {X: 19, Y: -4}, {X: 13, Y: -10}, {X: 15.5}}, 0xdfe6f2ff)
	c.FillCircle(pixel.V(2, 0), 3, 0xffd2a8ff)
}
