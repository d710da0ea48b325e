package main

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

// pilot plays with the keys alone, and writes down what it presses. Its places are in tiles: x from the left of the map,
// and y the number of tiles under the fox's feet.
type pilot struct {
	*apptest.Game
	t      *testing.T
	held   map[string]bool
	script strings.Builder
}

// title starts the program, which shows its title screen.
func title(t *testing.T, args ...string) *pilot {
	t.Helper()
	p := &pilot{Game: apptest.Start(t, config(), args...), t: t, held: map[string]bool{}}
	p.Step(30)
	return p
}

// play goes on from there to a new game.
func play(t *testing.T, args ...string) *pilot {
	t.Helper()
	p := title(t, args...)
	p.tap("Enter")
	p.Step(30)
	return p
}

func (p *pilot) game() *GameSystem { return apptest.System[*GameSystem](p.Game, "@game") }
func (p *pilot) body() *builtin.BodySystem {
	return apptest.System[*builtin.BodySystem](p.Game, "@fox")
}
func (p *pilot) hearts() int    { return apptest.System[*HealthSystem](p.Game, "@fox").Hearts.Get() }
func (p *pilot) fox() pixel.Vec { return p.place(p.Entity("@fox")) }

// thing returns one of the map's objects, by its name in Tiled.
func (p *pilot) thing(name string) ect.Entity {
	return p.Entity(p.Entity("@fox").Parent().Path() + "/" + name)
}

func (p *pilot) origin() pixel.Vec {
	tilemap, _ := ect.Lookup[*builtin.TilemapSystem](p.Entity("@fox").Parent())
	return tilemap.WorldBounds().Min.Add(pixel.V(8, 8))
}

func (p *pilot) place(e ect.Entity) pixel.Vec {
	transform, _ := ect.Lookup[*builtin.TransformSystem](e)
	return p.origin().To(transform.WorldPosition()).Scaled(1.0 / 16)
}

// put is the one cheat, for tests of a single rule.
func (p *pilot) put(at pixel.Vec) {
	apptest.System[*builtin.TransformSystem](p.Game, "@fox").Teleport(p.origin().Add(at.Scaled(16)))
	p.body().Velocity = pixel.ZV
}

func (p *pilot) note(verb, key string) {
	fmt.Fprintf(&p.script, "  { tick = %d, %s = %q },\n", p.World().Tick()+1, verb, key)
}

func (p *pilot) tap(key string) {
	p.note("tap", key)
	p.Tap(key)
}

func (p *pilot) hold(key string, down bool) {
	switch {
	case down == p.held[key]:
	case down:
		p.note("press", key)
		p.Press(key)
	default:
		p.note("release", key)
		p.Release(key)
	}
	p.held[key] = down
}

// until runs ticks until done, calling act before each.
func (p *pilot) until(done func() bool, act func()) {
	p.t.Helper()
	for ticks := 0; !done(); ticks++ {
		if ticks > 900 || p.hearts() == 0 {
			p.t.Fatalf("the pilot is stuck at %.1f with %d hearts, in tick %d", p.fox(), p.hearts(), p.World().Tick())
		}
		act()
		p.Step(1)
	}
}

// steer holds the key that leads to x, and lets go in time to stop there.
func (p *pilot) steer(x float64) {
	gap := x - p.fox().X - p.body().Velocity.X/240
	p.hold("Right", gap > 0.25)
	p.hold("Left", gap < -0.25)
}

func (p *pilot) rest() { p.steer(p.fox().X + p.body().Velocity.X/240) }

func (p *pilot) wait(done func() bool) {
	p.t.Helper()
	p.until(done, p.rest)
}

// listen lets a level's cutscene play.
func (p *pilot) listen() {
	p.t.Helper()
	p.wait(func() bool { return apptest.System[*builtin.StateMachineSystem](p.Game, "@fox").State == "playing" })
}

// run goes to x, and jumps at the enemies on the way.
func (p *pilot) run(x float64) {
	p.t.Helper()
	side := math.Copysign(1, x-p.fox().X)
	p.until(func() bool { return (x-p.fox().X)*side < 0.1 && p.body().OnGround }, func() {
		p.steer(x + 0.5*side)
		jump := p.held["Space"] && p.body().Velocity.Y > 0
		for enemy := range p.World().Group("enemies") {
			gap := p.fox().To(p.place(enemy))
			jump = jump || p.body().OnGround && !p.held["Space"] && 0 < gap.X*side && gap.X*side < 2.4 && math.Abs(gap.Y) < 1
		}
		p.hold("Space", jump)
	})
}

// leap jumps as high as it can, and lands as near to x as it can.
func (p *pilot) leap(x float64) {
	p.t.Helper()
	if p.held["Space"] {
		p.hold("Space", false)
		p.Step(1)
	}
	p.hold("Space", true)
	p.fly(x)
	p.hold("Space", false)
	p.Step(1)
}

// fly steers for x until the fox has left the ground and is back on it.
func (p *pilot) fly(x float64) {
	p.t.Helper()
	p.until(func() bool { return !p.body().OnGround }, func() { p.steer(x) })
	p.until(func() bool { return p.body().OnGround }, func() { p.steer(x) })
}

// gap is where a leap begins and where it should end.
type gap struct{ from, to float64 }

func (p *pilot) cross(gaps ...gap) {
	p.t.Helper()
	for _, g := range gaps {
		p.run(g.from)
		p.leap(g.to)
	}
}

// bounce walks into the mushroom at x, and lands at to.
func (p *pilot) bounce(x, to float64) {
	p.t.Helper()
	p.until(func() bool { return p.body().Velocity.Y > 400 }, func() { p.steer(x) })
	p.fly(to)
}

// ride boards a raft when it is next at one end of its way, and stays until it is at the other.
func (p *pilot) ride(name string, from, to pixel.Vec) {
	p.t.Helper()
	near := func(end pixel.Vec) func() bool {
		return func() bool { return p.place(p.thing(name)).To(end).Len() < 0.4 }
	}
	p.wait(near(from))
	p.leap(from.X)
	p.wait(near(to))
}
