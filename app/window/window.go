// Package window opens the real window and the sound device. Games have no need of it, since app.Main does both, and it
// is kept for the programs that call it.
//
// Built with CGO_ENABLED=0 or -tags nowindow, it needs no C library, and Run says why it cannot
// open a window.
package window

import (
	"image"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/platform/machine"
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

type sealedWindow struct {
	platform.Window
	closed bool
}

func (w *sealedWindow) Closed() bool {
	w.closed = w.closed || w.Window.Closed()
	return w.closed
}

func (*sealedWindow) sealed() {}

// Run opens a resizable window, calls play on another goroutine, and closes the window when play
// returns. It returns play's error, or the reason why no window can be opened. Call it from the
// main goroutine, once in a process.
//
// Deprecated: app.Main opens the window. Run was never meant for games, and keeps working.
func Run(title string, size pixel.Vec, play func(Window) error) error {
	options := platform.Options{Options: display.Options{Title: title, Size: size}, Unscaled: true}
	return machine.Run(options, func(w platform.Window) error { return play(&sealedWindow{Window: w}) })
}

// Speak plays on the sound device until stop is called. It calls mix on another goroutine for the
// next samples, as audio.Mixer.Mix makes them. Its error is one line that says why the game is
// silent. Call it once in a process; it may take a moment.
//
// Deprecated: app.Main opens the sound device. Speak was never meant for games, and keeps working.
func Speak(mix func([][2]float64)) (stop func(), err error) {
	return machine.Speak(mix)
}
