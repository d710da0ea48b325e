package builtin

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
)

// corrections has [Motion] draw a thing that a rollback has moved where it was, and then less and less far from where it is.
//
// The idea: the places of the latest tick are noted. When that tick has run again, any that differs has been corrected.
type corrections struct {
	tick        uint64
	places      []notedPlace
	byTransform map[*TransformSystem]*correction
}

type notedPlace struct {
	transform *TransformSystem
	entity    ect.Entity
	at        pixel.Vec
}

type correction struct {
	entity ect.Entity
	jump   pixel.Vec // since the previous frame
	offset pixel.Vec // from where it is to where it is drawn
}

const (
	correctionLeft  = 0.8 // of an offset, after a tick
	largestSmoothed = 256 // pixels; anything more shows at once
	leastSmoothed   = 0.05
)

func (*correction) move(m *pixel.Matrix, by pixel.Vec) { m[4], m[5] = m[4]+by.X, m[5]+by.Y }

// SaveTick lets the world go back. The world calls it.
func (s *Stage) SaveTick() (restore func()) {
	if c := &s.clock; c.frame > 0 {
		c.corrections.follow(s.world)
	}
	pointer := s.events.pointer
	return func() {
		if !s.world.Online() { // Only alone do the events come again.
			s.events.pointer = pointer
		}
	}
}

func (c *corrections) follow(w *ect.World) {
	switch tick := w.Tick(); {
	case tick == c.tick:
		for i := range c.places {
			c.compare(&c.places[i])
		}
	case tick > c.tick || tick == w.ConfirmedTick() && len(c.places) > 0 && !c.places[0].entity.Alive(): // or the world has been replaced
		c.fade()
		c.tick, c.places = tick, c.places[:0]
		for t := range ect.All[*TransformSystem](w) {
			c.places = append(c.places, notedPlace{t, t.Entity(), t.WorldPosition()})
		}
	}
}

func (c *corrections) compare(old *notedPlace) {
	if !old.entity.Alive() || old.transform.Entity() != old.entity {
		return
	}
	jump := old.at.To(old.transform.WorldPosition())
	if jump == pixel.ZV {
		return
	}
	old.at = old.at.Add(jump)
	slip := c.byTransform[old.transform]
	if slip == nil {
		slip = &correction{entity: old.entity}
		if c.byTransform == nil {
			c.byTransform = map[*TransformSystem]*correction{}
		}
		c.byTransform[old.transform] = slip
	}
	slip.jump, slip.offset = slip.jump.Add(jump), slip.offset.Sub(jump)
	if !(slip.offset.Len() <= largestSmoothed) {
		slip.offset = pixel.ZV
	}
}

func (c *corrections) fade() {
	for t, slip := range c.byTransform {
		slip.offset = slip.offset.Scaled(correctionLeft)
		if !slip.entity.Alive() || slip.jump == pixel.ZV && slip.offset.Len() < leastSmoothed {
			delete(c.byTransform, t)
		}
	}
}

func (c *corrections) endFrame() {
	for _, slip := range c.byTransform {
		slip.jump = pixel.ZV
	}
}
