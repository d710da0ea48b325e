package main

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// bot plays through the keyboard, as a person does, and knows only what is near the hero.
type bot struct {
	*apptest.Game
	tb   testing.TB
	held map[string]bool
}

// play starts a game, and presses Play.
func play(tb testing.TB, config app.Config, args ...string) *bot {
	tb.Helper()
	b := &bot{Game: apptest.Start(tb, config, args...), tb: tb, held: map[string]bool{}}
	b.Step(2)
	b.Click("Layers/UI/Title/Menu/Play")
	b.Step(3)
	return b
}

func (b *bot) night() *NightSystem { return apptest.System[*NightSystem](b.Game, "@night") }
func (b *bot) life() float64       { return apptest.System[*HealthSystem](b.Game, "@hero").Left }
func (b *bot) level() int          { return apptest.System[*ExperienceSystem](b.Game, "@hero").Level.Get() }
func (b *bot) place() pixel.Vec {
	return apptest.System[*builtin.TransformSystem](b.Game, "@hero").Position
}

// shows reports whether a part of the UI is up.
func (b *bot) shows(path string) bool { return b.Entity("Layers/UI/" + path).Active() }

// until plays on to a second of the night, or to its end. It thinks ten times a second.
func (b *bot) until(second float64, way func() pixel.Vec) {
	for night := b.night(); night.Seconds < second && !night.Over; b.Step(6) {
		if b.shows("Choice/Cards") {
			b.choose()
		} else {
			b.walk(way())
		}
	}
}

func (b *bot) walk(way pixel.Vec) {
	for i, share := range []float64{-way.X, way.X, -way.Y, way.Y} {
		key, down := []string{"A", "D", "S", "W"}[i], share > 0.3
		if down && !b.held[key] {
			b.Press(key)
		} else if !down && b.held[key] {
			b.Release(key)
		}
		b.held[key] = down
	}
}

// choose takes a tonic when life is low, and otherwise prefers weapons.
func (b *bot) choose() {
	best, most := 0, 0
	for i, e := range apptest.System[*ChoiceSystem](b.Game, "@choice").Input() {
		worth := map[string]int{"Grimoire": 2, "Hourglass": 2, "Ward": 1, "Boots": 1, "Lodestone": 1}[e.Name()]
		if isWeapon(e) {
			worth = 2
		} else if e.Name() == "Tonic" && b.life() < 45 {
			worth = 3
		}
		if worth > most || worth == most && b.level()%2 == 0 {
			best, most = i, worth
		}
	}
	b.Click(fmt.Sprint("Layers/UI/Choice/Cards/", best+1))
}

func standStill() pixel.Vec { return pixel.ZV }

// kite weighs eight ways and standing: away from monsters and walls, and towards pickups.
func (b *bot) kite() (best pixel.Vec) {
	const stride = 18
	space, _ := ect.Service[*builtin.Space](b.World())
	at := b.place()
	var ways [9]pixel.Vec
	var worth [9]float64
	for i := range 8 {
		ways[i] = pixel.Unit(float64(i) * math.Pi / 4)
		if wall, ok := space.SweepCircle(at, at.Add(ways[i].Scaled(40)), 3.5, walls); ok {
			worth[i] -= 300 / (1 + wall.Distance*wall.Distance/8)
		}
		worth[i] -= ways[i].Dot(at) / 1500
	}
	weigh := func(e ect.Entity, value func(distance float64) float64) {
		transform, _ := ect.Lookup[*builtin.TransformSystem](e)
		for i, way := range ways {
			worth[i] += value(at.Add(way.Scaled(stride)).To(transform.Position).Len())
		}
	}
	for e := range space.Circle(at, 100, monsters) {
		monster, _ := ect.Lookup[*MonsterSystem](e)
		collider, _ := ect.Lookup[*builtin.ColliderSystem](e)
		bite, berth := monster.Component().Bite, 2.2*collider.Radius
		weigh(e, func(distance float64) float64 { return -3 * bite * math.Exp(-distance/berth) })
	}
	for e := range space.Circle(at, 180, pickups) {
		pickup, _ := ect.Lookup[*PickupSystem](e)
		value := math.Sqrt(float64(pickup.Points)) + pickup.Component().Pull/20 + pickup.Component().Heal*(100-b.life())/30
		if !pickup.Flying {
			weigh(e, func(distance float64) float64 { return 2 * value * math.Exp(-distance/60) })
		}
	}
	return ways[slices.Index(worth[:], slices.Max(worth[:]))]
}
