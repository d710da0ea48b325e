// Package window opens the real window and the sound device. It is the only package that imports
// pixelgl, GLFW and the sound driver, and so the only one that needs cgo. Games do not call it:
// app.Main does.
//
// Built with CGO_ENABLED=0 or -tags nowindow, it needs no C library, and Run says why it cannot
// open a window.
package window

import (
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
)

// Window is an open window, good until the function given to Run returns. Only Trellis implements it,
// so it may gain methods.
type Window interface {
	// Target returns what the next frame is drawn on, and its size in pixels. The origin is at the
	// bottom left.
	Target() (pixel.BasicTarget, pixel.Vec)
	// Present shows the frame, waiting for the display where that is possible, and clears the next
	// one to black.
	Present()
	// Events appends to events all that happened since the last call, in order, losing nothing.
	// Positions are in the target's pixels, and are set only for input.Move.
	Events(events []input.Event) []input.Event
	// Closed reports whether the user has asked to close the window.
	Closed() bool
	// Picture reads back what has been drawn since Present.
	Picture() *image.RGBA

	sealed()
}

// Run opens a resizable window, calls play on another goroutine, and closes the window when play
// returns. It returns play's error, or the reason why no window can be opened. Call it from the
// main goroutine, once in a process.
func Run(title string, size pixel.Vec, play func(Window) error) error {
	return run(title, size, play)
}

// Speak plays on the sound device until stop is called. It calls mix on another goroutine for the
// next samples, as audio.Mixer.Mix makes them. Its error is one line that says why the game is
// silent. Call it once in a process; it may take a moment.
func Speak(mix func([][2]float64)) (stop func(), err error) {
	return speak(mix)
}
