// Package loop lets a system end the game and set its speed. Every game has the service:
//
//	Loop validation.Service[*loop.Control]
package loop

import "math"

// The limits of Control.SetSpeed.
const (
	minSpeed = 0.01
	maxSpeed = 100
)

// Control steers the loop that runs a game's ticks. It is not state: a snapshot or a hash holds
// none of it. Use it from hooks and handlers, not from other goroutines. The zero value runs at
// speed 1.
type Control struct {
	speed    float64
	quitting bool
}

// Quit ends the game once the current tick is over. Every system is then stopped and disposed.
func (c *Control) Quit() { c.quitting = true }

// Quitting reports whether Quit has been called.
func (c *Control) Quitting() bool { return c.quitting }

// SetSpeed sets how fast ticks follow each other in real time: 0.5 is slow motion. A tick's dt
// stays the same, so the speed never changes what happens in a game.
//
// The speed is kept between 0.01 and 100, and NaN is ignored. It cannot be 0, because with no
// ticks no system could set it back: to pause the game, pause its layer.
func (c *Control) SetSpeed(speed float64) {
	if !math.IsNaN(speed) {
		c.speed = min(max(speed, minSpeed), maxSpeed)
	}
}

// Speed returns the game's speed, which is 1 until it is set.
func (c *Control) Speed() float64 {
	if c.speed == 0 {
		return 1
	}
	return c.speed
}
