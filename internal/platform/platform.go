// Package platform says what the host's loop needs of a machine: a window and a sound device. It implements neither,
// so importing it needs no cgo. The packages below it do, one for each kind of machine.
package platform

import (
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// Window is an open window.
type Window interface {
	// Target returns what the next frame is drawn on, and its size in pixels. The origin is at the
	// bottom left.
	Target() (pixel.BasicTarget, pixel.Vec)
	// Present shows the frame, waiting for the display where that is possible, and clears the next
	// one to black.
	Present()
	// Events appends to events all that happened since the last call, in order, losing nothing.
	// Positions are in the target's pixels, and are set only for input.Move. Mods are set only for the events of keys and
	// mouse buttons.
	Events(events []input.Event) []input.Event
	// Closed reports whether the user has asked to close the window.
	Closed() bool
	// Picture reads back what has been drawn since Present.
	Picture() *image.RGBA
}

// Speaker opens a sound device and plays on it until stop is called. It calls mix on another goroutine for the next
// samples. Its error is one line that says why the game is silent.
type Speaker func(mix func([][2]float64)) (stop func(), err error)
