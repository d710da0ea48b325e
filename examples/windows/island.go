package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Island draws the ground that the windows lie over.
type Island struct {
	Radius float64 `min:"1" help:"from its middle to its coast, roughly"`
	Trees  int     `min:"0" help:"how many grow on it"`
}

func (Island) System() IslandSystem { return IslandSystem{} }

type IslandSystem struct{ ect.System[Island] }

// coast returns the point that lies a share of the way from the middle to the sea.
func (s *IslandSystem) coast(angle, share float64) pixel.Vec {
	reach := 1 + 0.09*math.Sin(3*angle+1) + 0.05*math.Sin(5*angle) + 0.02*math.Sin(9*angle+2)
	return pixel.Unit(angle).ScaledXY(pixel.V(1, 0.62)).Scaled(reach * share * s.Component().Radius)
}

func (s *IslandSystem) drawLand(c *render.Canvas) {
	var outline [96]pixel.Vec
	for _, band := range []struct {
		share float64
		color render.Color
	}{{1.14, 0x3f97bdff}, {1.06, 0x6cc0d6ff}, {1, 0xecdcaaff}, {0.92, 0x7dbf6bff}, {0.5, 0x8bca76ff}} {
		for i := range outline {
			outline[i] = s.coast(2*math.Pi*float64(i)/float64(len(outline)), band.share)
		}
		c.FillPolygon(outline[:], band.color)
	}
}

func (s *IslandSystem) OnDraw(c *render.Canvas) {
	const goldenAngle = 2.399963
	s.drawLand(c)
	trees := s.Component().Trees
	for i := range trees {
		at := s.coast(float64(i)*goldenAngle, 0.6+0.24*float64(i)/float64(trees))
		radius := 10 + float64(i*7%5)
		c.FillCircle(at.Add(pixel.V(2, -4)), radius, 0x00000028)
		c.FillCircle(at, radius, 0x3f8f52ff)
		c.FillCircle(at.Add(pixel.V(-2, 3)), radius*0.6, 0x52a661ff)
	}
}
