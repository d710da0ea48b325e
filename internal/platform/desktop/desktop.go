// Package desktop opens the real window and the sound device. It is the only package that imports GLFW and OpenGL, which
// need cgo.
//
// Built with CGO_ENABLED=0 or -tags nowindow, it needs no C library, and Run says why it cannot open a window.
package desktop

import (
	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/platform/speaker"
)

// Run opens a resizable window, calls play on another goroutine, and closes the window when play
// returns. It returns play's error, or the reason why no window can be opened. Call it from the
// main goroutine, once in a process.
func Run(options platform.Options, play func(platform.Window) error) error {
	return run(options, play)
}

// Speak plays on the sound device until stop is called. It calls mix on another goroutine for the
// next samples, as audio.Mixer.Mix makes them. Its error is one line that says why the game is
// silent. Call it once in a process; it may take a moment.
func Speak(mix func([][2]float64)) (stop func(), err error) {
	return speaker.Open(mix)
}
