package apptest

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// Press holds keys down from the next tick on. They are named as in files: "Space", "MouseButtonLeft", "ButtonA".
func (g *Game) Press(keys ...string) {
	g.t.Helper()
	for _, name := range keys {
		g.Send(input.Event{Kind: input.Press, Key: g.key(name)})
	}
}

// Release lets keys go in the next tick.
func (g *Game) Release(keys ...string) {
	g.t.Helper()
	for _, name := range keys {
		g.Send(input.Event{Kind: input.Release, Key: g.key(name)})
	}
}

// Tap presses and releases each key in turn, all within the next tick.
func (g *Game) Tap(keys ...string) {
	g.t.Helper()
	for _, name := range keys {
		g.session.Feed.Tap(g.key(name))
	}
}

func (g *Game) key(name string) input.Key {
	g.t.Helper()
	key, err := input.ParseKey(name)
	if err != nil {
		g.t.Fatalf("%v", err)
	}
	return key
}

// Type types text in the next tick. It presses no keys.
func (g *Game) Type(text string) { g.session.Feed.Type(text) }

// Move moves the pointer in the next tick, to a point in logical pixels from the bottom left corner.
func (g *Game) Move(to pixel.Vec) { g.Send(input.Event{Kind: input.Move, Position: to}) }

// Scroll turns the wheel in the next tick. Up is positive.
func (g *Game) Scroll(notches float64) {
	g.Send(input.Event{Kind: input.Scroll, Delta: pixel.V(0, notches)})
}

// ClickAt moves the pointer to a point and taps the left button, in the next tick.
func (g *Game) ClickAt(at pixel.Vec) { g.session.Feed.Click(at) }

// Click is [Game.ClickAt] where the entity at a path is now: a widget, or anything with a Transform. Whatever covers it
// gets the click. It ends the test if the entity is absent or hidden.
func (g *Game) Click(path string) {
	g.t.Helper()
	if err := g.session.Click(path); err != nil {
		g.t.Fatalf("%v", err)
	}
}

// Touch puts a finger on the screen in the next tick, or moves it if it is there already. Fingers are numbered from 1.
func (g *Game) Touch(finger int, at pixel.Vec) { g.session.Feed.Touch(finger, at) }

// Lift takes a finger off the screen in the next tick.
func (g *Game) Lift(finger int) { g.session.Feed.Lift(finger) }

// Resize changes the logical size of the screen in the next tick.
func (g *Game) Resize(size pixel.Vec) { g.Send(input.Event{Kind: input.Resize, Size: size}) }

// Send queues any event for the next tick, such as a Blur or a stick's Axis. Its Mods are filled in, and so is its
// Position unless it is a Move or a finger's.
func (g *Game) Send(e input.Event) { g.session.Feed.Send(e) }
