package main

import (
	"math"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

const (
	margin     = 60  // from the screen's edge, where boids turn back
	hawkRadius = 130 // within which they flee
)

// Boid flies the way that its Transform faces, and turns by the rules of the Flock above it.
type Boid struct{}

func (Boid) System() BoidSystem { return BoidSystem{} }

type BoidSystem struct {
	ect.System[Boid]
	Body   validation.Sibling[*builtin.TransformSystem]
	Sprite validation.Sibling[*builtin.SpriteSystem]
	Flock  validation.Ancestor[*FlockSystem]

	step  pixel.Vec
	angle float64
}

// OnCompute runs on all cores. It may read anything, and writes only fields that no other boid reads.
func (s *BoidSystem) OnCompute(dt float64) {
	flock, body := s.Flock.Get(), s.Body.Get()
	data, at := flock.Component(), body.Position

	var seen float64
	var course, middle, away pixel.Vec
	for other := range flock.grid.around(at) {
		gap := at.To(other.position)
		if squared := gap.Dot(gap); squared > 0 && squared < data.Sight*data.Sight {
			seen++
			course, middle = course.Add(other.heading), middle.Add(gap)
			away = away.Sub(gap.Scaled(1 / (squared + 1)))
		}
	}
	urge := away.Scaled(flock.Separation)
	if seen > 0 {
		urge = urge.Add(course.Scaled(flock.Alignment / seen)).Add(middle.Scaled(flock.Cohesion / seen / data.Sight))
	}
	sky := flock.Stage.Get().Screen()
	inside := pixel.V(pixel.Clamp(at.X, margin, sky.W()-margin), pixel.Clamp(at.Y, margin, sky.H()-margin))
	urge = urge.Add(at.To(inside).Scaled(0.15))
	if flight := flock.Hawk.To(at); flock.Hunting && flight.Dot(flight) < hawkRadius*hawkRadius {
		urge = urge.Add(flight.Unit().Scaled(30))
	}

	heading := body.Forward().Add(urge.Scaled(dt)).Unit()
	s.step, s.angle = heading.Scaled(data.Speed*dt), heading.Angle()*180/math.Pi
}

// OnBatch applies what was computed, to all boids in one loop.
func (Boid) OnBatch(boids ect.Batch[BoidSystem], _ float64) {
	for s := range boids.All() {
		body := s.Body.Get()
		body.Position, body.Rotation = body.Position.Add(s.step), s.angle
		s.Sprite.Get().Tint = plumage(s.angle)
	}
}

// plumage gives each direction a colour.
func plumage(degrees float64) render.Color {
	wheel := [...]render.Color{0x5eead4ff, 0x60a5faff, 0xf472b6ff, 0xffd166ff}
	quarter, share := math.Modf((degrees + 180) / 90)
	return wheel[int(quarter)%4].Lerp(wheel[(int(quarter)+1)%4], share)
}
