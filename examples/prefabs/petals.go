package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Petals draws a ring of ovals around its Transform. One alone makes a leaf.
type Petals struct {
	Count  int          `min:"1" max:"64" help:"petals in the ring"`
	Length float64      `min:"0" help:"pixels from the centre to a tip"`
	Width  float64      `min:"0" help:"pixels across one petal"`
	Color  render.Color `help:"colour of the petals"`
}

func (Petals) System() PetalsSystem { return PetalsSystem{} }

type PetalsSystem struct {
	ect.System[Petals]
	Body validation.Sibling[*builtin.TransformSystem]

	motion builtin.Motion `ect:"-"`
}

func (s *PetalsSystem) OnDraw(c *render.Canvas) {
	const shadow render.Color = 0x2a1746ff
	p := s.Component()
	c.Transform(s.motion.Matrix(c, s.Body.Get()))
	for i := range p.Count {
		c.Save()
		c.Transform(pixel.IM.ScaledXY(pixel.ZV, pixel.V(p.Width/max(p.Length, 1), 1)).Rotated(pixel.ZV, 2*math.Pi*float64(i)/float64(p.Count)))
		c.FillCircle(pixel.V(0, p.Length/2), p.Length/2, p.Color.Lerp(shadow, 0.18))
		c.FillCircle(pixel.V(0, p.Length*0.56), p.Length*0.42, p.Color)
		c.Restore()
	}
}
