package main

import (
	"math"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Wave sends one kind of monster at a hero, from just out of sight, for a part of the night. Its first pack comes at once.
type Wave struct {
	Monster  Placed        `help:"what to send"`
	From     time.Duration `min:"0" help:"when it begins, from dusk"`
	Until    time.Duration `min:"0" help:"when it ends; if absent, it sends one pack"`
	Rate     [2]float64    `help:"monsters a second, at its beginning and at its end"`
	Pack     int           `min:"1" help:"how many come together"`
	Ring     bool          `help:"a pack comes from all sides, and not from one"`
	Distance float64       `min:"0" help:"pixels from the hero"`
}

// Ground is an Arena or a Clearing.
type Ground interface {
	ect.AnySystem
	IsOpen(at pixel.Vec) bool
}

func (w Wave) System() WaveSystem { return WaveSystem{due: float64(w.Pack)} }

type WaveSystem struct {
	ect.System[Wave]
	Night validation.Ancestor[*NightSystem]
	Arena scenerefs.Ref[Ground]

	due float64 // monsters that it has yet to send
}

func (s *WaveSystem) OnUpdate(dt float64) {
	wave, night := s.Component(), s.Night.Get()
	age, length := night.Seconds-wave.From.Seconds(), (wave.Until - wave.From).Seconds()
	if age < 0 || night.Over {
		return
	}
	if age < length && night.Alive < night.Limit {
		s.due += (wave.Rate[0] + (wave.Rate[1]-wave.Rate[0])*age/length) * dt
	}
	if s.due >= float64(wave.Pack) && s.send(wave) {
		s.due -= float64(wave.Pack)
	}
}

// send spawns those of a pack whose places are open, and reports whether there were any.
func (s *WaveSystem) send(wave Wave) (sent bool) {
	night, side := s.Night.Get(), anyDirection(s.Rand()).Scaled(wave.Distance)
	hero := night.Nearest(side.Scaled(8)) // the one who is furthest out on that side
	if hero == nil {
		return false
	}
	if s.World().Online() { // There the limit is what a machine can predict, so no ring may pass it.
		wave.Pack = max(min(wave.Pack, night.Limit-night.Alive), 1)
	}
	for i := range wave.Pack {
		offset := side.Add(pixel.Unit(2.4 * float64(i)).Scaled(6 * math.Sqrt(float64(i)))) // as a sunflower's seeds lie
		if wave.Ring {
			offset = side.Rotated(2 * math.Pi * float64(i) / float64(wave.Pack))
		}
		if at := hero.Position.Add(offset); s.Arena.Get().IsOpen(at) {
			spawn(s, wave.Monster, s.Night.Get().Monsters.Get(), at)
			sent = true
		}
	}
	return sent
}
